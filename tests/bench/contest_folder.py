"""A contest to serve, programs whose verdicts are known, and its standings worked out plainly."""
import json
import shutil
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from functools import cache
from pathlib import Path

from bench import mazes
from bench.rows import serve
from bench.workspace import Workspace, write

DURATION = timedelta(hours=5)
FREEZE = timedelta(hours=1)
PENALTY = 20


@dataclass(frozen=True)
class Program:
    problem: str
    name: str
    text: str
    # AC, CE, or "rejected" for any verdict that costs a penalty.
    outcome: str


@dataclass
class Attempt:
    team: str
    program: Program
    since_start: timedelta


def problems_of(folder: Path) -> list[Path]:
    return sorted(file.parent for file in folder.glob("*/problem.yaml"))


@cache
def own_problems(space: Workspace, count: int) -> Path:
    folder = space.folder()
    for number in range(count):
        problem = serve.mazes_problem(space, 10, mazes.SOLUTIONS["python"])
        shutil.copy(mazes.SOLUTIONS["cpp"], problem / "submissions/accepted")
        problem.rename(folder / f"maze{number:02}")
    return folder


def contest_with(space: Workspace, problems: Path, teams: int, gone: timedelta) -> Path:
    """A copy of the problems, with accounts team0 and so on, and jury. Passwords are the logins."""
    folder = space.folder() / "contest"
    shutil.copytree(problems, folder, ignore=shutil.ignore_patterns(".git", ".judge"))
    start = (datetime.now(timezone.utc) - gone).isoformat(timespec="seconds")
    write(folder / "contest.yaml", json.dumps(
        {"id": "bench", "name": "Bench", "start_time": start, "duration": str(DURATION),
         "scoreboard_freeze_duration": str(FREEZE), "penalty_time": PENALTY}))
    kinds = {f"team{number}": "team" for number in range(teams)} | {"jury": "admin"}
    write(folder / "accounts.yaml", json.dumps(
        [{"id": login, "username": login, "password": login, "type": kind}
         for login, kind in kinds.items()]))
    return folder


def jurys_programs(problem: Path, *kinds: str) -> list[Program]:
    return [Program(problem.name, file.name, file.read_text(errors="replace"),
                    "AC" if kind == "accepted" else "rejected")
            for kind in kinds for file in sorted(problem.glob(f"submissions/{kind}/*"))
            if file.suffix in (".c", ".cpp", ".java", ".py") and file.is_file()]


def hopeless_programs(problem: Path) -> list[Program]:
    return [Program(problem.name, "main.py", "print('no answer has this word')\n", "rejected"),
            Program(problem.name, "main.py", "raise ValueError\n", "rejected"),
            Program(problem.name, "main.c", "int main(void) { return unknown; }\n", "CE")]


def plain_standings(teams: list[str], attempts: list[Attempt]) -> dict[str, tuple[int, int, int]]:
    """Each team's rank, problems solved and penalty."""
    merits = {}
    for team in teams:
        solved: dict[str, int] = {}
        rejections: list[str] = []
        for attempt in sorted((one for one in attempts if one.team == team),
                              key=lambda one: one.since_start):
            problem = attempt.program.problem
            if problem not in solved and attempt.program.outcome == "AC":
                solved[problem] = attempt.since_start // timedelta(minutes=1)
            elif problem not in solved and attempt.program.outcome == "rejected":
                rejections.append(problem)
        penalty = sum(minute + PENALTY * rejections.count(name) for name, minute in solved.items())
        merits[team] = (-len(solved), penalty, max(solved.values(), default=0))
    return {team: (1 + sum(other < merit for other in merits.values()), -merit[0], merit[1])
            for team, merit in merits.items()}
