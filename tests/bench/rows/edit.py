"""From saving a file to its verdict on ten small cases."""
from functools import partial
from pathlib import Path

from bench import mazes, tools
from bench.package import Workload, plain_folder
from bench.table import Contest, Row
from bench.timing import Job
from bench.workspace import Workspace, write

ORDINARY_HEADERS = "".join(f"#include <{name}>\n" for name in
                           ("algorithm", "deque", "iostream", "string", "vector"))


def editing(job: Job, source: Path, solution: Path) -> Job:
    """Makes `source` a new version of `solution` before each run."""
    clear_cache = job.before

    def edit() -> None:
        clear_cache()
        source.write_text(mazes.edited(solution, source.stem))

    job.before = edit
    return job


def contest(space: Workspace, solution: Path, cold: bool = False) -> Contest:
    source = write(space.folder() / solution.name, solution.read_text())
    workload = Workload(mazes.cases(space, mazes.SMALL, space.scaled(10)), [source])
    ours = tools.judge(space, "run", plain_folder(space, workload), source, cold=cold, warm_ups=2)
    compiler = tools.shell("compiler alone", tools.build_and_run(source)[0])
    compiler.folder = space.folder()
    bapctools = tools.bapctools_run(space, workload)
    assert bapctools.folder
    editing(bapctools, bapctools.folder / "submissions/accepted" / source.name, solution)
    peers = [] if cold else [tools.oj_from_source(space, workload), bapctools]
    return Contest(editing(ours, source, solution), peers,
                   None if source.suffix == ".py" else compiler)


def edit_in(language: str, space: Workspace, cold: bool = False) -> Contest:
    return contest(space, mazes.SOLUTIONS[language], cold)


def ordinary_headers(space: Workspace) -> Contest:
    text = mazes.SOLUTIONS["cpp"].read_text().replace("#include <bits/stdc++.h>\n",
                                                      ORDINARY_HEADERS)
    return contest(space, write(space.folder() / "listed.cpp", text))


def unchanged(space: Workspace) -> Contest:
    solution = mazes.SOLUTIONS["cpp"]
    workload = Workload(mazes.cases(space, mazes.SMALL, space.scaled(10)), [solution])
    return Contest(tools.judge(space, "run", plain_folder(space, workload), solution),
                   [tools.oj_built(space, workload, space.compile(solution, "-static"))])


ROWS = [
    Row("edit", "edit, compile and judge a bits/stdc++.h solution", partial(edit_in, "cpp"),
        speed_up=4, over_floor=0.33),
    Row("edit-cold", "the same from an empty cache", partial(edit_in, "cpp", cold=True),
        over_floor=1.3),
    Row("edit-headers", "the same with ordinary headers, from the third save", ordinary_headers,
        speed_up=2),
    Row("edit-java", "the same in Java", partial(edit_in, "java"), speed_up=2),
    Row("edit-python", "the same in Python", partial(edit_in, "python"), speed_up=2),
    Row("edit-nothing", "judge it again, unchanged", unchanged, speed_up=2),
]
