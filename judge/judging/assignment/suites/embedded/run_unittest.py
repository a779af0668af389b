"""Runs a unittest file, with a TestResult that reports."""
from __future__ import annotations

import traceback
import unittest
from collections import Counter
from typing import Any, Iterable, Iterator

from suite_imports import import_suite, open_project
from suite_report import Report, explain, sides_of


def tests_in(suite: Iterable[Any]) -> Iterator[unittest.TestCase]:
    for test in suite:
        if isinstance(test, unittest.TestCase):
            yield test
        else:
            yield from tests_in(test)


def compared_in(error: BaseException) -> list[str]:
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_name in ("assertEqual", "assertAlmostEqual"):
            if {"first", "second"} <= frame.f_locals.keys():
                return sides_of(error, frame.f_locals["first"], frame.f_locals["second"])
    return []


class Result(unittest.TestResult):
    def __init__(self, report: Report, ids: dict[int, str]) -> None:
        super().__init__()
        self.report, self.ids = report, ids
        self.is_in_test = False
        self.outcome: list[str] = []

    def startTest(self, test: unittest.TestCase) -> None:
        self.is_in_test, self.outcome = True, []
        name = self.ids[id(test)].replace("/", ".")
        title = test.shortDescription()
        self.report.start(self.ids[id(test)], name, f"{name}: {title}" if title else name)

    def stopTest(self, test: unittest.TestCase) -> None:
        self.is_in_test = False
        self.report.end(self.ids[id(test)], *(self.outcome or ["error", "it was interrupted"]))

    def note(self, test: unittest.TestCase, *outcome: str) -> None:
        if self.is_in_test:
            if not self.outcome or (self.outcome[0] == "skipped" and outcome[0] != "passed"):
                self.outcome = list(outcome)
        else:
            # A fixture is known only by a text such as "setUpClass (module.Class)".
            is_of_class = "Class (" in str(test)
            self.report.end(str(test)[:-1].rpartition(".")[2] if is_of_class else "", *outcome)

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.note(test, "passed")

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.note(test, *explain(err[1]))

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.note(test, *explain(err[1], True), "", *compared_in(err[1]))

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err is not None:
            status, message, text = explain(err[1])
            heading = "subTest" + subtest.id()[len(test.id()):]
            self.note(test, status, message, heading + "\n" + text, "", *compared_in(err[1]))

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.note(test, "skipped", str(reason))

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.note(test, "skipped")

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.note(test, "skipped")


class Suite(unittest.TestSuite):
    """It says whose setUpClass comes next."""

    def __init__(self, report: Report, tests: list[unittest.TestCase]) -> None:
        super().__init__(tests)
        self.report = report

    def __iter__(self) -> Iterator[Any]:
        for test in super().__iter__():
            self.report.setup(type(test).__name__)
            yield test


def main() -> None:
    report = Report()
    open_project(report)
    try:
        tests = list(tests_in(unittest.TestLoader().loadTestsFromModule(import_suite(report))))
    except BaseException as error:
        report.end("", *explain(error))
        report.finish()
    ids: dict[int, str] = {}
    uses: Counter[str] = Counter()
    for test in tests:
        name = type(test).__name__ + "/" + test.id().rpartition(".")[2]
        uses[name] += 1
        ids[id(test)] = name if uses[name] == 1 else f"{name}[{uses[name]}]"
    Suite(report, [test for test in tests if report.wants(ids[id(test)])]).run(Result(report, ids))
    report.finish()


if __name__ == "__main__":
    main()
