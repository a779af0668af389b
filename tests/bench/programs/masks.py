"""Fire! with numpy: each minute, the fire and Jo spread as whole masks."""
import sys

import numpy
from numpy.typing import NDArray

Mask = NDArray[numpy.bool_]


def spread(mask: Mask) -> Mask:
    wider = mask.copy()
    wider[1:] |= mask[:-1]
    wider[:-1] |= mask[1:]
    wider[:, 1:] |= mask[:, :-1]
    wider[:, :-1] |= mask[:, 1:]
    return wider


def escape(rows: list[str]) -> str:
    cells = numpy.array([list(row) for row in rows])
    fire, jo, free = cells == "F", cells == "J", cells == "."
    minutes = 1
    while jo.any():
        if jo.sum() > jo[1:-1, 1:-1].sum():
            return str(minutes)
        fire = spread(fire) & free
        free &= ~fire
        jo = spread(jo) & free
        free &= ~jo
        minutes += 1
    return "IMPOSSIBLE"


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    for _ in range(int(next(tokens))):
        count = int(next(tokens))
        next(tokens)  # The rows themselves tell their width.
        print(escape([next(tokens) for _ in range(count)]))


main()
