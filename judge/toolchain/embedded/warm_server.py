"""Runs within a script's top level, loads its modules, and returns once for each case, in a copy.

warm_start.py puts it there, and sandbox/launcher/warm_server.hpp has the protocol. An exception
before a case has begun leaves that case to a fresh process.
"""
import os
import sys
from os import _exit, times

STARTED_WITH = set(sys.modules)

import atexit  # noqa: E402
from gc import freeze, get_objects, unfreeze  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable
    SETTING: tuple[list[str], str, str, str, bytes, str, list[str], list[str]]
    # The script calls the last of them when its top level is over.
    ENDINGS: list[Callable[[], None]]

# LEADING is what the script imports first, and IMPORTS what any of its files might.
COMMAND, SCRIPT, PATH, COMPILED, SOURCE, ROLE, LEADING, IMPORTS = SETTING  # noqa: F821
# Others may keep a random state, or a process's number, that nothing here knows how to renew.
THIRD_PARTY = {"numpy", "scipy", "pandas", "pytest", "sortedcontainers"}
LIBRARIES = THIRD_PARTY | sys.stdlib_module_names
# These come out the same whatever a program has done before it imports them.
ORDERLESS = set("""array bisect cmath collections copy csv dataclasses datetime decimal enum
fractions functools heapq io itertools json math operator queue random re statistics string textwrap
threading time typing unittest unittest.mock""".split())
# After this much time, an ordinary ending costs next to nothing.
LONG_RUN_SECONDS = 0.1


def require(condition: object) -> None:
    if not condition:
        _exit(1)


def load(name: str) -> None:
    """The name may be that of something in a module, or of a module that is not installed."""
    package = name.rpartition(".")[0]
    if package not in sys.modules or hasattr(sys.modules[package], "__path__"):
        try:
            __import__(name)
        except ModuleNotFoundError:
            pass


def preload() -> None:
    for name in LEADING:
        if name.partition(".")[0] not in LIBRARIES:
            break
        load(name)
    before = set(sys.modules)
    for name in IMPORTS:
        if name in ORDERLESS or name.partition(".")[0] in THIRD_PARTY:
            load(name)
    # As `importlib.util` does, a submodule would seem to come with its package.
    for name in sys.modules.keys() - before:
        package, _, last = name.rpartition(".")
        require(package not in IMPORTS or package in ORDERLESS or last.startswith("_")
                or name.partition(".")[0] in THIRD_PARTY)


def modules_with_files() -> "set[str]":
    return {name.partition(".")[0] for name, module in list(sys.modules.items())
            if getattr(getattr(module, "__spec__", None), "has_location", False)}


def modules_in(names: "list[str]") -> "set[str]":
    return {name.partition(".")[0] for name in names
            if name.endswith((".py", ".pyc", ".so")) or "." not in name}


class Server:
    def __init__(self) -> None:
        """Leaves the interpreter as a fresh one would be, but for the modules."""
        os.remove(COMPILED)
        here, files = os.getcwd(), os.listdir()
        main = vars(sys.modules["__main__"])
        source_loader: "Any" = type(sys.modules["encodings"].__loader__)
        main.update(__file__=PATH, __loader__=source_loader("__main__", PATH))
        sys.argv[:], sys.orig_argv[:] = [SCRIPT], [*COMMAND, SCRIPT]
        if ROLE == "driver" and "rehearse" in main:
            main["rehearse"]()

        # A file with one of these names would be imported in place of the module that is loaded.
        own, loaded = modules_in(os.listdir(sys.path[0])), modules_with_files()
        self.beside_script = loaded - own
        # No file of the script's may be imported here.
        path = sys.path[:]
        sys.path[:] = [folder for folder in path if not f"{folder}/".startswith(f"{here}/")]
        require(all(map(os.path.isabs, path)))
        preload()
        sys.path[:] = path
        self.anywhere = modules_with_files() - loaded
        for folder in [folder for folder in sys.path_importer_cache if folder.startswith(here)]:
            del sys.path_importer_cache[folder]
        sys.stdout.flush()
        # The streams and the listing itself. Cases would share any other, and its position.
        require(len(os.listdir("/proc/self/fd")) == 4 and os.listdir() == files)

    def suits_case(self) -> bool:
        """Whether the case's files leave the script and what it imports as they were."""
        if self.beside_script & modules_in(os.listdir(sys.path[0])):
            return False
        folders = ["."] if self.anywhere else []
        for folder in folders:
            entries = list(os.scandir(folder))
            if self.anywhere & modules_in([entry.name for entry in entries]):
                return False
            folders += [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
        file = os.open(PATH, os.O_RDONLY)
        source = os.read(file, len(SOURCE) + 1)
        os.close(file)
        return source == SOURCE

    def await_case(self) -> None:
        """Returns in a process that has the case's arguments and streams."""
        numpy_random = sys.modules.get("numpy.random")
        # The collector would otherwise write to every page, and so make the kernel copy it.
        freeze()
        os.closerange(0, 3)
        os.fsync(0)
        while os.fork() == 0:
            os.close(0)
            os.fsync(0)
        arguments = list(map(os.fsdecode, os.read(0, os.fstat(0).st_size).split(b"\0")[:-1]))
        sys.argv += arguments
        sys.orig_argv += arguments
        # Python's own generator is seeded anew by fork.
        if numpy_random:
            numpy_random.seed()
        os.fsync(0 if self.suits_case() else 2)


class QuickEnding:
    """Taking the interpreter apart costs more than most cases, and matters only to finalizers."""

    def __init__(self) -> None:
        self.exit_code: "int | None" = None
        self.output = sys.stdout, sys.stderr
        self.hook = sys.excepthook
        self.has_no_handlers = not any(word in SOURCE for word in (b"finally", b"except", b"with"))
        # Handlers run in reverse, so this one comes after the program's and the libraries'.
        atexit.register(self.end)

    def note_end_of_script(self) -> None:
        try:
            error = sys.exc_info()[1]
            code = error.code if type(error) is SystemExit else None
            if "atexit" in STARTED_WITH or not (code is None or type(code) is int):
                return
            if error is None or type(error) is SystemExit:
                self.exit_code = code or 0
                if not ("atexit" in sys.modules or "threading" in sys.modules):
                    self.end()
            elif isinstance(error, Exception) and sys.excepthook is self.hook:
                self.exit_code = 1
        except Exception:
            pass

    def has_visible_finalizer(self, thing: "Any") -> bool:
        kind = type(thing)
        if kind.__module__ == "_io":
            return not (thing.closed or kind.__name__ in ("BytesIO", "StringIO")
                        or not (thing.writable() or b"warnings" in SOURCE))
        if kind.__name__ == "generator" and kind.__module__ == "builtins":
            code = thing.gi_code
            is_plain = (self.has_no_handlers and code.co_filename == PATH
                        and not hasattr(thing.gi_yieldfrom, "close"))
            return not (thing.gi_frame is None or code.co_name == "<genexpr>" or is_plain)
        return True

    def is_safe(self) -> bool:
        if (sys.stdout, sys.stderr) != self.output or sum(times()[:2]) > LONG_RUN_SECONDS:
            return False
        things = get_objects()
        kinds = {kind for kind in set(map(type, things))
                 if any("__del__" in vars(base) for base in kind.__mro__)}
        return not any("flush" in vars(stream) for stream in self.output) and not (
            kinds and any(self.has_visible_finalizer(thing)
                          for thing in things if type(thing) in kinds))

    def end(self) -> None:
        try:
            if self.exit_code is not None and 0 <= self.exit_code < 256 and self.is_safe():
                for stream in self.output:
                    if not stream.closed:
                        stream.flush()
                _exit(self.exit_code)
        except Exception:
            pass
        self.exit_code = None
        unfreeze()


ENDINGS.append(QuickEnding().note_end_of_script)  # noqa: F821
for unasked in {"atexit", "gc"} - STARTED_WITH:
    del sys.modules[unasked]
Server().await_case()
