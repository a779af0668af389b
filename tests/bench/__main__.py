"""Times the built judge against the peers on PATH, and prints one Markdown table.

Peers: bt, verifyproblem, default_validator, problem2html, problem2pdf, oj, oj-bundle, isolate,
and testlib's wcmp, rcmp6 and testlib.h. Each time is a median of whole runs, followed by their
number and half their range. Peak memory is that of our main process alone.
"""
import argparse
import os
import sys
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from bench import table, timing
from bench.rows import ROWS
from bench.table import Row
from bench.workspace import ROOT, Workspace


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="names, or patterns such as 'class*' (default: all)")
    add("--list", action="store_true", help="describe the rows instead of running them")
    add("--scale", type=float, default=1, help="multiplies the cases, students or bytes")
    add("--seed", type=int, default=1)
    add("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    add("--patience", type=float, default=1, metavar="SECONDS",
        help="repeat each command until it has run this long (default: %(default)s)")
    add("--runs", type=int, default=3,
        help="the fewest runs of each command, except a peer that is far behind another "
        "(default: %(default)s)")
    add("--without", action="append", default=[], metavar="PEER",
        help="leave out a peer, or with '*' all of them")
    add("--baseline", type=Path, metavar="SOURCE",
        help="the C++ solution that fire-reference is held against (default: the example)")
    add("--contest", type=Path, metavar="FOLDER",
        help="ICPC packages with their data and time limits, for contest-whole (default: mazes)")
    add("--build", type=Path, default=ROOT / "build", metavar="FOLDER")
    return parser


def run_row(row: Row, space: Workspace, options: argparse.Namespace) -> bool:
    """False if one of its commands failed."""
    contest = row.prepare(space)
    contest.peers = [peer for peer in contest.peers
                     if not any(fnmatch(peer.label, name) for name in options.without)]
    timing.measure(contest.jobs(), options.patience, options.runs, contest.peers)
    print(table.render(row, contest), flush=True)
    if contest.ours.remark:
        print(f"{row.name}: {contest.ours.remark}", file=sys.stderr)
    failures = [job.failure for job in contest.jobs() if job.failure]
    for failure in failures:
        print(f"{row.name}: {failure}", file=sys.stderr)
    return not failures


def main() -> int:
    parser = argument_parser()
    options = parser.parse_args()
    for pattern in options.rows:
        if not any(fnmatch(row.name, pattern) for row in ROWS):
            parser.error(f"no row matches {pattern}; see --list")
    rows = [row for row in ROWS if any(fnmatch(row.name, name) for name in options.rows or "*")]
    if options.list:
        print("\n".join(f"{row.name:32} {row.work}" for row in rows))
        return 0
    for program in ("judge", "fire-reference"):
        if not (options.build / "bin" / program).exists():
            parser.error(f"{options.build}/bin/{program} is missing; build it first")
    if options.baseline and not options.baseline.is_file():
        parser.error(f"{options.baseline} is not a file")
    timing.adopt_orphans()
    with tempfile.TemporaryDirectory(prefix="bench-") as folder:
        space = Workspace(Path(folder), options.build.resolve(), options.seed, options.scale,
                          options.jobs, options.baseline, options.contest)
        print(table.HEADING)
        succeeded = [run_row(row, space, options) for row in rows]
    return 0 if all(succeeded) else 1


sys.exit(main())
