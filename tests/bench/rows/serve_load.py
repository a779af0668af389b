"""`judge serve` under load: pages while a class waits, and a whole term's submissions."""
import asyncio
import itertools
import json
import resource
import time
from collections import Counter
from collections.abc import Awaitable, Iterator
from functools import cache
from pathlib import Path

from bench import mazes
from bench.browser import Browser, Page
from bench.rows import serve
from bench.served import Footprint, Server, session
from bench.table import Contest, Row
from bench.timing import Failure, Job, Reading, measure
from bench.workspace import Workspace, write

STUDENTS = 1000
CROWD_SECONDS = 30
PAGES_A_SECOND = 100
MOST_BYTES = 200e6


def allow_many_connections() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


class Crowd:
    """Each student waits for a verdict, and hands in again once it has come."""

    def __init__(self, space: Workspace, browsers: list[Browser]) -> None:
        self.random = space.random("crowd")
        self.browsers = browsers
        self.latest: dict[Browser, str] = {}
        self.judged: list[tuple[Browser, str]] = []
        self.times: list[float] = []

    async def timed(self, request: Awaitable[object], due: float | None = None) -> None:
        began = due or time.perf_counter()
        await request
        self.times.append(time.perf_counter() - began)

    async def hand_in(self, browser: Browser) -> None:
        solution = mazes.SOLUTIONS[self.random.choice(["cpp", "python"])]
        text = mazes.edited(solution, solution.stem)
        if self.random.random() < 0.5:
            text = mazes.mistaken(text)
        self.latest[browser] = await browser.hand_in("maze0", solution.name, text)

    async def keep_waiting(self, browser: Browser) -> None:
        while True:
            await browser.verdict(self.latest[browser])
            self.judged.append((browser, self.latest[browser]))
            await self.timed(self.hand_in(browser))

    def some_page(self) -> Awaitable[Page]:
        browser = self.random.choice(self.browsers)
        pages = [(browser, path)
                 for path in ("/", "/history", "/problems/maze0", self.latest[browser])]
        browser, path = self.random.choice(pages + self.judged[-1:])
        return browser.get(path)

    async def browse(self) -> None:
        """A page is timed from when it was due, so a slow one does not hold the others back."""
        began = time.perf_counter()
        requests = []
        for number in range(CROWD_SECONDS * PAGES_A_SECOND):
            due = began + number / PAGES_A_SECOND
            await asyncio.sleep(due - time.perf_counter())
            requests.append(asyncio.create_task(self.timed(self.some_page(), due)))
        await asyncio.gather(*requests)


async def watch_class(teacher: Browser) -> None:
    page = await teacher.get("/class/maze0")
    while True:
        await asyncio.sleep(1)
        page = await teacher.news("/class/maze0", page)


def crowd(space: Workspace) -> Contest:
    async def visit() -> Reading:
        allow_many_connections()
        with Server(space, serve.course(space, 10), space.scaled(STUDENTS)) as server:
            students = Crowd(space, await server.whole_class())
            teacher = await server.signed_in("teacher")
            for browser in students.browsers:
                await students.hand_in(browser)
            tasks = [asyncio.create_task(work) for work in
                     (watch_class(teacher), *map(students.keep_waiting, students.browsers))]
            # By then each has opened the page on which it waits.
            await asyncio.sleep(2)
            students.times.clear()
            tasks.append(asyncio.create_task(students.browse()))
            ended, rest = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            footprint = server.footprint()
            for task in rest:
                task.cancel()
            await asyncio.gather(*rest, return_exceptions=True)
            await asyncio.gather(*ended)
            if not students.judged or set(server.verdicts()) - {"AC", "WA", None}:
                raise Failure(f"the verdicts are {server.verdicts()}")
        times = sorted(students.times)
        return Reading(times[len(times) * 99 // 100], footprint.peak,
                       f"of {len(times)} requests the median took "
                       f"{times[len(times) // 2] * 1000:.1f} ms and the slowest "
                       f"{times[-1] * 1000:.0f} ms; {len(students.judged)} were judged; "
                       f"at the end {footprint}")

    return Contest(session(space, visit))


# The problem, the file, its text with a place for a number, and the verdict.
RIGHT = ("double", "main.py", "print(2 * int(input()))  # %d\n", "AC")
CALLED = ("lab", "lab.py", "def square(n):  # %d\n    return n * n\n", "AC")
TERM = [RIGHT, CALLED] * 7 + [
    ("double", "main.py", "print(-%d)\n", "WA"),
    ("double", "main.py", "raise ValueError(%d)\n", "RTE"),
    ("double", "main.c", "int main(void) { return !%d; }\n", "WA"),
    ("double", "main.c", "int main(void) { return unknown%d; }\n", "CE"),
    ("lab", "lab.py", "def square(n):\n    return -%d\n", "WA"),
    ("lab", "lab.py", "def square(n):\n    return %d // 0\n", "RTE"),
]


@cache
def cheap_course(space: Workspace) -> Path:
    folder = space.folder()
    write(folder / "double/problem.yaml",
          "problem_format_version: 2025-09\nname: Double\nlimits: {time_limit: 2}\n")
    write(folder / "double/statement/problem.en.md", "Given $n$, print $2n$.\n")
    write(folder / "double/submissions/accepted/main.py", RIGHT[2] % 0)
    for number, case in enumerate(["sample/1", "secret/2"], 1):
        write(folder / f"double/data/{case}.in", f"{number}\n")
        write(folder / f"double/data/{case}.ans", f"{2 * number}\n")
    write(folder / "lab/solution/lab.py", CALLED[2] % 0)
    write(folder / "lab/assignment.yaml", json.dumps(
        {"tests": [{"call": "square(3)", "visible": True}, {"call": "square(4)"}]}))
    return folder


def require_no_growth(early: Footprint, late: Footprint) -> None:
    """The margins are for what comes and goes with each submission."""
    if (late.peak > MOST_BYTES or late.resident > early.resident * 1.1 + 2e6
            or late.descriptors > early.descriptors + 50 or late.threads > early.threads + 2
            or late.temporary_files > early.temporary_files + 10
            or late.descendants > early.descendants + 20):
        raise Failure(f"it grew from {early} to {late}, with a peak of {late.peak / 1e6:.0f} MB")


@cache
def whole_term(space: Workspace) -> tuple[Job, Path]:
    """The job, and where it leaves the server's data."""
    home = space.folder()

    async def visit() -> Reading:
        allow_many_connections()
        expected: Counter[str] = Counter()

        async def work(turns: Iterator[tuple[int, Browser]]) -> None:
            for number, browser in turns:
                problem, name, text, verdict = TERM[number % len(TERM)]
                expected[verdict] += 1
                await browser.verdict(await browser.hand_in(problem, name, text % (number + 1)))
                browser.close()

        with Server(space, cheap_course(space), space.scaled(STUDENTS), home) as server:
            browsers = await server.whole_class()
            # Each hands in 20, which is as many as one may in a minute.
            turns = enumerate(browsers * 20)
            began = time.perf_counter()
            footprints = []
            for part in itertools.islice(turns, 2 * len(browsers)), turns:
                await asyncio.gather(*(work(part) for _ in range(4 * space.jobs)))
                seconds = time.perf_counter() - began
                await asyncio.sleep(0.5)
                footprints.append(server.footprint())
            server.require(expected)
        early, late = footprints
        require_no_growth(early, late)
        return Reading(seconds, late.peak, f"after a tenth {early}; at the end {late}")

    job = session(space, visit)
    job.most_runs = 1
    return job, home


def ready_after_term(space: Workspace) -> Contest:
    term, home = whole_term(space)
    measure([term])
    job = serve.start(space, cheap_course(space), space.scaled(STUDENTS), home)
    job.failure = term.failure
    return Contest(job)


ROWS = [
    Row("serve-crowd", "the 99th percentile of pages while 1,000 students wait for verdicts", crowd,
        within=0.1),
    Row("serve-term", "20,000 small submissions; it fails if the server grows or passes 200 MB",
        lambda space: Contest(whole_term(space)[0])),
    Row("serve-term-ready", "a start with those 20,000 stored", ready_after_term, within=1),
]
