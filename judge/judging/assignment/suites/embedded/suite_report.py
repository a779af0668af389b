"""What the Python drivers share: the plan, the report, and failures in a student's terms.

report.hpp describes the protocol. This is imported before anything of the submission can be.
"""
from __future__ import annotations

import os
import re
import resource
import sys
import time
import traceback
from functools import lru_cache
from typing import Any, NoReturn

ROOT = os.getcwd() + os.sep
OWN_FOLDER = ROOT + ".suite" + os.sep
LONGEST_TEXT = 20000
# The folders of the submission's that were put on the path wait until the framework is loaded.
PROJECT_PATH = [folder for folder in sys.path[1:] if (folder + os.sep).startswith(ROOT)]
sys.path[:] = [folder for folder in sys.path if folder not in PROJECT_PATH]
# The submission's Importer, once there is one. It knows what failed while modules were imported.
IMPORTERS: list[Any] = []


def read_lists(name: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    with open(OWN_FOLDER + name, errors="surrogateescape", newline="\n") as file:
        for line in file:
            key, _, value = line[:-1].partition(" ")
            lists.setdefault(key, []).append(value)
    return lists


class Report:
    def __init__(self) -> None:
        plan = read_lists("plan")
        os.remove(OWN_FOLDER + "plan")
        self.setting = read_lists("setting")
        self.suite = self.setting["suite"][0]
        self.wanted = set(plan.get("run", []))
        self.stopped = set(plan.get("stopped", []))
        self._secret = plan["secret"][0]
        # A test may redirect the streams, or put a mock in the place of any of these.
        self._output, self._errors, self._streams = os.dup(1), os.dup(2), (sys.stdout, sys.stderr)
        self._write, self._usage, self._clock = os.write, resource.getrusage, time.monotonic
        self._exit, self._stat, self._getpid = os._exit, os.fstat, os.getpid
        self._process = os.getpid()
        sys.excepthook = lambda _, error, __: print(traceback_of(error), file=sys.stderr)

    def wants(self, test: str) -> bool:
        return not self.wanted or test in self.wanted

    def setup(self, *groups: str) -> None:
        self._send("setup", *groups)

    def start(self, test: str, name: str, title: str) -> None:
        self._send("start", test, name, title)

    def end(self, test: str, status: str, *details: str) -> None:
        self._send("end", test, status, *details)

    def finish(self) -> NoReturn:
        """Ends the process without waiting for threads that the submission left running."""
        self._send("done")
        self._exit(0)

    def _send(self, kind: str, *fields: str) -> None:
        # A child that the submission forked, and that has come back here, has no say.
        if self._getpid() != self._process:
            self._exit(0)
        for stream in self._streams:
            try:
                stream.flush()
            except (OSError, ValueError):
                pass
        own, children = self._usage(resource.RUSAGE_SELF), self._usage(resource.RUSAGE_CHILDREN)
        cpu = own.ru_utime + own.ru_stime + children.ru_utime + children.ru_stime
        usage = cpu * 1e6, self._clock() * 1e6, own.ru_maxrss, self._stat(self._output).st_size
        numbers = [str(int(number)) for number in usage]
        texts = [bounded(text).replace("\x1e", " ").replace("\x1f", " ") for text in fields]
        record = "\x1f".join([self._secret, kind, *numbers, *texts]) + "\x1e\n"
        data = record.encode(errors="backslashreplace")
        while data:
            data = data[self._write(self._errors, data):]


def bounded(text: str) -> str:
    half = LONGEST_TEXT // 2
    return text if len(text) <= LONGEST_TEXT else text[:half] + "\n[...]\n" + text[-half:]


def is_in_project(file: str) -> bool:
    """Whether the file is the submission's or the teacher's."""
    return file.startswith(ROOT) and not file.startswith(OWN_FOLDER)


def traceback_of(error: BaseException) -> str:
    """It has no frame of a library, or of ours."""
    whole = traceback.TracebackException.from_exception(error, lookup_lines=False)
    part: traceback.TracebackException | None = whole
    while part is not None:
        part.stack[:] = [frame for frame in part.stack if is_in_project(frame.filename)]
        part = part.__cause__ or part.__context__
    text = "".join(whole.format()).replace(ROOT, "").replace("judge_import.", "")
    # pytest explains how it came by the function itself, down to its address.
    text = re.sub(r"(?m)^ *\+ +where <function \S+ at 0x\w+> = .*\n", "", text)
    return re.sub(r"<function (\S+) at 0x\w+>", r"\1", text)


def explain(error: BaseException, is_assertion: bool = False) -> list[str]:
    """The status, the message and the text of a failure."""
    text = traceback_of(error)
    lines = traceback.format_exception_only(type(error), error)
    summary = next((line for line in lines if line[0] != " "), "").replace(ROOT, "")
    for importer in IMPORTERS:
        cause = importer.cause_of(error)
        if cause:
            text += "\nEarlier, this did not finish:\n" + traceback_of(cause)
        syntax_error = importer.describe_syntax_error(cause or error)
        if syntax_error:
            return ["unbuilt", syntax_error, text]
    if is_assertion or isinstance(error, AssertionError):
        return ["failed", summary.partition(": ")[2] or "an assertion failed", text]
    return ["error", "uncaught exception " + summary, text]


@lru_cache(maxsize=None)
def comparisons_in(path: str) -> dict[int, list[Any]]:
    """The sides of the assertion on each line. A large suite must not be parsed for each test."""
    import ast
    with open(path, "rb") as file:
        tree = ast.parse(file.read())
    found: dict[int, list[Any]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Compare):
            sides = [node.test.left, *node.test.comparators]
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            sides = node.value.args[:2]
        else:
            continue
        for line in range(node.lineno, (node.end_lineno or 0) + 1):
            found.setdefault(line, sides)
    return found


def sides_of(error: BaseException, first: object, second: object) -> list[str]:
    """The source and the value of each side of the comparison that failed; none if in doubt."""
    import ast
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_in_project(f.filename)]
    try:
        left, right = comparisons_in(frames[-1].filename)[frames[-1].lineno or 0]
        return [ast.unparse(left), repr(first), ast.unparse(right), repr(second)]
    except Exception:
        return []
