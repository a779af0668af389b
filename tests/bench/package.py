"""One set of cases and programs, laid out as each tool wants it."""
import os
import shutil
import uuid
from dataclasses import dataclass, field
from pathlib import Path

from bench.workspace import Workspace, write


def metadata() -> str:
    return f"name: Bench\nuuid: {uuid.uuid4()}\nlicense: public domain\n"


@dataclass
class Workload:
    # Inputs; each has its answer beside it, ending in .ans.
    cases: list[Path]
    submissions: list[Path]
    validator_flags: list[str] = field(default_factory=list)
    interactor: Path | None = None
    output_mib: int = 8
    time_limit: int = 10


def add_cases(workload: Workload, folder: Path, answer_suffix: str) -> None:
    folder.mkdir(parents=True)
    for case in workload.cases:
        os.link(case, folder / case.name)
        os.link(case.with_suffix(".ans"), folder / (case.stem + answer_suffix))


def add_program(source: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, folder)


def write_generators(problem: Path, commands: list[str], salt: int) -> None:
    """One secret case for each command, answered by submissions/accepted/solution.cpp."""
    rules = "".join(f"      - case: {command}\n" for command in commands)
    write(problem / "generators/generators.yaml",
          f"solution: /submissions/accepted/solution.cpp\nrandom_salt: '{salt}'\n"
          f"data:\n  secret:\n    data:\n{rules}")


def skeleton(space: Workspace, workload: Workload) -> Path:
    root = space.folder() / "bench"
    add_cases(workload, root / "data/secret", ".ans")
    write(root / "input_validators/any.cpp", "int main() { return 42; }\n")
    for submission in workload.submissions:
        add_program(submission, root / "submissions/accepted")
    return root


def current_package(space: Workspace, workload: Workload) -> Path:
    root = skeleton(space, workload)
    kind = "interactive" if workload.interactor else "pass-fail"
    write(root / "problem.yaml",
          f"problem_format_version: 2025-09\ntype: {kind}\n{metadata()}"
          f"limits: {{time_limit: {workload.time_limit}, output: {workload.output_mib}}}\n")
    write(root / "statement/problem.en.tex", "\\problemname{Bench}\n")
    if workload.validator_flags:
        write(root / "data/secret/test_group.yaml",
              f"output_validator_args: {workload.validator_flags}\n")
    if workload.interactor:
        add_program(workload.interactor, root / "output_validator")
    return root


def legacy_package(space: Workspace, workload: Workload) -> Path:
    root = skeleton(space, workload)
    validation = "custom interactive" if workload.interactor else "default"
    write(root / "problem.yaml",
          f"{metadata()}validation: {validation}\nlimits: {{output: {workload.output_mib}}}\n"
          f"validator_flags: '{' '.join(workload.validator_flags)}'\n")
    write(root / "problem_statement/problem.en.tex", "\\problemname{Bench}\n")
    if workload.interactor:
        add_program(workload.interactor, root / "output_validators")
    return root


def plain_folder(space: Workspace, workload: Workload) -> Path:
    folder = space.folder() / "test"
    add_cases(workload, folder, ".out")
    return folder
