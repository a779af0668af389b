"""One assignment of five functions in four languages, with seeded checks as a suite or as calls."""
import itertools
import json
import re
import runpy
from dataclasses import dataclass
from pathlib import Path

from bench.workspace import PROGRAMS, Workspace, write

SOURCES = PROGRAMS / "exercises"
CHECKS = 20
EDITIONS = itertools.count(1)


@dataclass(frozen=True)
class Suite:
    file: str
    opening: str
    # With the fields {number}, {call} and {value}.
    test: str
    closing: str = ""


@dataclass(frozen=True)
class Exercise:
    suite: Suite
    handed_in: tuple[str, ...]
    provided: tuple[str, ...] = ()


PYTEST = Suite("test_exercises.py", "import exercises\n",
               "\n\ndef test_{number}():\n    assert exercises.{call} == {value}\n")
JUNIT = Suite("ExercisesTest.java",
              "import static org.junit.jupiter.api.Assertions.assertEquals;\n\n"
              "import org.junit.jupiter.api.Test;\n\nclass ExercisesTest {\n",
              "  @Test void test{number}() {{ assertEquals({value}, Exercises.{call}); }}\n", "}\n")


def googletest(include: str) -> Suite:
    return Suite("exercises_test.cpp", f"#include <gtest/gtest.h>\n\n{include}\n\n",
                 "TEST(Exercises, Test{number}) {{ EXPECT_EQ({call}, {value}); }}\n")


PYTHON = Exercise(PYTEST, ("exercises.py",))
JAVA = Exercise(JUNIT, ("Exercises.java",))
C = Exercise(googletest('extern "C" {\n#include "exercises.h"\n}'),
             ("exercises.c",), ("exercises.h",))
CPP = Exercise(googletest('#include "exercises.hpp"'), ("exercises.cpp",), ("exercises.hpp",))
CPP_WITH_OWN_HEADER = Exercise(CPP.suite, ("exercises.cpp", "exercises.hpp"))


def checks(space: Workspace) -> list[tuple[str, int]]:
    """Calls that read the same in every language, each with its value."""
    random = space.random("checks")
    model = runpy.run_path(str(SOURCES / "exercises.py"))
    found = []
    for name in itertools.islice(itertools.cycle(["divisor", "digits", "primes", "steps", "words"]),
                                 CHECKS):
        arguments: list[int | str] = [random.randrange(1, 1000)]
        if name == "divisor":
            arguments.append(random.randrange(1, 1000))
        if name == "words":
            arguments = [" ".join(random.choices(["to", "be", "or", "not", "so"], k=6))]
        found.append((f"{name}({', '.join(map(json.dumps, arguments))})", model[name](*arguments)))
    return found


def write_assignment(space: Workspace, exercise: Exercise, as_calls: bool = False) -> Path:
    root = space.folder() / "exercises"
    for folder, names in ("solution", exercise.handed_in), ("provided", exercise.provided):
        for name in names:
            write(root / folder / name, (SOURCES / name).read_text())
    suite = exercise.suite
    tests: list[dict[str, str | int]]
    if as_calls:
        tests = [{"call": call, "returns": value} for call, value in checks(space)]
    else:
        tests = [{"suite": f"tests/{suite.file}"}]
        body = "".join(suite.test.format(number=number, call=call, value=value)
                       for number, (call, value) in enumerate(checks(space)))
        write(root / "tests" / suite.file, suite.opening + body + suite.closing)
    write(root / "assignment.yaml", json.dumps({"submit": exercise.handed_in, "tests": tests}))
    return root


def hand_in(exercise: Exercise, students: list[Path]) -> None:
    """Gives each student's folder files that no cache has seen, and that compile differently."""
    for student in students:
        edition = next(EDITIONS)
        for name in exercise.handed_in:
            text = (SOURCES / name).read_text()
            write(student / name, re.sub(r"(?i)(?<=edition = )0", str(edition), text))
