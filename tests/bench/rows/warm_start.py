"""What a case costs in Python and Java, where a fresh process is mostly the runtime's start."""
import json
import subprocess
from functools import cache, partial
from pathlib import Path

from bench import mazes, tools
from bench.package import Workload, current_package
from bench.table import Contest, Row
from bench.timing import Job
from bench.workspace import PROGRAMS, Workspace, write

PYTHON, NUMPY, JAVA = mazes.SOLUTIONS["python"], PROGRAMS / "masks.py", mazes.SOLUTIONS["java"]
PYTHON_TALLY, JAVA_TALLY = PROGRAMS / "tally.py", PROGRAMS / "Tally.java"
DRAWS_IN_A_SECOND = {PYTHON_TALLY: 8_000_000, JAVA_TALLY: 70_000_000}


def judge_run(space: Workspace, workload: Workload, *options: str) -> Job:
    job = tools.judge(space, "run", current_package(space, workload), workload.submissions[0],
                      "--json", *options)
    job.done = lambda output: tools.accepted(json.loads(output)) == len(workload.cases)
    return job


def tiny_cases(space: Workspace, solution: Path) -> Workload:
    return Workload(mazes.cases(space, mazes.TINY, space.scaled(200)), [solution])


@cache
def ours_on_tiny_cases(space: Workspace, solution: Path) -> Job:
    return judge_run(space, tiny_cases(space, solution))


@cache
def built(space: Workspace, solution: Path) -> tuple[Path, str]:
    """The folder in which it has been compiled, and the command that runs it there."""
    folder = space.folder()
    build, run = tools.build_and_run(solution)
    subprocess.run(build, shell=True, cwd=folder, check=True)
    return folder, run


def bare_loop(space: Workspace, workload: Workload) -> Job:
    """Each job is one shell loop over its share of the inputs. Outputs are compared untimed."""
    folder, run = built(space, workload.submissions[0])
    outputs = space.folder()
    job = tools.shell(
        "bare loop",
        'jobs=$1 outputs=$2; shift 2; cases=("$@"); '
        'for ((job = 0; job < jobs; job++)); do '
        'for ((index = job; index < ${#cases[@]}; index += jobs)); do '
        f'{run} <"${{cases[index]}}" >"$outputs/$index"; done & done; wait',
        str(space.jobs), outputs, *workload.cases)
    job.folder = folder
    job.before = partial(tools.emptied, outputs)
    job.done = lambda output: all(
        (outputs / str(index)).read_text() == case.with_suffix(".ans").read_text()
        for index, case in enumerate(workload.cases))
    return job


def against_oj(space: Workspace) -> Contest:
    workload = tiny_cases(space, PYTHON)
    oj = tools.oj_built(space, workload, built(space, PYTHON)[1])
    oj.expect = rf"test success: {len(workload.cases)} cases"
    return Contest(ours_on_tiny_cases(space, PYTHON), [oj])


def against_loop(solution: Path, space: Workspace) -> Contest:
    return Contest(ours_on_tiny_cases(space, solution),
                   [bare_loop(space, tiny_cases(space, solution))])


def tally_cases(space: Workspace, solution: Path, draws: list[int]) -> list[Path]:
    """The answers are what the program prints with no judge."""
    folder, run = built(space, solution)
    random = space.random("tally")
    data = space.folder()
    cases = [write(data / f"{index}.in", f"{count} {random.randrange(1, 1 << 30)}\n")
             for index, count in enumerate(draws)]
    for case in cases:
        with case.open() as text, case.with_suffix(".ans").open("w") as answer:
            subprocess.run(run, shell=True, cwd=folder, stdin=text, stdout=answer, check=True)
    return cases


def computing(solution: Path, tiny_each_side: int, space: Workspace) -> Contest:
    tiny = [100] * tiny_each_side
    cases = tally_cases(space, solution, [*tiny, space.scaled(DRAWS_IN_A_SECOND[solution]), *tiny])
    workload = Workload(cases, [solution], time_limit=max(10, space.scaled(10)))
    fresh = judge_run(space, workload, "--no-warm-start")
    fresh.label = "--no-warm-start"
    return Contest(judge_run(space, workload), floor=fresh)


ROWS = [
    Row("tiny-python", "200 tiny cases in Python", against_oj, speed_up=8),
    Row("tiny-python-loop", "the same, against a parallel loop that only runs the program",
        partial(against_loop, PYTHON), speed_up=4),
    Row("tiny-numpy-loop", "the same with numpy", partial(against_loop, NUMPY), speed_up=15),
    Row("tiny-java-loop", "the same in Java, compiled", partial(against_loop, JAVA), speed_up=5),
    Row("second-python", "one case that computes for a second, among four tiny ones",
        partial(computing, PYTHON_TALLY, 2), over_floor=1.05),
    Row("second-python-alone", "the same case alone",
        partial(computing, PYTHON_TALLY, 0), over_floor=1.05),
    Row("second-java", "the same in Java, among four tiny ones",
        partial(computing, JAVA_TALLY, 2), over_floor=1.05),
    Row("second-java-alone", "the same case alone",
        partial(computing, JAVA_TALLY, 0), over_floor=1.05),
]
