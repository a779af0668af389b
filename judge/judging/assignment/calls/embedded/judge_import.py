"""Imports a student's modules for their definitions, whatever else their top level does.

Each statement at the top level runs by itself. One that fails, exits or asks for input is given
up, and the next one runs. Nothing that they print is kept, and no input is used up.
"""

from __future__ import annotations

import builtins
import io
import marshal
import os
import sys
import time
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

# Neither typing nor ast is imported, since each would double the time of a run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from types import CodeType, ModuleType
    from typing import Any, Callable, Iterator, Sequence

    # Its code and its line, whether it is an import, and the name that it defines, if any.
    Statement = tuple[CodeType, int, bool, str]
else:
    import _ast as ast

# The toolchain writes it above each cell of a notebook.
CELL_HEADING = b"# code cell "


class AsksForInput(BaseException):
    """Ends a statement at the top level."""


def parse(source: str | bytes, name: str) -> Any:
    return compile(source, name, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)


def walk(root: Any, fields: Sequence[str] = ()) -> Iterator[Any]:
    """The nodes of a syntax tree, or those that are reached through `fields`."""
    nodes = [root]
    for node in nodes:
        yield node
        for field in fields or node._fields:
            child = getattr(node, field, None)
            children = child if isinstance(child, list) else [child]
            nodes += [each for each in children if isinstance(each, ast.AST)]


def let_input_through_handlers(tree: ast.Module) -> None:
    """A loop that asks again after a bare `except` would otherwise never end."""
    handler = parse("try: pass\nexcept __asks_for_input__: raise", "").body[0].handlers[0]
    for node in walk(tree, ("body", "orelse", "finalbody", "handlers", "cases")):
        if isinstance(node, ast.Try) and node.handlers:
            node.handlers.insert(0, handler)


def only_shows(statement: ast.stmt) -> bool:
    """Whether it is how a student tries a function out, which may be slow or never end."""
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return getattr(statement.value.func, "id", "") == "print"
    return isinstance(statement, ast.Assert)


def taken_apart(statement: ast.stmt) -> list[ast.stmt]:
    """In `import numpy, math`, the lack of the first must not cost the second."""
    if not isinstance(statement, ast.Import):
        return [statement]
    place = {name: getattr(statement, name) for name in statement._attributes}
    return [ast.Import([alias], **place) for alias in statement.names]


def compile_statements(tree: ast.Module, path: str) -> list[Statement]:
    compiled: list[Statement] = []
    flags = 0
    for number, statement in enumerate(each for whole in tree.body for each in taken_apart(whole)):
        # By itself, any string would count as the module's documentation.
        if number and isinstance(statement, ast.Expr) and type(statement.value) is ast.Constant:
            continue
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            features = __import__("__future__")
            for alias in statement.names:
                flags |= getattr(getattr(features, alias.name, None), "compiler_flag", 0)
        code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
        name = statement.name if isinstance(statement, (ast.FunctionDef, ast.ClassDef)) else ""
        if not only_shows(statement):
            is_import = isinstance(statement, (ast.Import, ast.ImportFrom))
            compiled.append((code, statement.lineno, is_import, name))
    return compiled


def survives_marshal(code: CodeType) -> bool:
    """A constant set may come back with its members in another order."""
    def sets_in(outer: CodeType) -> list[object]:
        return [tuple(each) if type(each) is frozenset else sets_in(each)
                for each in outer.co_consts if type(each) in (frozenset, type(outer))]

    return sets_in(marshal.loads(marshal.dumps(code))) == sets_in(code)


def moved_to(path: str, code: CodeType) -> CodeType:
    if code.co_filename == path:
        return code
    inner = [moved_to(path, each) if type(each) is type(code) else each for each in code.co_consts]
    return code.replace(co_filename=path, co_consts=tuple(inner))


class Quiet:
    """While it is entered, the standard streams lead nowhere, sleeping takes no time, and open()
    overwrites no file.

    The streams stay the same objects afterwards, since a module may have kept them.
    """

    depth = 0

    def __enter__(self) -> None:
        Quiet.depth += 1
        self.flush()
        self.streams = sys.stdin, sys.stdout, sys.stderr
        self.folder = os.getcwd()
        self.descriptors = [os.dup(number) for number in range(3)]
        nowhere = os.open(os.devnull, os.O_RDWR)
        for number in range(3):
            os.dup2(nowhere, number)
        os.close(nowhere)

    def __exit__(self, *_: object) -> None:
        self.flush()
        # A module may have wrapped the output anew, and the wrapper closes it when it is dropped.
        replaced_streams.extend((sys.stdin, sys.stdout, sys.stderr))
        sys.stdin, sys.stdout, sys.stderr = self.streams
        self.flush()
        for number, saved in enumerate(self.descriptors):
            os.dup2(saved, number)
            os.close(saved)
        os.chdir(self.folder)
        Quiet.depth -= 1

    @staticmethod
    def flush() -> None:
        for stream in sys.stdout, sys.stderr:
            try:
                stream.flush()
            except (AttributeError, OSError, ValueError):
                pass


replaced_streams: list[object] = []
real_sleep = time.sleep
real_open = open


def sleep(seconds: float) -> None:
    if not Quiet.depth:
        real_sleep(seconds)


def careful_open(file: Any, mode: str = "r", *others: Any, **named: Any) -> Any:
    """A notebook often makes a file to try things on, under the name that the test's has."""
    if Quiet.depth and mode[:1] in "wa" and not isinstance(file, int) and os.path.isfile(file):
        file = os.devnull
    return real_open(file, mode, *others, **named)


class RawInput(io.RawIOBase):
    name = "<stdin>"

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        if Quiet.depth:
            raise AsksForInput("it asks for input")
        return os.readv(0, [buffer])


class Input(io.TextIOWrapper):
    def close(self) -> None:
        """The built-in exit() closes the input before it raises."""


class Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, importer: Importer) -> None:
        super().__init__(name, path)
        self.importer = importer

    def without_broken_cells(self, source: bytes) -> bytes:
        """In a notebook, a cell with a syntax error stops no other. Lines keep their numbers."""
        cells = source.split(CELL_HEADING)
        lines_before = cells[0].count(b"\n")
        for number, cell in enumerate(cells[1:], 1):
            alone = b"\n" * lines_before + CELL_HEADING + cell
            try:
                compile(alone, self.path, "exec", dont_inherit=True)
            except SyntaxError as error:
                self.importer.syntax_errors.append(error)
                cells[number] = b"\n" * cell.count(b"\n")
            lines_before += cell.count(b"\n")
        return CELL_HEADING.join(cells)

    def statements(self) -> list[Statement]:
        source = self.get_data(self.path)
        if source in self.importer.compiled:
            return [(moved_to(self.path, code), line, is_import, name)
                    for code, line, is_import, name in self.importer.compiled[source]]
        try:
            tree = parse(self.without_broken_cells(source), self.path)
            let_input_through_handlers(tree)
            return compile_statements(tree, self.path)
        except (SyntaxError, ValueError) as failure:
            # Of a NUL byte, Python gives no place, and some versions raise ValueError.
            error = failure if isinstance(failure, SyntaxError) else SyntaxError(str(failure))
            error.filename, error.lineno = self.path, error.lineno or 1
            self.importer.syntax_errors.append(error)
            raise error from None

    def exec_module(self, module: ModuleType) -> None:
        statements = self.statements()
        names = vars(module)
        defined = {}
        with Quiet():
            for code, line, is_import, name in statements:
                if not name and not self.importer.allows(self.path, line):
                    continue
                before = set(names) if is_import else None
                self.run(code, names)
                if before is not None:
                    self.importer.imported.update((self.path, new) for new in set(names) - before)
                if name:
                    self.importer.imported.discard((self.path, name))
                    defined[name] = names.get(name)
        # As after `area = area(3)`.
        for name, definition in defined.items():
            if callable(definition) and name in names and not callable(names[name]):
                names[name] = definition

    def run(self, code: CodeType, names: dict[str, Any]) -> None:
        try:
            exec(code, names)
        except BaseException as failure:
            self.importer.given_up.append((code, failure))


class Importer:
    """From its making on, `files` are imported in this way, whoever asks for them."""

    def __init__(self, files: Sequence[str]) -> None:
        self.files = [os.path.abspath(file) for file in files]
        self.given_up: list[tuple[CodeType, BaseException]] = []
        self.syntax_errors: list[SyntaxError] = []
        # Each file with the names that it only imports.
        self.imported: set[tuple[str, str]] = set()
        # What compile_all() gave in an earlier run.
        self.compiled: dict[bytes, list[Statement]] = {}
        self.paths: dict[str, str] = {}
        # It is asked before each statement but a definition, with the file and the line.
        self.allows: Callable[[str, int], bool] = lambda file, line: True
        for file in self.files:
            root = self.place_of(file)[0]
            if root not in sys.path:
                sys.path.append(root)
        setattr(builtins, "__asks_for_input__", AsksForInput)
        setattr(builtins, "open", careful_open)
        setattr(time, "sleep", sleep)
        sys.stdin = Input(io.BufferedReader(RawInput()), "utf-8", "surrogateescape")
        finders: list[Any] = sys.meta_path
        finders.insert(finders.index(PathFinder), self)

    def compile_all(self) -> dict[bytes, list[Statement]]:
        """By their source, the files that have no syntax error. Nothing of them runs."""
        compiled = {}
        for file in self.files:
            loader = Loader("", file, self)
            self.syntax_errors.clear()
            try:
                statements = loader.statements()
            except SyntaxError:
                continue
            if not self.syntax_errors and all(survives_marshal(each[0]) for each in statements):
                compiled[loader.get_data(file)] = statements
        return compiled

    def cause_of(self, error: BaseException) -> BaseException | None:
        """The earlier failure that may have left undefined the name which `error` misses."""
        if not isinstance(error, (NameError, AttributeError, ImportError)):
            return None
        causes = [failure for code, failure in self.given_up
                  if any(f"'{name}'" in str(error) for name in code.co_names)]
        return next(iter([*self.syntax_errors, *causes]), None)

    def describe_syntax_error(self, error: BaseException) -> str:
        """Empty unless it is one in these files, which makes it a compile error."""
        if not isinstance(error, SyntaxError) or not error.filename:
            return ""
        if os.path.abspath(error.filename) not in self.files:
            return ""
        place = f"{os.path.basename(error.filename)}, line {error.lineno}"
        return f"{place}: {type(error).__name__}: {error.msg}"

    def place_of(self, file: str) -> tuple[str, str]:
        """The folder from which it is imported, and its name from there."""
        folder, name = os.path.split(os.path.splitext(file)[0])
        parts = [] if name == "__init__" else [name]
        while os.path.join(folder, "__init__.py") in self.files and folder != sys.path[0]:
            folder, name = os.path.split(folder)
            parts.insert(0, name)
        return folder, ".".join(parts) or name

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        file = self.paths.get(name)
        spec = ModuleSpec(name, None, origin=file) if file else PathFinder.find_spec(name, path)
        if spec and spec.origin and os.path.abspath(spec.origin) in self.files:
            spec.loader = Loader(name, os.path.abspath(spec.origin), self)
            spec.has_location = True
        return spec

    def load(self, file: str) -> ModuleType:
        root, name = self.place_of(file)
        if os.path.dirname(file) == root:
            # Python's own modules, and files in other folders, may have the same name.
            name = name.replace(".", "_")
            while name in sys.builtin_module_names or (
                name in sys.modules and getattr(sys.modules[name], "__file__", "") != file
            ):
                name += "_"
            self.paths[name] = file
        __import__(name)
        return sys.modules[name]
