"""Loads what a script imports, and then runs the script in a copy of itself for each case.

Arguments: the role, the modules to load, the script. A "program" is compiled here, and runs only in
the copies. A "driver" is the judge's own: its top level and any rehearse() run here, and its
main() in the copies.
sandbox/launcher/warm_server.hpp has the protocol. An exception before a case has begun leaves that
case to a fresh process.
"""

FRESH_MAIN = dict(globals(), __doc__=None)

import os  # noqa: E402
import sys  # noqa: E402

STARTED_WITH = set(sys.modules)

import atexit  # noqa: E402
import gc  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, TracebackType
    from typing import Any

# Others may keep a random state, or a process's number, that nothing here knows how to renew.
LIBRARIES = {*sys.stdlib_module_names, "numpy", "scipy", "pandas", "pytest", "sortedcontainers"}
# After this much time, an ordinary ending costs next to nothing.
LONG_RUN_SECONDS = 0.1


def require(condition: object) -> None:
    if not condition:
        raise SystemExit(1)


def top_names(modules: "set[str]") -> "set[str]":
    return {name.partition(".")[0] for name in modules}


def preload(imports: "list[str]") -> None:
    """A name may be that of something in a module. One after a "?" may never be imported."""
    for word in imports:
        name = word.lstrip("?")
        package = name.rpartition(".")[0]
        is_module = not package or hasattr(sys.modules.get(package), "__path__")
        if not is_module or name.partition(".")[0] not in LIBRARIES:
            continue
        before = set(sys.modules)
        try:
            __import__(name)
        except ModuleNotFoundError:
            continue
        # As `importlib.util` does, a submodule would seem to come with its package.
        for new in set(sys.modules) - before if word != name else ():
            package, _, last = new.rpartition(".")
            require(package not in before or package not in imports or last.startswith("_"))


def reach(depth: int) -> int:
    """How many calls deep the caller can go."""
    try:
        return reach(depth + 1)
    except RecursionError:
        return depth


def hide_frames(count: int) -> None:
    """Gives back the part of the recursion limit that the frames of this file take up."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def getrecursionlimit() -> int:
        return get_limit() - count

    def setrecursionlimit(limit: int, /) -> None:
        set_limit(limit)
        set_limit(min(int(limit) + count, 2**31 - 1))

    setrecursionlimit(get_limit())
    vars(sys).update(getrecursionlimit=getrecursionlimit, setrecursionlimit=setrecursionlimit)


def flush() -> None:
    for stream in sys.stderr, sys.stdout:
        try:
            stream.flush()
        except Exception:
            pass


def without_own_frames(trace: "TracebackType | None") -> "TracebackType | None":
    kept = []
    while trace:
        if trace.tb_frame.f_globals is not globals():
            kept.append(trace)
        trace = trace.tb_next
    for earlier in reversed(kept):
        earlier.tb_next, trace = trace, earlier
    return trace


def execute(code: "CodeType", names: "dict[str, Any]") -> "BaseException | None":
    try:
        # Written in this way, the call takes the same part of the recursion limit every time.
        exec(*(code, names))
    except BaseException as error:
        return error.with_traceback(without_own_frames(error.__traceback__))
    return None


class Server:
    def __init__(self, role: str, imports: "list[str]", script: str, full_depth: int) -> None:
        require(sys.implementation.name == "cpython" and not sys.flags.hash_randomization)
        self.is_driver = role == "driver"
        self.imports = imports
        self.script = script
        self.path = os.path.abspath(script)
        self.full_depth = full_depth
        self.source = self.read_script()
        self.code = compile(self.source, self.path, "exec", dont_inherit=True)
        self.has_no_handlers = not any(
            word in self.source for word in (b"finally", b"except", b"with"))
        self.output = sys.stdout, sys.stderr
        self.exit_code: "int | None" = None
        # Handlers run in reverse, so this one comes after the program's and the libraries'.
        atexit.register(self.end_early)
        for name in {"atexit", "gc"} - STARTED_WITH:
            del sys.modules[name]

    def read_script(self) -> bytes:
        file = os.open(self.path, os.O_RDONLY)
        source = os.read(file, os.fstat(file).st_size + 1)
        os.close(file)
        return source

    def load(self, names: "dict[str, Any]") -> None:
        """Leaves the interpreter as a fresh one would be, but for the modules."""
        here, files = os.getcwd(), os.listdir()
        sys.path[0] = os.path.dirname(os.path.realpath(self.path))
        require(all(os.path.isabs(folder) and not (folder + "/").startswith(here + "/")
                    for folder in sys.path[1:]))
        sys.argv[:] = [self.script]
        if self.is_driver:
            names["__name__"] = "driver"
            exec(self.code, names)
            names.get("rehearse", int)()
            names["__name__"] = "__main__"
            self.code = compile("main()", self.path, "exec")
        # A file of one of these names would be imported in place of the module that is loaded.
        own = {os.path.splitext(name)[0] for name in os.listdir(sys.path[0])}
        self.beside_script = top_names(set(sys.modules) - STARTED_WITH) - own
        before = set(sys.modules)
        preload(self.imports)
        self.anywhere = top_names(set(sys.modules)) - top_names(before)
        require(not own & self.anywhere)
        for folder in [folder for folder in sys.path_importer_cache if folder.startswith(here)]:
            del sys.path_importer_cache[folder]
        flush()
        # The streams and the listing itself. Cases would share any other, and its position.
        require(len(os.listdir("/proc/self/fd")) == 4 and os.listdir() == files)

    def suits_case(self) -> bool:
        """Whether the case's files leave the script and what it imports as they were."""
        def modules_in(names: "list[str]") -> "set[str]":
            return {name.partition(".")[0] for name in names
                    if name.endswith((".py", ".pyc", ".so")) or "." not in name}

        if self.beside_script and self.beside_script & modules_in(os.listdir(sys.path[0])):
            return False
        folders = ["."] if self.anywhere else []
        for folder in folders:
            entries = list(os.scandir(folder))
            if self.anywhere & modules_in([entry.name for entry in entries]):
                return False
            folders += [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
        return self.read_script() == self.source

    def await_case(self) -> None:
        """Returns in a process that has the case's arguments and streams."""
        numpy_random = sys.modules.get("numpy.random")
        # The collector would otherwise write to every page, and so make the kernel copy it.
        gc.freeze()
        os.closerange(0, 3)
        os.fsync(0)
        while os.fork() == 0:
            os.close(0)
            os.fsync(0)
        arguments = os.read(0, os.fstat(0).st_size)
        sys.argv += map(os.fsdecode, arguments.split(b"\0")[:-1])
        # Python's own generator is seeded anew by fork.
        if numpy_random:
            numpy_random.seed()
        os.fsync(0 if self.suits_case() else 2)

    def serve(self) -> None:
        self.own_module, sys.modules["__main__"] = sys.modules["__main__"], type(sys)("__main__")
        names = vars(sys.modules["__main__"])
        names.update(FRESH_MAIN, __file__=self.path)
        names["__loader__"] = type(names["__loader__"])("__main__", self.path)
        if "__annotations__" in names:
            names["__annotations__"] = {}
        self.load(names)
        probe: "dict[str, Any]" = {"reach": reach}
        execute(compile("depth = reach(0)", "", "exec"), probe)
        hide_frames(self.full_depth - probe["depth"])
        self.await_case()
        self.end(execute(self.code, names), names)

    def end(self, error: "BaseException | None", names: "dict[str, Any]") -> None:
        """Does what Python does after a script. It then waits for threads and calls the handlers."""
        flush()
        if isinstance(error, SystemExit):
            if error.code is None or (type(error.code) is int and 0 <= error.code < 256):
                self.exit_code = error.code or 0
        if isinstance(error, (SystemExit, KeyboardInterrupt)):
            try:
                raise error
            finally:
                # A cycle through this frame would keep the program's local files open.
                del error
        if error is not None:
            vars(sys).update(last_type=type(error), last_value=error,
                             last_traceback=error.__traceback__)
            sys.excepthook(type(error), error, error.__traceback__)
        names.pop("__file__", None)
        names.pop("__cached__", None)
        self.exit_code = int(error is not None)
        if not {"atexit", "threading"} & sys.modules.keys():
            self.end_early()
        sys.exit(self.exit_code)

    def has_last_words(self, thing: "Any") -> bool:
        """Whether anything could be seen of the finalizer that it has."""
        kind = type(thing)
        if kind.__module__ == "_io":
            return not (thing.closed or kind.__name__ in ("BytesIO", "StringIO")
                        or not thing.writable())
        if kind.__name__ == "generator" and kind.__module__ == "builtins":
            code = thing.gi_code
            is_plain = self.has_no_handlers and code.co_filename == self.path
            return not (thing.gi_frame is None or code.co_name == "<genexpr>" or is_plain)
        return True

    def end_early(self) -> None:
        """Taking the interpreter apart costs more than most cases, and matters only to finalizers."""
        try:
            if (self.exit_code is not None and (sys.stdout, sys.stderr) == self.output
                    and sum(os.times()[:2]) < LONG_RUN_SECONDS):
                things = gc.get_objects()
                kinds = {kind for kind in set(map(type, things)) if hasattr(kind, "__del__")}
                if not (kinds and any(self.has_last_words(thing) for thing in things
                                      if type(thing) in kinds)):
                    for stream in self.output:
                        if not stream.closed:
                            stream.flush()
                    os._exit(self.exit_code)
        except Exception:
            pass
        gc.unfreeze()


Server(sys.argv[1], sys.argv[2:-1], sys.argv[-1], reach(0)).serve()
