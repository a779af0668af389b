"""Makes one call among a student's modules, and reports as ending.hpp describes."""

from __future__ import annotations

import builtins
import marshal
import os
import sys

from judge_import import Importer, Quiet, parse, walk
from judge_value import as_bytes, node, written

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from types import ModuleType
    from typing import Any
else:
    import _ast as ast

# Code raises these when it is faulty or unfinished, so they do not pass for `raises: Exception`.
FAULTS = (NameError, SyntaxError, ImportError, AttributeError, NotImplementedError, RecursionError,
          MemoryError)
MOST_FRAMES = 12
TOP = os.getcwd()


def source_of(file: str) -> str:
    with open(file, encoding="utf-8", errors="replace") as opened:
        return opened.read()


def defines(source: str, name: str) -> bool:
    starts = f"def {name}(", f"def {name} ", f"class {name}(", f"class {name}:", f"{name} ="
    return any(f"\n{start}" in f"\n{source}" for start in starts)


class Scope:
    """Finds the names that a call uses, and imports no module that it does not need.

    The model decides which are Python's own. So a student's helper `sum` or variable `math` does
    not take their place, and Python's `abs` does not answer for an exercise of that name.
    """

    def __init__(self, importer: Importer, role: str, standard: list[str]) -> None:
        self.importer = importer
        self.is_model, self.follows_model = role == "model", role == "follower"
        self.standard = standard if self.follows_model else []
        self.sources = {file: source_of(file) for file in importer.files}
        for root, name in map(importer.place_of, importer.files):
            # Python's start may have loaded the library's module of that name, such as queue.
            spec = getattr(sys.modules.get(name), "__spec__", None)
            if root == sys.path[0] and spec and spec.has_location:
                del sys.modules[name]

    def load(self, file: str) -> ModuleType | None:
        try:
            return self.importer.load(file)
        except SyntaxError:
            return None

    def names_for(self, trees: list[ast.Module]) -> dict[str, Any]:
        nodes = [each for tree in trees for each in walk(tree)]
        names = [each for each in nodes if isinstance(each, ast.Name)]
        assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        assigned |= {each.asname or each.name for each in nodes if isinstance(each, ast.alias)}
        dotted = [each for each in nodes if isinstance(each, ast.Attribute)]
        imported = {getattr(each, "module", None) or getattr(each, "name", "") for each in nodes
                    if isinstance(each, (ast.ImportFrom, ast.alias))}
        for file in self.sources:
            if self.importer.place_of(file)[1] in imported:
                self.load(file)
        found: dict[str, Any] = {"__name__": "call"}
        for name in dict.fromkeys(name.id for name in names if name.id not in assigned):
            attributes = {each.attr for each in dotted if getattr(each.value, "id", "") == name}
            own = {} if name in self.standard else self.find(name, attributes)
            is_module = bool(attributes) and name in getattr(sys, "stdlib_module_names", ())
            if own or not (is_module or hasattr(builtins, name)):
                found.update(own)
            elif self.follows_model and name not in self.standard:
                found.setdefault("__builtins__", dict(vars(builtins))).pop(name, None)
            else:
                self.standard.append(name)
                found.update({} if hasattr(builtins, name) else {name: __import__(name)})
        return found

    def find(self, name: str, attributes: set[str]) -> dict[str, Any]:
        """As in `stack.Stack()`, a module comes first if it has what follows the dot."""
        module = None
        for file in self.sources:
            parts = self.importer.place_of(file)[1].split(".")
            if name == parts[-1] or (name == parts[0] and parts[1] in attributes):
                module = self.load(file)
                if module and name != parts[-1]:
                    return {name: sys.modules[name]}
        if module and attributes & set(vars(module)):
            return {name: module}
        is_built_in = hasattr(builtins, name) and not self.follows_model
        files = [file for file, source in self.sources.items() if defines(source, name)]
        if not is_built_in:
            files += [file for file, source in self.sources.items() if name in source]
        for file in dict.fromkeys(files):
            names = getattr(self.load(file), "__dict__", {})
            # Students need not import what the model happens to.
            if name not in names or (self.is_model and (file, name) in self.importer.imported):
                continue
            if callable(names[name]) or not is_built_in:
                return {name: names[name]}
        return {name: module} if module and attributes else {}

    def is_procedure(self, call: ast.expr) -> bool:
        """Whether it calls a function that has no `return` with a value."""
        function = getattr(call, "func", None)
        name = getattr(function, "id", None) or getattr(function, "attr", None)
        files = [file for file, source in self.sources.items() if f"def {name}(" in source]
        definitions = [each for file in files for each in walk(parse(self.sources[file], file))
                       if isinstance(each, ast.FunctionDef) and each.name == name]
        nodes = [each for definition in definitions for each in walk(definition)]
        nested = {each for inner in nodes if isinstance(inner, ast.FunctionDef)
                  and inner not in definitions for each in walk(inner)}
        return bool(definitions) and not any(isinstance(each, ast.Return) and each.value
                                             for each in nodes if each not in nested)

    def frames_of(self, error: BaseException) -> list[str]:
        frames = []
        trace = error.__traceback__
        while trace:
            code = trace.tb_frame.f_code
            if code.co_filename in self.sources:
                frames.append(self.line_at(code.co_filename, trace.tb_lineno, code.co_name))
            trace = trace.tb_next
        if len(frames) > MOST_FRAMES:
            frames[3:-3] = [f"  [{len(frames) - 6} more calls]\n"]
        return frames

    def line_at(self, file: str, number: int | None, function: str = "") -> str:
        line = "".join(self.sources[file].split("\n")[(number or 1) - 1:number])
        place = f'  File "{os.path.relpath(file, TOP)}", line {number}'
        return f"{place}{function and ', in '}{function}\n    {line.strip()[:200]}\n"

    def traceback_of(self, error: BaseException) -> str:
        frames = self.frames_of(error)
        if isinstance(error, SyntaxError) and error.filename in self.sources:
            frames = [self.line_at(str(error.filename), error.lineno)]
        elif frames:
            frames.insert(0, "Traceback (most recent call last):\n")
        return "".join(frames) + f"{type(error).__name__}: {message_of(error)}".rstrip(": ")

    def report_on(self, error: BaseException) -> str:
        """A missing name may follow from a statement that was given up, or from a syntax error."""
        trace = self.traceback_of(error)
        message = message_of(error)
        cause = self.importer.cause_of(error)
        if cause:
            trace += "\n\nEarlier, this did not finish:\n" + self.traceback_of(cause)
            message += f", after {type(cause).__name__}: {message_of(cause)}"
        summary = self.importer.describe_syntax_error(cause or error)
        if summary:
            return node("C", summary, node("s", self.traceback_of(cause or error)))

        is_fault = isinstance(error, FAULTS) or (
            isinstance(error, TypeError) and not self.frames_of(error))
        types = [f"{kind.__module__}.{kind.__qualname__}" for kind in type(error).__mro__[:-1]
                 if not (is_fault and kind in (RuntimeError, Exception, BaseException))]
        types += ["IOError"] if isinstance(error, OSError) else []
        is_accident = is_fault or isinstance(error, (EOFError, FileNotFoundError))
        inside = "".join(node("s", text) for text in [trace, *types])
        return node("Y" if is_accident else "X", message, inside)


def message_of(error: BaseException) -> str:
    try:
        return str(error.msg if isinstance(error, SyntaxError) else error)[:1000]
    except Exception:
        return ""


def main() -> None:
    with open(".judge_call", "rb") as request:
        size, _, rest = request.read().partition(b"\n")
    text, compiled = rest[:int(size)], rest[int(size):]
    role, standard, setup, expression, skipped, *files = os.fsdecode(text).split("\0")
    os.remove(".judge_call")
    if role == "compiler":
        sys.stdout.buffer.write(marshal.dumps(Importer(files).compile_all()))
        return
    report = open(".judge_ending", "wb")
    process = os.getpid()

    def say(text: str) -> None:
        if os.getpid() == process:
            report.write(as_bytes(text))
            report.flush()

    def allows(file: str, line: int) -> bool:
        place = f"{os.path.relpath(file, TOP)}, line {line}"
        if place in skipped.split("\n"):
            return False
        if is_loading:
            say(node("S", "load", node("s", place)))
        return True

    say(node("S", "load"))
    is_loading = True
    sys.argv[:] = files[-1:] or [""]
    scope = Scope(Importer(files), role, standard.split())
    scope.importer.allows = allows
    scope.importer.compiled = marshal.loads(compiled) if compiled else {}
    try:
        trees = [parse(setup, "<setup>"), parse(expression, "<call>")]
        names = scope.names_for(trees)
        is_loading = False
        say(node("N", " ".join(scope.standard)) + node("S", "setup"))
        exec(compile(trees[0], "<setup>", "exec", dont_inherit=True), names)
        say(node("S", "call"))
        body = trees[1].body
        last = body.pop().value if body and isinstance(body[-1], ast.Expr) else None
        exec(compile(trees[1], "<call>", "exec", dont_inherit=True), names)
        value = last and eval(compile(ast.Expression(last), "<call>", "eval", 0, True), names)
        is_void = not last or (value is None and scope.is_model and scope.is_procedure(last))
        say(node("R", "", node("v") if is_void else written(value)))
    except SystemExit as leaving:
        code = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
        say(node("Q", str(code % 256)))
    except BaseException as error:
        say(scope.report_on(error))
    Quiet.flush()
    # No thread that the call left behind is waited for.
    os._exit(0)


if __name__ == "__main__":
    main()
