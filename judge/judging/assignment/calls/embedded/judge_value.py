"""Writes a Python value in the form that value.hpp describes.

A value is read through the methods of its built-in type, which a subclass cannot change.
"""

from __future__ import annotations

import sys

from judge_import import Loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable

MOST_NODES = 250_000
MOST_DEPTH = 150
MOST_TEXT = 8 << 20


def node(kind: str, text: str = "", inside: str = "") -> str:
    size = len(text) if text.isascii() else len(as_bytes(text))
    return f"{kind}{size}:{text}{inside};"


def as_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def is_a(kind: type, module: str, *names: str) -> bool:
    """No module is imported to find out: a value of its types would have brought it in."""
    bases = [getattr(sys.modules.get(module), name, None) for name in names]
    return any(isinstance(base, type) and issubclass(kind, base) for base in bases)


def is_submitted(kind: type) -> bool:
    return isinstance(getattr(sys.modules.get(kind.__module__), "__loader__", None), Loader)


class Writer:
    def __init__(self) -> None:
        self.nodes = 0
        self.text = 0
        self.outer: list[int] = []

    def write(self, value: Any) -> str:
        self.nodes += 1
        kind = type(value)
        if kind is int and -1 << 64 < value < 1 << 64:
            digits = str(value)
            return f"i{len(digits)}:{digits};"
        if value is None:
            return node("n")
        if kind is bool:
            return node("b", "1" if value else "0")
        if kind not in (str, float) and is_a(kind, "enum", "Enum"):
            return node("k", f"{kind.__name__}.{value.name}")
        if issubclass(kind, int):
            return self.leaf("i", int.__repr__(value))
        if issubclass(kind, float):
            return node("r", float.__repr__(value))
        if issubclass(kind, str):
            return self.leaf("s", str.__str__(value))
        if issubclass(kind, (bytes, bytearray, memoryview)):
            return self.leaf("y", str(memoryview(value).tobytes(), "latin-1"))
        if id(value) in self.outer:
            return node("^", str(len(self.outer) - self.outer.index(id(value))))
        if len(self.outer) >= MOST_DEPTH or self.nodes > MOST_NODES:
            return node("!")
        self.outer.append(id(value))
        try:
            return self.compound(value, kind)
        finally:
            self.outer.pop()

    def leaf(self, kind: str, text: str) -> str:
        self.text += len(text)
        return node(kind, text) if self.text <= MOST_TEXT else node("!")

    def each(self, kind: str, name: str, items: Iterable[Any], are_pairs: bool = False) -> str:
        written = []
        for item in items:
            if self.nodes > MOST_NODES:
                return node("!")
            if are_pairs:
                written.append(node("p", "", self.write(item[0]) + self.write(item[1])))
            else:
                written.append(self.write(item))
        return node(kind, name, "".join(written))

    def compound(self, value: Any, kind: type) -> str:
        base: Any
        for base, letter in (list, "l"), (tuple, "l"), (set, "e"), (frozenset, "e"):
            if issubclass(kind, base):
                return self.each(letter, base.__name__, base.__iter__(value))
        if issubclass(kind, dict):
            return self.each("m", "", dict.items(value), are_pairs=True)
        if is_a(kind, "numpy", "float16", "float32"):
            return node("f", str(value))
        if is_a(kind, "numpy", "ndarray", "generic"):
            if value.dtype.name in ("float16", "float32") and value.ndim:
                return self.each("l", "", value.__array__())
            return self.write(value.tolist()) if value.size <= MOST_NODES else node("!")
        if is_a(kind, "decimal", "Decimal") or is_a(kind, "fractions", "Fraction"):
            return self.exact_number(value)
        if is_a(kind, "pandas", "Series", "DataFrame"):
            return self.write(value.to_dict())
        if issubclass(kind, complex):
            parts = [("real", value.real), ("imag", value.imag)]
            return self.each("o", "complex", parts, are_pairs=True)
        if is_a(kind, "_collections_abc", "Mapping"):
            return self.each("m", "", value.items(), are_pairs=True)
        if is_a(kind, "_collections_abc", "MappingView"):
            return self.each("a", "", value)
        if is_a(kind, "_collections_abc", "Set"):
            return self.each("e", "", value)
        if is_a(kind, "_collections_abc", "Sequence", "Iterator") or is_a(kind, "array", "array"):
            return self.each("l", "", value)
        if issubclass(kind, type):
            return node("o", "type", node("s", value.__name__))
        if kind.__module__ == "builtins" and not issubclass(kind, BaseException):
            return node("u", kind.__name__)
        return self.instance(value, kind)

    def exact_number(self, value: Any) -> str:
        try:
            if value == int(value):
                return self.leaf("i", str(int(value)))
            return node("x", repr(float(value)), node("s", str(value)))
        except (OverflowError, ValueError):
            return node("r", str(value))

    def instance(self, value: Any, kind: Any) -> str:
        """What any user of the object can see. A part that fails is left out."""
        stored = dict(getattr(value, "__dict__", ()))
        properties = []
        for base in kind.__mro__:
            for name, member in vars(base).items():
                if type(member).__name__ == "member_descriptor" and hasattr(value, name):
                    stored[name] = getattr(value, name)
                elif isinstance(member, property) and is_submitted(base):
                    properties.append(name)
        shown = [name for name in dict.fromkeys([*stored, *properties]) if name[:1] != "_"]
        parts = []
        for name in shown:
            try:
                part = getattr(value, name)
                # A property such as `inverse` would lead on without end.
                if type(part) is not kind or any(part is each for each in stored.values()):
                    parts.append(node("p", "", self.write(name) + self.write(part)))
            except Exception:
                pass
        if any(name not in shown and name.split("__")[-1].lstrip("_") not in shown
               for name in stored):
            parts.append(node("u"))
        for method in "__repr__", "__str__", "__iter__":
            own = getattr(kind, method, None)
            try:
                if own and own is not getattr(object, method, None):
                    is_text = method != "__iter__"
                    parts.append(self.write(own(value)) if is_text else self.each("l", "", value))
            except Exception:
                pass
        return node("o", kind.__name__, "".join(parts))


def written(value: Any) -> str:
    """Raises whatever a generator in it raises."""
    getattr(sys, "set_int_max_str_digits", bool)(0)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
    return Writer().write(value)
