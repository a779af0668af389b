"""Keeps the file in which pytest caches a suite with its assertions rewritten.

Rewriting takes longer than running most suites, and comes out the same for every submission.
"""
from __future__ import annotations

import os
import shutil
import sys
from typing import Any, Callable

from judge_import import survives_marshal


class RewrittenSuite:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.is_in_place = False

    def make(self, suite: str, collect: Callable[[], object]) -> None:
        """`collect` has pytest import the suite. That is done in a child, and none of it runs."""
        def stop_at_suite(event: str, arguments: tuple[Any, ...]) -> None:
            if event == "exec" and getattr(arguments[0], "co_filename", "") == suite:
                os._exit(0 if survives_marshal(arguments[0]) else 1)

        self.suite, self.changed = suite, os.stat(suite).st_mtime_ns
        self.folder = os.path.join(os.path.dirname(suite), "__pycache__")
        child = os.fork()
        if child == 0:
            try:
                sys.dont_write_bytecode = False
                sys.addaudithook(stop_at_suite)
                collect()
            finally:
                os._exit(1)
        is_made = os.waitpid(child, 0)[1] == 0 and os.path.isdir(self.folder)
        for name in os.listdir(self.folder) if is_made else []:
            with open(os.path.join(self.folder, name), "rb") as file:
                self.files[name] = file.read()
        shutil.rmtree(self.folder, ignore_errors=True)

    def put_back(self) -> None:
        """pytest takes the file if the suite has the size and the time that it had then."""
        if not self.files or os.path.lexists(self.folder):
            return
        os.utime(self.suite, ns=(self.changed, self.changed))
        os.mkdir(self.folder)
        self.is_in_place = True
        for name, content in self.files.items():
            with open(os.path.join(self.folder, name), "wb") as file:
                file.write(content)

    def take_away(self) -> None:
        if self.is_in_place:
            shutil.rmtree(self.folder, ignore_errors=True)
