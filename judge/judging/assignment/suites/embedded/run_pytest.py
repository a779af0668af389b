"""Runs a pytest file, with a plugin that reports."""
from __future__ import annotations

import os
import pdb  # noqa: F401 (pytest would import it later, when a submission's code.py is in the way)
import sys
from collections import Counter
from contextlib import redirect_stdout, suppress
from typing import Any, Callable, Generator, TypeVar

from rewritten_suite import RewrittenSuite
from suite_imports import open_project
from suite_report import OWN_FOLDER, ROOT, Report, explain, read_lists, sides_of

try:
    import pytest
except ImportError:
    # Debian's copy is plain Python, and so serves other interpreters too.
    sys.path.append("/usr/lib/python3/dist-packages")
    import pytest

Wrapper = Generator[None, Any, None]
UNUSED_PLUGINS = ["cacheprovider", "stepwise", "doctest", "faulthandler", "junitxml", "pastebin",
                  "setuponly", "setupplan", "freeze_support"]
OWN_SETTINGS = OWN_FOLDER + "pytest.ini"
REWRITTEN = RewrittenSuite()
Method = TypeVar("Method")
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"


def hook(**options: bool) -> Callable[[Method], Method]:
    marker: Callable[[Method], Method] = pytest.hookimpl(**options)
    return marker


class Plugin:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.ids: dict[pytest.Item, str] = {}
        self.item: pytest.Item | None = None
        self.outcome: list[str] = []
        self.compared: tuple[object, object] | None = None
        self.has_collected = False

    def start(self) -> None:
        if self.item is not None:
            test = self.ids[self.item]
            self.report.start(test, test, self.item.nodeid.partition("::")[2])

    @hook(hookwrapper=True)
    def pytest_load_initial_conftests(self) -> Wrapper:
        failure = (yield).excinfo
        if failure and failure[1].__cause__:
            self.report.end("", *explain(failure[1].__cause__))

    def pytest_collectstart(self, collector: Any) -> None:
        """After `from lab import *`, pytest would take a student's setup() for the suite's own."""
        if not isinstance(collector, pytest.Module):
            return
        # If the import fails, pytest meets that again and reports it.
        with suppress(BaseException):
            names, text = vars(collector.obj), collector.path.read_text(errors="replace")
            for name in "setup", "teardown":
                file = getattr(getattr(names.get(name), "__code__", None), "co_filename", "")
                if name not in text and file[len(ROOT):] not in self.report.setting["teacher"]:
                    names.pop(name, None)

    def pytest_exception_interact(self, node: object, call: Any) -> None:
        if isinstance(node, pytest.Collector):
            error = call.excinfo.value
            if isinstance(error, pytest.Collector.CollectError):
                error = error.__cause__ or error
            self.report.end("", *explain(error))

    @hook(hookwrapper=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Wrapper:
        # Parameters are numbered, since their values may be secret, or differ from run to run.
        uses: Counter[str] = Counter()
        for item in items:
            name, bracket, _ = item.nodeid.partition("::")[2].partition("[")
            name = name.replace("::", ".")
            uses[name] += 1
            self.ids[item] = f"{name}[{uses[name]}]" if bracket else name
        yield
        items[:] = [item for item in items if self.report.wants(self.ids[item])]
        self.has_collected = True
        REWRITTEN.take_away()

    @hook(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Wrapper:
        self.item, self.outcome, self.compared = item, [], None
        self.start()
        result = yield
        if result.excinfo is None and self.outcome:
            self.report.end(self.ids[item], *self.outcome)

    @hook(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any, request: pytest.FixtureRequest) -> Wrapper:
        is_shared = fixturedef.scope != "function"
        if is_shared:
            self.report.setup(*(test for item, test in self.ids.items()
                                if fixturedef.argname in getattr(item, "fixturenames", ())
                                and request.node in item.listchain()))
        yield
        if is_shared:
            self.start()

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self.compared = (left, right) if op == "==" else None

    @hook(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: Any) -> Wrapper:
        phase = (yield).get_result()
        if self.outcome and self.outcome[0] != "passed":
            return
        if phase.skipped or hasattr(phase, "wasxfail"):
            self.outcome = ["skipped"]
        elif phase.failed and call.excinfo:
            error = call.excinfo.value
            sides = sides_of(error, *self.compared) if self.compared else []
            self.outcome = [*explain(error, isinstance(error, pytest.fail.Exception)), "", *sides]
            if isinstance(error, pytest.FixtureLookupError):
                self.outcome = ["error", f"there is no fixture called {error.argname}"]
        elif phase.failed:
            self.outcome = ["failed", str(phase.longrepr)]
        elif phase.when == "call":
            self.outcome = ["passed"]

    @hook(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str]:
        """No dot is printed, since it would pass for the test's own output."""
        return report.outcome, "", ""

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        if not self.has_collected:
            self.report.end("", *explain(excinfo.value))

    def pytest_internalerror(self, excinfo: Any) -> bool:
        if not self.has_collected:
            self.report.end("", *explain(excinfo.value))
        return True


def options_with(settings: str) -> list[str]:
    return ["-c", settings, "--rootdir", ROOT, "--confcutdir", ROOT, "--capture=no", "--tb=native",
            "-q", "--no-summary", "-o", "addopts=", "-o", "console_output_style=classic",
            "-o", "log_cli=false", *("-pno:" + name for name in UNUSED_PLUGINS)]


def rehearse() -> None:
    """In a warm server, does once what every run would."""
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):
        pytest.main([*options_with(OWN_SETTINGS), OWN_FOLDER])
        suite = ROOT + read_lists("setting")["suite"][0]
        REWRITTEN.make(suite, lambda: pytest.main([*options_with(OWN_SETTINGS), "--noconftest",
                                                   "--import-mode=importlib", suite]))


def main() -> None:
    report = Report()
    open_project(report)
    settings = [file for file in report.setting["teacher"] if file.endswith("pytest.ini")]
    options = options_with(max(settings, key=len, default=OWN_SETTINGS))
    if not settings:
        REWRITTEN.put_back()
    plugin = Plugin(report)
    code = pytest.main([*options, ROOT + report.suite], [plugin])
    # What fails in a conftest.py is told only on standard error.
    if code == pytest.ExitCode.USAGE_ERROR and not plugin.has_collected:
        sys.exit(code)
    report.finish()


if __name__ == "__main__":
    main()
