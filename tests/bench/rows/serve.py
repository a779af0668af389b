"""`judge serve`: its start, one verdict against `run`, and a queue against `grade`."""
import asyncio
import shutil
import statistics
import time
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from bench import exercises, mazes, tools
from bench.exercises import Exercise
from bench.package import Workload, current_package
from bench.rows import assignment, classroom, edit
from bench.served import Server, session
from bench.table import Contest, Row
from bench.timing import Job, Reading
from bench.workspace import Workspace, write


def mazes_problem(space: Workspace, cases: int, solution: Path) -> Path:
    return current_package(space, Workload(mazes.cases(space, mazes.SMALL, cases), [solution]))


@cache
def course(space: Workspace, problems: int) -> Path:
    folder = space.folder()
    for number in range(problems):
        problem = mazes_problem(space, 20, mazes.SOLUTIONS["python"])
        shutil.rmtree(problem / "statement")
        write(problem / "statement/problem.en.md",
              "Joe is in a maze of $R \\times C$ squares, and a fire spreads.\n\n" * 30)
        problem.rename(folder / f"maze{number}")
    return folder


def start(space: Workspace, folder: Path, students: int, home: Path | None = None) -> Job:
    async def visit() -> Reading:
        server = Server(space, folder, students, home)
        began = time.perf_counter()
        with server:
            await server.signed_in()
            return Reading(time.perf_counter() - began, server.footprint().peak)

    return session(space, visit, warm_ups=1)


def ready(problems: int, students: int, space: Workspace, again: bool = False) -> Contest:
    return Contest(start(space, course(space, space.scaled(problems)),
                         students and space.scaled(students), space.folder() if again else None))


def verdict(language: str, students: int, expected: str, space: Workspace) -> Contest:
    model = solution = mazes.SOLUTIONS[language]
    if expected == "WA":
        solution = write(space.folder() / model.name, mazes.mistaken(model.read_text()))
    problem = mazes_problem(space, space.scaled(10), model)
    untimed, timed = 2, 9

    async def visit() -> Reading:
        times = []
        with Server(space, problem, students) as server:
            browser = await server.signed_in(first_page="/problems/bench")
            for _ in range(untimed + timed):
                source = mazes.edited(solution, solution.stem)
                began = time.perf_counter()
                path = await browser.hand_in("bench", solution.name, source)
                page = await browser.verdict(path)
                times.append(time.perf_counter() - began)
                # Alone, the search for the cause follows the verdict.
                while page.since:
                    page = await browser.news(path, page)
            server.require(Counter({expected: len(times)}))
            return Reading(statistics.median(times[untimed:]), server.footprint().peak)

    source = space.folder() / solution.name
    run = tools.judge(space, "run", problem, source, "--json", warm_ups=2)
    run.label = "judge run"
    run.exit_code = int(expected != "AC")
    run.expect = f'"verdict": ?"{expected}"'
    return Contest(session(space, visit, warm_ups=1), floor=edit.editing(run, source, solution))


def queue(space: Workspace, problem: Path, new_files: Callable[[], list[Path]],
          cold: bool = False) -> Job:
    """Each student hands in one file, all at once. It is timed until the last has the verdict."""
    async def visit() -> Reading:
        files = new_files()
        with Server(space, problem, len(files), cold=cold) as server:
            browsers = await server.whole_class()

            async def hand_in(number: int) -> None:
                browser, file = browsers[number], files[number]
                await browser.verdict(
                    await browser.hand_in(problem.name, file.name, file.read_text()))

            began = time.perf_counter()
            await asyncio.gather(*map(hand_in, range(len(files))))
            seconds = time.perf_counter() - began
            server.require(Counter(AC=len(files)))
            return Reading(seconds, server.footprint().peak)

    return session(space, visit, warm_ups=0 if cold else 1)


def queue_of_programs(language: str, space: Workspace, cold: bool = False) -> Contest:
    workload = classroom.workload_of(space, language)
    problem = current_package(space, Workload(workload.cases, workload.submissions[:1]))
    grade = (classroom.grade(space, workload, cold=True) if cold
             else classroom.first_grading(space, language))
    return Contest(queue(space, problem,
                         lambda: classroom.hand_in(space, language, space.folder()), cold), [grade])


def queue_of_exercises(exercise: Exercise, as_calls: bool, space: Workspace) -> Contest:
    def new_files() -> list[Path]:
        students = assignment.student_folders(space)
        exercises.hand_in(exercise, students)
        return [student / exercise.handed_in[0] for student in students]

    return Contest(queue(space, exercises.write_assignment(space, exercise, as_calls), new_files),
                   [assignment.grade(space, exercise, as_calls)])


ROWS = [
    Row("serve-ready", "from starting the server to the list of problems, alone",
        partial(ready, 1, 0), within=1),
    Row("serve-ready-many", "the same with 250 problems", partial(ready, 250, 0), within=1),
    Row("serve-ready-class", "a new class of 1,000 with one problem, to a student's list",
        partial(ready, 1, 1000), within=1),
    Row("serve-ready-again", "the same at a later start", partial(ready, 1, 1000, again=True),
        within=1),
    Row("serve-ready-class-many", "a new class of 1,000 with 250 problems",
        partial(ready, 250, 1000), within=1),
    *(Row(f"serve-verdict-{language}{'-class' * students}{'-wrong' * (expected == 'WA')}",
          f"from sending an edit to its {expected} on 10 cases, {mode}, against `run`",
          partial(verdict, language, students, expected), within=0.1)
      for language in ("cpp", "python")
      for students, mode in enumerate(["alone", "in a class"]) for expected in ("AC", "WA")),
    Row("serve-queue-cpp", "the work of `class` handed in at once, against `grade`",
        partial(queue_of_programs, "cpp"), speed_up=0.9),
    Row("serve-queue-cold", "the same for `class-cold`",
        partial(queue_of_programs, "cpp", cold=True), speed_up=0.9),
    Row("serve-queue-java", "the same for `class-java`", partial(queue_of_programs, "java"),
        speed_up=0.9),
    Row("serve-queue-python", "the same for `class-python`", partial(queue_of_programs, "python"),
        speed_up=0.9),
    Row("serve-queue-pytest", "the same for `suite-pytest`",
        partial(queue_of_exercises, exercises.PYTHON, False), speed_up=0.9),
    Row("serve-queue-gtest", "the same for `suite-gtest`",
        partial(queue_of_exercises, exercises.CPP, False), speed_up=0.9),
    Row("serve-queue-calls", "the same for `calls-python`",
        partial(queue_of_exercises, exercises.PYTHON, True), speed_up=0.9),
]
