"""A contest under `judge serve`: a whole one with its mishaps, and a large one's scoreboard."""
import asyncio
import base64
import json
import statistics
import time
from contextlib import closing
from datetime import timedelta
from functools import cache, partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from bench.browser import Browser
from bench.contest_folder import (DURATION, FREEZE, Attempt, Program, contest_with,
                                  hopeless_programs, jurys_programs, own_problems, plain_standings,
                                  problems_of)
from bench.rows.serve_load import allow_many_connections
from bench.served import Server, session
from bench.table import Contest, Row
from bench.timing import Failure, Job, Reading, measure
from bench.workspace import Workspace

API = "/api/contests/bench"
KILLS = 10


def api(server: Server, path: str, login: str = "") -> Any:
    """Long lists come in chunks, which Browser does not read."""
    secret = base64.b64encode(f"{login}:{login}".encode()).decode()
    headers = {"Authorization": f"Basic {secret}"} if login else {}
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("GET", f"{API}/{path}", headers=headers)
        response = connection.getresponse()
        if response.status != 200:
            raise Failure(f"{path} was answered with {response.status}")
        return json.load(response)


async def until_judged(server: Server, most_waiting: int = 0) -> None:
    while server.queue_length() > most_waiting:
        await asyncio.sleep(0.05)


def length_of(text: str) -> timedelta:
    hours, minutes, seconds = map(float, text.split(":"))
    return timedelta(hours=hours, minutes=minutes, seconds=seconds)


class Simulation:
    """One problem starts with a wrong answer file, which the jury mends halfway."""

    def __init__(self, space: Workspace) -> None:
        self.random = space.random("contest")
        self.teams = [f"team{number}" for number in range(space.scaled(300))]
        self.count = space.scaled(5000)
        self.folder = contest_with(space, space.contest or own_problems(space, 8), len(self.teams),
                                   DURATION - FREEZE - timedelta(seconds=self.count / 200))
        problems = problems_of(self.folder)
        self.programs = [
            (weight, programs) for problem in problems for weight, programs in (
                (30, jurys_programs(problem, "accepted")), (60, hopeless_programs(problem)),
                (10, jurys_programs(problem, "wrong_answer", "run_time_error")),
                (1, jurys_programs(problem, "time_limit_exceeded"))) if programs]
        self.faulty = next(problem for problem in problems
                           if not list(problem.glob("output_validator*/*")))
        self.answer = min((self.faulty / "data/secret").rglob("*.ans"))
        self.sent: dict[str, tuple[str, Program]] = {}

    def set_fault(self, is_faulty: bool) -> None:
        """With its own solutions in place, the server would see the fault and give no verdict."""
        for path in self.answer, self.faulty / "submissions":
            aside = self.folder.parent / path.name
            (path.rename(aside) if is_faulty else aside.replace(path))
        if is_faulty:
            self.answer.write_text("a wrong answer\n")

    async def submit(self, browser: Browser, team: str, number: int) -> None:
        """If the server dies meanwhile, the same form is sent again."""
        weights, lists = zip(*self.programs)
        program = self.random.choice(self.random.choices(lists, weights)[0])
        while True:
            try:
                page = await browser.post(f"/problems/{program.problem}/submit", name=program.name,
                                          source=program.text, form=str(number))
                break
            except Failure as failure:
                if "no answer" not in str(failure) and " 429 " not in str(failure):
                    raise
                await asyncio.sleep(0.5)
        browser.close()
        self.sent[page.header("location").rsplit("/")[-1]] = team, program

    def require_standings(self, server: Server, attempts: list[Attempt]) -> None:
        shown = {row["team_id"]: (row["rank"], row["score"]["num_solved"],
                                  row["score"]["total_time"])
                 for row in api(server, "scoreboard")["rows"]}
        if differences := set(shown.items()) ^ set(plain_standings(self.teams, attempts).items()):
            raise Failure(f"the standings differ: {sorted(differences)[:10]}")

    async def hold(self, server: Server) -> str:
        browsers = {login: await server.signed_in(login) for login in self.teams}
        jury = await server.signed_in("jury", "/jury")
        rejudge_at, apply_at = self.count * 5 // 10, self.count * 7 // 10
        kills = {rejudge_at + 1, *self.random.sample(range(self.count), KILLS - 1)}
        sending = []
        for number in range(self.count):
            team = self.random.choice(self.teams)
            sending.append(asyncio.create_task(self.submit(browsers[team], team, number)))
            await asyncio.sleep(0.002)
            if number in kills:
                server.kill_and_start()
            await until_judged(server, 40)
            if number == rejudge_at:
                self.set_fault(False)
                await jury.post("/jury/rejudge", problem=self.faulty.name)
            if number == apply_at:
                await until_judged(server)
                await jury.submit_form("/jury/rejudge", "/jury/rejudge/apply")
        await asyncio.gather(*sending)
        await until_judged(server)
        await jury.submit_form("/jury", "/jury/end", minutes="-600")

        listed = api(server, "submissions", "jury")
        if len(self.sent) != self.count or {one["id"] for one in listed} != set(self.sent):
            raise Failure(f"of {self.count} submissions, {len(listed)} are listed")
        attempts = [Attempt(*self.sent[one["id"]], length_of(one["contest_time"]))
                    for one in listed]
        unfrozen = [one for one in attempts if one.since_start < DURATION - FREEZE]
        self.require_standings(server, unfrozen)
        if len(unfrozen) < len(attempts):
            await jury.submit_form("/jury", "/jury/thaw")
        await jury.submit_form("/jury", "/jury/finalize")
        server.kill_and_start()
        self.require_standings(server, attempts)
        return (f"{len(attempts) - len(unfrozen)} submissions were frozen; the verdicts are "
                f"{dict(server.verdicts())}")


def simulation(space: Workspace) -> Contest:
    async def visit() -> Reading:
        allow_many_connections()
        contest = Simulation(space)
        contest.set_fault(True)
        with Server(space, contest.folder) as server:
            began = time.perf_counter()
            remark = await contest.hold(server)
            return Reading(time.perf_counter() - began, server.footprint().peak, remark)

    job = session(space, visit)
    job.most_runs = 1
    return Contest(job)


@cache
def large_contest(space: Workspace) -> tuple[Job, Path, Path]:
    """The job that fills it, its folder, and where it leaves the server's data."""
    teams = space.scaled(1000)
    folder = contest_with(space, own_problems(space, 13), teams, timedelta(hours=2))
    home = space.folder()

    async def visit() -> Reading:
        random = space.random("large contest")
        programs = [program for problem in problems_of(folder)
                    for program in jurys_programs(problem, "accepted")[:1] * 2
                    + hopeless_programs(problem)]
        with Server(space, folder, home=home) as server:
            began = time.perf_counter()
            for team in range(teams):
                browser = await server.signed_in(f"team{team}")
                for program in random.choices(programs, k=15):
                    await browser.hand_in(program.problem, program.name, program.text)
                browser.close()
            await until_judged(server)
            return Reading(time.perf_counter() - began, server.footprint().peak,
                           f"the verdicts are {dict(server.verdicts())}")

    job = session(space, visit)
    job.most_runs = 1
    measure([job])
    return job, folder, home


def scoreboard(path: str, space: Workspace) -> Contest:
    """Each request follows a new submission, so that nothing can be served as it was."""
    filling, folder, home = large_contest(space)

    async def visit() -> Reading:
        times = []
        with Server(space, folder, home=home) as server:
            program = hopeless_programs(problems_of(folder)[0])[0]
            for team in range(min(space.scaled(1000), 50)):
                browser = await server.signed_in(f"team{team}")
                await browser.hand_in(program.problem, program.name, program.text)
                began = time.perf_counter()
                page = await browser.get(path)
                times.append(time.perf_counter() - began)
            return Reading(statistics.median(times), server.footprint().peak,
                           f"the slowest took {max(times) * 1000:.0f} ms; "
                           f"it has {len(page.body) / 1000:.0f} kB")

    job = session(space, visit)
    job.failure = filling.failure
    return Contest(job)


def ready(space: Workspace) -> Contest:
    filling, folder, home = large_contest(space)

    async def visit() -> Reading:
        began = time.perf_counter()
        with Server(space, folder, home=home) as server:
            await server.signed_in("team0")
            return Reading(time.perf_counter() - began, server.footprint().peak)

    job = session(space, visit)
    job.failure = filling.failure
    return Contest(job)


ROWS = [
    Row("contest-whole", "300 teams send 5,000 programs, with kills and a rejudge; it fails unless "
        "the standings are right", simulation),
    Row("contest-scoreboard", "the page for 1,000 teams, 13 problems and 15,000 submissions",
        partial(scoreboard, "/scoreboard"), within=0.05),
    Row("contest-scoreboard-api", "the same from the API", partial(scoreboard, API + "/scoreboard"),
        within=0.05),
    Row("contest-ready", "a start with that contest stored, to a team's first page", ready,
        within=1),
]
