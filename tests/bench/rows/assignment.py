"""Grading a class on unit tests, where every submission is different, and correct."""
import itertools
import json
import re
import shlex
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from bench import exercises, tools
from bench.exercises import CHECKS, Exercise
from bench.table import Contest, Row
from bench.timing import Job
from bench.workspace import Workspace, write

CONSOLE_LAUNCHER = "/usr/share/java/junit-platform-console-standalone.jar"


@dataclass(frozen=True)
class Loop:
    """What a teacher without a judge runs in each student's folder."""
    label: str
    # $suite is the file of tests, and $provided the folder of the teacher's headers.
    command: str
    # A pattern in the output when every test has passed.
    passed: str


PYTEST = Loop("pytest", f'{shlex.quote(tools.python())} -m pytest -q "$suite"',
              rf"\b{CHECKS} passed")
JUNIT = Loop("javac and the console launcher",
             f'javac -cp {CONSOLE_LAUNCHER} -d . *.java "$suite" && '
             f"java -jar {CONSOLE_LAUNCHER} -cp . -c ExercisesTest",
             rf"\b{CHECKS} tests successful")
GOOGLETEST = Loop("g++ and a run",
                  'g++ -I. -I"$provided" *.cpp "$suite" -lgtest_main -lgtest && ./a.out',
                  rf"PASSED +\] {CHECKS} tests")


def student_folders(space: Workspace) -> list[Path]:
    folder = space.folder()
    return [folder / f"student{number}" for number in range(space.scaled(100))]


def new_class(exercise: Exercise, students: list[Path], *results: Path) -> None:
    tools.emptied(students[0].parent, *results)
    exercises.hand_in(exercise, students)


@cache
def grade(space: Workspace, exercise: Exercise, as_calls: bool) -> Job:
    """Its untimed first run, on a few students, judges the model solution."""
    students, marks = student_folders(space), space.folder()
    job = tools.judge(space, "grade", exercises.write_assignment(space, exercise, as_calls),
                      students[0].parent, "--out", marks, "--json")
    job.label = "judge, on calls" if as_calls else "judge, on a suite"
    classes = itertools.chain([students[:20]], itertools.repeat(students))
    job.before = lambda: new_class(exercise, next(classes), marks)
    job.done = lambda output: [CHECKS] * len(list(students[0].parent.iterdir())) == [
        tools.accepted(student)
        for student in json.loads((marks / "results.json").read_text())["students"]]
    return job


def plain_loop(space: Workspace, exercise: Exercise, loop: Loop) -> Job:
    students = student_folders(space)
    assignment = exercises.write_assignment(space, exercise)
    names = write(space.folder() / "students", "\n".join(map(str, students)))
    return Job(loop.label,
               ["xargs", "-a", names, "-d", "\n", "-n", "1", "-P", str(space.jobs),
                "sh", "-c", f'cd "$0" && {{ {loop.command}; }} >log'],
               environment={"suite": str(assignment / "tests" / exercise.suite.file),
                            "provided": str(assignment / "provided")},
               before=partial(new_class, exercise, students),
               done=lambda output: all(re.search(loop.passed, (student / "log").read_text())
                                       for student in students))


def suite(exercise: Exercise, loop: Loop, space: Workspace) -> Contest:
    return Contest(grade(space, exercise, False), [plain_loop(space, exercise, loop)])


def calls(exercise: Exercise, space: Workspace) -> Contest:
    return Contest(grade(space, exercise, True), floor=grade(space, exercise, False))


ROWS = [
    Row("suite-pytest", "100 students on a pytest suite of 20 tests",
        partial(suite, exercises.PYTHON, PYTEST), speed_up=3),
    Row("suite-junit", "the same with JUnit 5", partial(suite, exercises.JAVA, JUNIT), speed_up=3),
    Row("suite-gtest", "the same with GoogleTest, the header provided",
        partial(suite, exercises.CPP, GOOGLETEST), speed_up=3),
    Row("suite-gtest-header", "the same, each student with a header of their own",
        partial(suite, exercises.CPP_WITH_OWN_HEADER, GOOGLETEST), speed_up=3),
    Row("calls-python", "the same checks as 20 calls, against our time for the suite",
        partial(calls, exercises.PYTHON), over_floor=1),
    Row("calls-java", "the same in Java", partial(calls, exercises.JAVA), over_floor=1),
    Row("calls-c", "the same in C, whose suite is GoogleTest", partial(calls, exercises.C),
        over_floor=1),
    Row("calls-cpp", "the same in C++", partial(calls, exercises.CPP), over_floor=1),
]
