"""Runs the examples of a text file, or of a module's docstrings."""
from __future__ import annotations

import doctest
import os
import sys
from contextlib import redirect_stdout, suppress
from typing import Any

from suite_imports import import_suite, open_project
from suite_report import ROOT, Report, explain


class Runner(doctest.DocTestRunner):
    """It keeps the first failure of what it runs."""

    def __init__(self, file: str) -> None:
        super().__init__(verbose=False)
        self.file = file
        self.outcome: list[str] = []

    def place(self, test: doctest.DocTest, example: doctest.Example) -> str:
        line = (test.lineno or 0) + example.lineno + 1
        return f"{self.file}:{line}: >>> {example.source}"

    def report_start(self, out: Any, test: doctest.DocTest, example: doctest.Example) -> None:
        """Imports a module beforehand, so that what its top level prints fails no example."""
        if not example.want and example.source.startswith(("import ", "from ")):
            with redirect_stdout(sys.__stdout__), suppress(Exception):
                exec(example.source, {})

    def report_failure(self, out: Any, test: doctest.DocTest, example: doctest.Example,
                       got: str) -> None:
        want = example.want
        if example.exc_msg is not None:
            want, got = example.exc_msg, "".join(got.splitlines(True)[-1:])
        message = f"expected {want.strip() or 'nothing'}, got {got.strip() or 'nothing'}"
        self.outcome = self.outcome or [
            "failed", message.replace("\n", " "), self.place(test, example), "",
            "expected", want, "actual", got]

    def report_unexpected_exception(self, out: Any, test: doctest.DocTest,
                                    example: doctest.Example, exc_info: Any) -> None:
        status, message, text = explain(exc_info[1])
        self.outcome = self.outcome or [status, message, self.place(test, example) + text]

    def try_examples(self, whole: doctest.DocTest, examples: list[doctest.Example]) -> list[str]:
        part = doctest.DocTest(examples, {}, whole.name, whole.filename, whole.lineno, None)
        part.globs = whole.globs
        self.outcome = []
        attempted = self.run(part, clear_globs=False).attempted
        return self.outcome or ["passed" if attempted else "skipped"]


def steps_in(text: doctest.DocTest) -> list[list[doctest.Example]]:
    """Each example that shows a result, with the silent ones before it."""
    steps: list[list[doctest.Example]] = [[]]
    for example in text.examples:
        if example.options.get(doctest.SKIP):
            continue
        steps[-1].append(example)
        if example.want:
            steps.append([])
    silent_end = steps.pop()
    if not steps:
        return [silent_end]
    steps[-1] += silent_end
    return steps


def run_text(report: Report, runner: Runner) -> None:
    with open(ROOT + report.suite, encoding="utf-8-sig", errors="replace") as file:
        text = doctest.DocTestParser().get_doctest(
            file.read(), {"__name__": "__main__"}, os.path.basename(report.suite), report.suite, 0)
    for number, step in enumerate(steps_in(text), 1):
        test = f"example-{number}"
        if report.wants(test):
            report.start(test, test, "".join(example.source for example in step).rstrip())
            report.end(test, *runner.try_examples(text, step))
            continue
        # Later examples build on this one.
        report.setup("")
        runner.try_examples(text, [e for e in step if not e.want or test not in report.stopped])


def run_module(report: Report, runner: Runner) -> None:
    module = import_suite(report)
    for docstring in doctest.DocTestFinder().find(module):
        test = docstring.name[len(module.__name__) + 1:] or "module"
        if docstring.examples and report.wants(test):
            report.start(test, test, test)
            report.end(test, *runner.try_examples(docstring, docstring.examples))


def main() -> None:
    report = Report()
    open_project(report)
    try:
        (run_module if report.suite.endswith(".py") else run_text)(report, Runner(report.suite))
    except (Exception, SystemExit) as error:
        report.end("", *explain(error))
    report.finish()


if __name__ == "__main__":
    main()
