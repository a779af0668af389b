"""What all rows share: the options, a temporary folder and the programs built in it."""
import random
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIRE = ROOT / "problems/fire"
PROGRAMS = ROOT / "tests/bench/programs"


@dataclass(frozen=True)
class Workspace:
    root: Path
    build: Path
    seed: int
    scale: float
    jobs: int
    baseline: Path | None
    contest: Path | None

    def scaled(self, usual: int) -> int:
        return max(1, round(usual * self.scale))

    def random(self, purpose: str) -> random.Random:
        """The same sequence whichever other rows are run."""
        return random.Random(f"{self.seed} {purpose}")

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.root))

    @cache
    def compile(self, source: Path, *flags: str) -> Path:
        program = self.folder() / source.stem
        subprocess.run(["g++", "-O2", "-w", *flags, source, "-o", program], check=True)
        return program


def write(file: Path, text: str) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file
