"""Large cases from a shape, against a generator and a validator written with testlib."""
import itertools
import os
import shutil
from pathlib import Path

from bench import tools
from bench.package import metadata, write_generators
from bench.table import Contest, Row
from bench.timing import Job
from bench.workspace import Workspace, write

SHAPE = """\
- line: {N: 1..200000, Q: 1..200000}
- line: {A: {array: N, of: -1e9..1e9}}
- repeat: Q
  line: {l: 1..N, r: l..N}
"""
GENERATOR = """\
#include "testlib.h"
int main(int argc, char** argv) {
  registerGen(argc, argv, 1);
  const int n = 200000;
  printf("%d %d\\n", n, n);
  for (int i = 1; i <= n; ++i)
    printf("%d%c", rnd.next(-1000000000, 1000000000), i < n ? ' ' : '\\n');
  for (int i = 0; i < n; ++i) {
    const int left = rnd.next(1, n);
    printf("%d %d\\n", left, rnd.next(left, n));
  }
}
"""
VALIDATOR = """\
#include "testlib.h"
int main(int argc, char** argv) {
  registerValidation(argc, argv);
  const int n = inf.readInt(1, 200000, "N");
  inf.readSpace();
  const int queries = inf.readInt(1, 200000, "Q");
  inf.readEoln();
  inf.readInts(n, -1000000000, 1000000000, "A");
  inf.readEoln();
  for (int i = 0; i < queries; ++i) {
    const int left = inf.readInt(1, n, "l");
    inf.readSpace();
    inf.readInt(left, n, "r");
    inf.readEoln();
  }
  inf.readEof();
}
"""
# It costs nothing, so that the time is that of the data.
SOLUTION = '#include <cstdio>\nint main() { std::puts("0"); }\n'


def ours(space: Workspace, count: int) -> Job:
    problem = space.folder() / "ranges"
    write(problem / "problem.yaml", "problem_format_version: 2025-09\n" + metadata())
    write(problem / "generators/input.yaml", SHAPE)
    write(problem / "submissions/accepted/solution.cpp", SOLUTION)
    commands = [f"input.yaml full {{seed:{index}}}" for index in range(count)]
    salts = itertools.count(space.seed * 1000)

    def ask_for_new_cases() -> None:
        shutil.rmtree(problem / "data", ignore_errors=True)
        write_generators(problem, commands, next(salts))

    job = tools.judge(space, "generate", problem)
    job.before = ask_for_new_cases
    job.done = lambda output: len(list(problem.glob("data/secret/*.ans"))) == count
    return job


def with_testlib(space: Workspace, count: int, header: Path) -> Job:
    """Its programs are built already, and it has no sandbox."""
    sources, data = space.folder(), space.folder()
    generator, validator, solution = (
        space.compile(write(sources / f"{name}.cpp", text), "-static", f"-I{header.parent}")
        for name, text in [("generator", GENERATOR), ("validator", VALIDATOR), ("zero", SOLUTION)])
    job = tools.shell("testlib", 'seq "$1" | xargs -P "$2" -I @ sh -c "$3"', str(count),
                      str(space.jobs),
                      f"{generator} @ >@.in && {validator} <@.in && {solution} <@.in >@.ans")
    job.folder = data
    job.before = lambda: tools.emptied(data)
    return job


def generate(space: Workspace) -> Contest:
    count = space.scaled(20)
    header = shutil.which("testlib.h", mode=os.R_OK)
    return Contest(ours(space, count), [with_testlib(space, count, Path(header))] if header else [])


ROWS = [Row("shape", "make and validate 20 cases of 200,000 numbers and as many ranges", generate,
            speed_up=2)]
