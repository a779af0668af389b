"""Starts a script with warm_server.py built into it.

Arguments: the role, the modules to load, the script. Python itself then runs the script, with no
frame of ours beneath it, and ends it in the usual way. A "program" meets the server before its
first statement. A "driver" is the judge's own, and meets it before its last, which calls main().
"""
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    import os
    from typing import Any
else:
    # The modules that add to these would double the time that this takes.
    import _ast as ast
    import posix as os

# Each string stands for a constant that source cannot hold. No name is used after the script has
# begun, since it could give any a new meaning.
ADDITIONS = r'''
# Under this name, an import warns as it would in the script.
exec("\0warm server\0", {"__name__": "__main__", "__builtins__": vars(__builtins__).copy(),
                  "SETTING": "\0warm setting\0", "ENDINGS": "\0warm endings\0"})
try: pass
finally: "\0warm endings\0".pop()()
'''


def parse(source: "str | bytes", name: str) -> "Any":
    return compile(source, name, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)


def must_stay_first(statement: "ast.stmt", index: int) -> bool:
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return index == 0 and isinstance(statement, ast.Expr) and type(statement.value) is ast.Constant


def leading_imports(statements: "list[ast.stmt]") -> "list[str]":
    names = []
    for statement in statements:
        if isinstance(statement, ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            names.append(statement.module)
            names += [f"{statement.module}.{alias.name}" for alias in statement.names]
        else:
            break
    return names


def sets_in(code: "Any") -> "list[object]":
    """The order of the members of each of its constant sets, which marshal may not keep."""
    return [tuple(each) if type(each) is frozenset else sets_in(each) for each in code.co_consts
            if type(each) in (frozenset, type(code))]


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def main() -> None:
    role, *imports, script = sys.argv[1:]
    path = script if script.startswith("/") else f"{os.getcwd()}/{script}"
    source = read(path)
    tree = parse(source, path)
    serve, guard = parse(ADDITIONS, "").body
    leading = []
    if role == "driver":
        tree.body.insert(-1, serve)
    else:
        count = 0
        while count < len(tree.body) and must_stay_first(tree.body[count], count):
            count += 1
        leading = leading_imports(tree.body[count:])
        guard.body += tree.body[count:]
        tree.body[count:] = serve, guard
    code = compile(tree, path, "exec", dont_inherit=True)
    if sets_in(marshal.loads(marshal.dumps(code))) != sets_in(code):
        return

    # This file is given after one option of its own.
    command = sys.orig_argv[:-len(sys.argv) - 1]
    server = read(sys.argv[0].replace("warm_start.pyc", "warm_server.pyc"))
    header, compiled = server[:16], path[:path.rfind("/")] + "/.warm.pyc"
    values: "dict[object, object]" = {
        "\0warm server\0": marshal.loads(server[16:]), "\0warm endings\0": [],
        "\0warm setting\0": (command, script, path, compiled, source, role, leading, imports)}
    constants = (values.get(each, each) if type(each) is str else each for each in code.co_consts)
    with open(compiled, "wb") as file:
        file.write(header + marshal.dumps(code.replace(co_consts=tuple(constants))))
    os.execv(command[0], [*command, compiled])


if sys.implementation.name == "cpython" and not sys.flags.hash_randomization:
    main()
