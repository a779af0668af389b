"""Lets a suite import the submission, while the submission cannot stand in for anything else."""
from __future__ import annotations

import builtins
import importlib.util
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType
from typing import Any, Sequence

from suite_report import IMPORTERS, PROJECT_PATH, ROOT, Report, is_in_project

judge_import = importlib.import_module("judge_import")


def top_modules(files: list[str], folders: list[str]) -> set[str]:
    return {file[len(folder):].split("/")[0].removesuffix(".py")
            for file in files for folder in folders
            if file.startswith(folder) and file.endswith(".py")}


class LibraryFirst:
    """A student's json.py is for their own files, unless the assignment has one of that name."""

    def __init__(self, expected: set[str], teachers: list[str]) -> None:
        self.library = list(sys.path)
        self.expected = expected
        self.teachers = {ROOT + file for file in teachers}

    def find_spec(self, name: str, path: Sequence[str] | None,
                  target: ModuleType | None = None) -> ModuleSpec | None:
        if path is not None or name in self.expected:
            return None
        frame: FrameType | None = sys._getframe(1)
        while frame is not None and frame.f_code.co_filename.startswith("<frozen"):
            frame = frame.f_back
        importer = frame.f_code.co_filename if frame else ""
        if is_in_project(importer) and importer not in self.teachers:
            return None
        spec = PathFinder.find_spec(name, self.library)
        return spec if spec and spec.origin else None


class ForgivingImports:
    """Imports a student's modules as calls do, unless a test is watching what they print or ask."""

    def __init__(self, files: list[str]) -> None:
        self.importer = judge_import.Importer(files)
        self.unwatched = self.streams()
        sys.meta_path[sys.meta_path.index(self.importer)] = self
        IMPORTERS.append(self.importer)

    @staticmethod
    def streams() -> list[object]:
        return [sys.stdin, sys.stdout, builtins.input, builtins.print]

    def find_spec(self, name: str, path: Sequence[str] | None,
                  target: ModuleType | None = None) -> Any:
        return self.importer.find_spec(name, path) if self.streams() == self.unwatched else None


def keep_students_files(suite: str, teachers: list[str], asked_for: list[str]) -> list[str]:
    """Removes those beside the suite, or where pytest looks for plugins, and returns the rest."""
    home = os.path.dirname(suite)
    kept = []
    for folder, _, names in os.walk(ROOT):
        for name in names:
            file = os.path.join(folder, name)[len(ROOT):]
            if file in teachers or not is_in_project(ROOT + file):
                continue
            is_beside = home and file.startswith(home + "/") and file not in asked_for
            if is_beside or name == "conftest.py" or file == "__init__.py":
                os.remove(ROOT + file)
            else:
                kept.append(file)
    return kept


def open_project(report: Report) -> None:
    """Call it once the framework has been imported."""
    teachers, asked_for = report.setting["teacher"], report.setting.get("asked", [])
    students = keep_students_files(report.suite, teachers, asked_for)
    folders = [report.suite[:end + 1] for end, mark in enumerate(report.suite) if mark == "/"]
    folders = [*reversed(folders), ""]
    # The framework may have loaded the library's module of that name, such as queue.
    for name in top_modules(asked_for, [""]) - {"__main__", *sys.builtin_module_names}:
        sys.modules.pop(name, None)
    finder = LibraryFirst(top_modules(teachers + asked_for, folders), teachers)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    sys.path[:0] = [os.path.normpath(ROOT + folder) for folder in folders]
    sys.path += PROJECT_PATH
    ForgivingImports([file for file in students if file.endswith(".py")])
    sys.argv[:] = [report.suite]


def import_suite(report: Report) -> ModuleType:
    """As a member of its package if it lies in one, so that its relative imports work."""
    folder, file = os.path.split(report.suite)
    name = file.removesuffix(".py")
    while folder and os.path.exists(ROOT + folder + "/__init__.py"):
        folder, package = os.path.split(folder)
        name = package + "." + name
    spec = importlib.util.spec_from_file_location(name, ROOT + report.suite)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
