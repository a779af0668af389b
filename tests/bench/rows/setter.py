"""A setter's commands, on the Fire! package with other cases and submissions."""
import json
import re
import shutil
from functools import cache, partial
from pathlib import Path

from bench import mazes, tools
from bench.package import Workload, current_package, metadata, write_generators
from bench.table import Contest, Row
from bench.timing import Job
from bench.workspace import FIRE, Workspace, write

SEARCH_SECONDS = 5


def fire_with(space: Workspace, families: list[str]) -> Path:
    """A copy of Fire! with one case from each family, and its ordinary solution only."""
    root = space.folder() / "fire"
    shutil.copytree(FIRE, root, ignore=shutil.ignore_patterns(
        "data", ".*", "checksums*", "statement", "submissions", "output_visualizer"))
    write(root / "problem.yaml", "problem_format_version: 2025-09\n" + metadata()
          + "limits: {time_limit: 2}\n")
    write(root / "statement/problem.en.tex", "\\problemname{Bench}\n")
    write(root / "submissions/accepted/solution.cpp",
          (FIRE / "submissions/accepted/two_searches.cpp").read_text())
    write_generators(root, [f"maze {family.replace(' ', f' {{seed:{index}}} ', 1)}"
                            for index, family in enumerate(families)], space.seed)
    return root


def usual_cases(space: Workspace) -> list[str]:
    return [mazes.SMALL] * space.scaled(200) + [mazes.LARGE] * space.scaled(10)


def from_nothing(job: Job, problem: Path) -> Job:
    clear_cache = job.before

    def clear() -> None:
        clear_cache()
        shutil.rmtree(problem / "data", ignore_errors=True)
        (problem / "generators/.generated").unlink(missing_ok=True)

    job.before = clear
    return job


def generate(space: Workspace, cold: bool) -> Contest:
    ours, theirs = (fire_with(space, usual_cases(space)) for _ in range(2))
    judge = tools.judge(space, "generate", ours, cold=cold)
    peer = tools.bapctools(space, theirs, "generate", cold=cold)
    if cold:
        return Contest(from_nothing(judge, ours), [from_nothing(peer, theirs)])
    return Contest(judge, [peer])


@cache
def jury(space: Workspace) -> Workload:
    return Workload(mazes.cases(space, mazes.SMALL, space.scaled(50)),
                    [mazes.SOLUTIONS["cpp"], mazes.SOLUTIONS["python"],
                     FIRE / "submissions/accepted/two_searches.cpp"])


@cache
def verifyproblem(space: Workspace) -> Job:
    return tools.problemtools(space, jury(space), "config data validators submissions")


def verify(space: Workspace, cold: bool) -> Contest:
    return Contest(tools.judge(space, "verify", current_package(space, jury(space)), cold=cold),
                   [verifyproblem(space)])


def stress(space: Workspace) -> Contest:
    seconds = str(SEARCH_SECONDS)
    ours, theirs = (fire_with(space, [mazes.TINY]) for _ in range(2))
    judge = tools.judge(space, "stress", ours, mazes.SOLUTIONS["cpp"], "--max-size", "8",
                        "--seconds", seconds, "--json")
    judge.units = lambda output: float(json.loads(output)["comparisons"]) / 1000
    peer = tools.bapctools(space, theirs, "fuzz", "--verbose", "--time", seconds)
    peer.units = lambda output: len(set(re.findall(r"(\d+): maze ", output))) / 1000
    return Contest(judge, [peer])


def harden(space: Workspace) -> Contest:
    seconds = str(SEARCH_SECONDS)
    problem = fire_with(space, ["open mazes=1000 rows=1..9 columns=1..9 walls=0..40 fires=0..3"])
    job = tools.judge(space, "harden", problem, "--seconds", seconds, "--max-size", "8", "--json")
    job.units = lambda output: float(json.loads(output)["caught"])
    return Contest(job)


def export(space: Workspace) -> Contest:
    problem = fire_with(space, usual_cases(space))
    archive = space.folder() / "fire.zip"
    floor = tools.shell("tar and gzip", 'tar -C "$1" -czf "$2" .', problem, f"{archive}.tgz")
    job = tools.judge(space, "export", problem, "--no-verify", "--out", archive)
    job.before = lambda: archive.unlink(missing_ok=True)
    return Contest(job, floor=floor)


def new(space: Workspace) -> Contest:
    folder = space.folder()
    job = tools.judge(space, "new", folder / "sum")
    job.before = lambda: tools.emptied(folder)
    return Contest(job)


def statement(form: str, cold: bool, space: Workspace) -> Contest:
    problem = space.folder() / "bench"
    write(problem / "problem.yaml", "name: Bench\n")
    write(problem / "data/sample/1.in", "1\n")
    write(problem / "data/sample/1.ans", "1\n")
    part = "\\section*{Part}\nPrint $\\frac{n}{2}$ for \\emph{each} $n \\le 10^9$.\n\n"
    text = write(problem / "problem_statement/problem.en.tex",
                 "\\problemname{Bench}\n" + part * space.scaled(20))
    out = space.folder()
    ours = tools.judge(space, "statement", problem, "--out", out / f"ours.{form}", cold=cold)
    if not cold:
        ours.before = lambda: text.write_text(text.read_text() + f"${next(mazes.EDITS)}$\n")
    peer = f"problem2{form}"
    return Contest(ours, [Job(peer, [peer, "-d" if form == "html" else "-o",
                                     out / f"theirs.{form}", problem])])


ROWS = [
    Row("generate", "210 cases, 10 of them large, from an empty cache",
        lambda space: generate(space, cold=True), speed_up=4),
    Row("generate-again", "the same unchanged",
        lambda space: generate(space, cold=False), speed_up=20),
    Row("verify", "3 submissions on 50 small cases, from an empty cache",
        lambda space: verify(space, cold=True), speed_up=2),
    Row("verify-again", "the same unchanged", lambda space: verify(space, cold=False), speed_up=20),
    Row("stress", "time for 1000 comparisons on tiny cases", stress, speed_up=10),
    Row("harden", "time for each changed program that the data catches", harden),
    Row("export", "210 cases, 10 of them large", export),
    *(Row(f"statement-{form}{'-cold' * cold}",
          f"TeX with 40 formulas, {'from an empty cache' if cold else 'after an edit'}",
          partial(statement, form, cold), speed_up=2)
      for form in ("html", "pdf") for cold in (False, True)),
    Row("new", "a new package", new),
]
