"""What each case costs when the program is already built."""
import os
from dataclasses import replace
from pathlib import Path

from bench import mazes, tools
from bench.package import Workload, current_package
from bench.table import Contest, Row
from bench.timing import Job
from bench.workspace import PROGRAMS, Workspace, write

ISOLATE_BOX = "97"


def judge_run(space: Workspace, workload: Workload) -> Job:
    return tools.judge(space, "run", current_package(space, workload), workload.submissions[0])


def tiny_cases(space: Workspace, count: int) -> Workload:
    return Workload(mazes.cases(space, mazes.TINY, count), [mazes.SOLUTIONS["cpp"]])


def static_solution(space: Workspace) -> Path:
    return space.compile(mazes.SOLUTIONS["cpp"], "-static")


def tiny(space: Workspace) -> Contest:
    workload = tiny_cases(space, space.scaled(500))
    return Contest(judge_run(space, workload),
                   [tools.oj_built(space, workload, static_solution(space)),
                    tools.bapctools_run(space, workload), tools.problemtools(space, workload)])


def shell_loop(space: Workspace) -> Contest:
    workload = tiny_cases(space, space.scaled(500))
    loop = tools.shell("shell loop", 'for case in "$2"/*.in; do "$1" <"$case" >/dev/null; done',
                       static_solution(space), workload.cases[0].parent)
    return Contest(judge_run(space, workload), [loop])


def sandbox(space: Workspace) -> Contest:
    """Our side also loads the problem and compares each output."""
    count = space.scaled(1000)
    folder = space.folder()
    cases = [write(folder / f"{index}.in", "") for index in range(count)]
    for case in cases:
        write(case.with_suffix(".ans"), "")
    source = write(folder / "nothing.cpp", "int main() {}\n")
    ours = judge_run(replace(space, jobs=1), Workload(cases, [source]))
    program = space.compile(source, "-static")
    repeat = space.compile(PROGRAMS / "repeat.cpp", "-static")
    isolate = tools.shell(
        "isolate",
        f'isolate=("$(command -v isolate)" --box-id={ISOLATE_BOX}); '
        'box=$("${isolate[@]}" --init) && cp "$3" "$box/box/program" || exit; '
        'trap \'"${isolate[@]}" --cleanup\' EXIT; '
        '"$1" "$2" "${isolate[@]}" --silent --run -- program', repeat, str(count), program)
    isolate.needs = "isolate"
    return Contest(ours, [isolate], Job("fork and exec", [repeat, str(count), program]))


def many_cases(space: Workspace) -> Contest:
    tenth = judge_run(space, tiny_cases(space, space.scaled(1000)))
    tenth.label = "ten times a tenth"
    tenth.units = lambda output: 0.1
    return Contest(judge_run(space, tiny_cases(space, space.scaled(10_000))), floor=tenth)


def interactive(space: Workspace) -> Contest:
    case = write(space.folder() / "1.in", f"{space.scaled(100_000)}\n")
    write(case.with_suffix(".ans"), "")
    workload = Workload([case], [PROGRAMS / "reply.cpp"], interactor=PROGRAMS / "ask.cpp",
                        time_limit=space.scaled(10))
    pipes = tools.shell(
        "bare pipes", '"$1" "$3" <"$4" | "$2" >"$4"; exit "${PIPESTATUS[0]}"',
        space.compile(PROGRAMS / "ask.cpp", "-static"),
        space.compile(PROGRAMS / "reply.cpp", "-static"), case, case.with_name("pipe"))
    os.mkfifo(case.with_name("pipe"))
    pipes.exit_code = 42
    return Contest(judge_run(space, workload),
                   [tools.bapctools_run(space, workload), tools.problemtools(space, workload)],
                   pipes)


ROWS = [
    Row("tiny", "500 tiny cases in C++; verifyproblem also compiles", tiny, speed_up=10),
    Row("tiny-loop", "the same, against a serial loop that checks nothing", shell_loop, speed_up=2),
    Row("sandbox", "1000 runs of an empty program, one job", sandbox, speed_up=3, over_floor=1.5),
    Row("many-cases", "10,000 tiny cases, against 1000", many_cases, over_floor=1.2),
    Row("interactive", "100,000 exchanges", interactive, speed_up=2, over_floor=1.2),
]
