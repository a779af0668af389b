"""Grading a class in which every submission is different, and correct."""
from functools import cache, partial
from pathlib import Path

from bench import mazes, tools
from bench.package import Workload, current_package
from bench.table import Contest, Row
from bench.timing import Job
from bench.workspace import Workspace, write


def hand_in(space: Workspace, language: str, folder: Path) -> list[Path]:
    """Writes submissions that no cache has seen."""
    solution = mazes.SOLUTIONS[language]
    names = [f"Student{number}" for number in range(space.scaled(30))]
    return [write(folder / (name + solution.suffix), mazes.edited(solution, name))
            for name in names]


def workload_of(space: Workspace, language: str) -> Workload:
    # Small cases leave Java and Python next to no work of their own, only compiling and starting.
    large = 5 if language == "cpp" else 0
    cases = mazes.cases(space, mazes.SMALL, 20 - large) + mazes.cases(space, mazes.LARGE, large)
    return Workload(cases, hand_in(space, language, space.folder()))


@cache
def peers(space: Workspace, language: str) -> list[Job]:
    workload = workload_of(space, language)
    jobs = [tools.oj_from_source(space, workload), tools.bapctools_run(space, workload, cold=True)]
    # problemtools compiles Java for a later release than Debian 12 has.
    return jobs if language == "java" else [*jobs, tools.problemtools(space, workload)]


def grade(space: Workspace, workload: Workload, cold: bool = False) -> Job:
    problem = current_package(space, Workload(workload.cases, workload.submissions[:1]))
    job = tools.judge(space, "grade", problem, workload.submissions[0].parent,
                      "--out", space.folder(), "--json", cold=cold)
    job.expect = r'(?s)\A(?!.*"verdict": ?"(?!AC)).*"verdict": ?"AC"'
    return job


@cache
def first_grading(space: Workspace, language: str) -> Job:
    workload = workload_of(space, language)
    job = grade(space, workload)
    job.before = partial(hand_in, space, language, workload.submissions[0].parent)
    return job


def warm(language: str, space: Workspace) -> Contest:
    return Contest(first_grading(space, language), peers(space, language))


def cold(space: Workspace) -> Contest:
    return Contest(grade(space, workload_of(space, "cpp"), cold=True), peers(space, "cpp"))


def again(space: Workspace) -> Contest:
    return Contest(grade(space, workload_of(space, "cpp")), [first_grading(space, "cpp")])


ROWS = [
    Row("class", "30 in C++ on 20 cases, 5 of them large", partial(warm, "cpp"), speed_up=3),
    Row("class-cold", "the same from an empty cache", cold, speed_up=2),
    Row("class-again", "the same unchanged, against our first grading", again, speed_up=20),
    Row("class-java", "30 in Java on 20 small cases", partial(warm, "java"), speed_up=2),
    Row("class-python", "30 in Python on 20 small cases", partial(warm, "python"), speed_up=2),
]
