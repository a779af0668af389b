"""Seeded inputs for Fire!, and solutions to judge on them."""
import itertools
import subprocess
from functools import cache
from pathlib import Path

from bench.workspace import FIRE, ROOT, Workspace

SOLUTIONS = {
    "cpp": ROOT / "examples/fire/bfs.cpp",
    "java": FIRE / "submissions/accepted/OneQueue.java",
    "python": FIRE / "submissions/accepted/fronts.py",
}
EDITS = itertools.count()
TINY = "open rows=3..8 columns=3..8 walls=0..30 fires=0..2"
SMALL = "open mazes=5 rows=10..30 columns=10..30 walls=0..30 fires=0..3"
LARGE = "open walls=0..30 fires=1..3"


def write_case(space: Workspace, file: Path, family: str, seed: int) -> Path:
    """`family` is the maze generator's arguments, without the seed."""
    layout, *settings = family.split()
    generator = space.compile(FIRE / "generators/maze/main.cpp", "-static")
    with file.open("w") as text:
        subprocess.run([generator, layout, str(seed), *settings], stdout=text, check=True)
    with file.open() as text, file.with_suffix(".ans").open("w") as answer:
        subprocess.run([space.build / "bin/fire-reference"], stdin=text, stdout=answer, check=True)
    return file


@cache
def cases(space: Workspace, family: str, count: int) -> list[Path]:
    folder = space.folder()
    random = space.random(family)
    prefix = "large" if family == LARGE else "case"
    return [write_case(space, folder / f"{prefix}{index:06}.in", family, random.getrandbits(31))
            for index in range(count)]


def edited(solution: Path, name: str) -> str:
    """Its text for a file called `name`, with a new change that reaches the compiled program."""
    number = next(EDITS)
    addition = {
        ".cpp": f"int edit = {number};\n",
        ".java": f"class Edit{number} {{}}\n",
        ".py": f"EDIT = {number}\n",
    }[solution.suffix]
    return solution.read_text().replace(f"class {solution.stem}", f"class {name}") + addition


def mistaken(text: str) -> str:
    """A solution's text, changed to give a wrong answer wherever there is no way out."""
    return text.replace("IMPOSSIBLE", "0")
