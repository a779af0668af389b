"""A running `judge serve`, and what it holds of the machine."""
import asyncio
import csv
import json
import os
import sqlite3
import subprocess
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench import tools
from bench.browser import Browser, group
from bench.timing import Failure, Job, Reading
from bench.workspace import Workspace, write


@dataclass
class Footprint:
    resident: int
    peak: int
    descriptors: int
    threads: int
    temporary_files: int
    # Launchers, warm runtimes and whatever they run, with shared pages counted once.
    descendants: int
    their_memory: int

    def __str__(self) -> str:
        return (f"{self.resident / 1e6:.0f} MB, {self.descriptors} descriptors, "
                f"{self.threads} threads, {self.temporary_files} temporary files, and "
                f"{self.descendants} processes with {self.their_memory / 1e6:.0f} MB")


def proc_file(process: int, name: str) -> str:
    """Empty if the process has ended."""
    with suppress(OSError):
        return Path(f"/proc/{process}/{name}").read_text()
    return ""


def bytes_in(text: str, field: str) -> int:
    return int(group(rf"\n{field}:\s*(\d+) kB", text) or 0) * 1024


def descendants_of(process: int) -> list[int]:
    parents = {int(name): group(r"PPid:\s*(\d+)", proc_file(int(name), "status"))
               for name in os.listdir("/proc") if name.isdigit()}
    found = [process]
    for member in found:
        found += [child for child, parent in parents.items() if parent == str(member)]
    return found[1:]


class Server:
    """With no students it serves a learner, or a contest. Its data outlasts it, in `home`."""

    def __init__(self, space: Workspace, folder: Path, students: int = 0,
                 home: Path | None = None, cold: bool = False) -> None:
        self.home = home or space.folder()
        self.logins = [f"student{number}" for number in range(students)]
        rows = "".join(f"{number},{login},Student {number}\n"
                       for number, login in enumerate(self.logins))
        roster = write(self.home / "roster.csv", "id,login,name\n" + rows)
        self.start = tools.judge(space, "serve", folder, "--json", "--data", self.home / "data",
                                 *(["--roster", str(roster)] if students else []), cold=cold)
        self.temporary = space.folder()
        self.browsers: list[Browser] = []
        self.port = 0

    def __enter__(self) -> "Server":
        environment = os.environ | self.start.environment | {"TMPDIR": str(self.temporary)}
        self.process = subprocess.Popen([*self.start.command, f"--port={self.port}"],
                                        env=environment, stdin=subprocess.DEVNULL,
                                        stdout=subprocess.PIPE)
        assert self.process.stdout
        with self.process.stdout as output:
            line = output.readline()
        if not line:
            raise Failure(f"the server ended with code {self.process.wait()}")
        self.announcement = json.loads(line)
        self.port = self.announcement["port"]
        self.passwords = {}
        if self.logins:
            with (self.home / "data/first-passwords.csv").open(encoding="utf-8-sig") as file:
                self.passwords = {row["login"]: row["password"] for row in csv.DictReader(file)}
        return self

    def __exit__(self, *_: object) -> None:
        for browser in self.browsers:
            browser.close()
        self.process.terminate()
        self.process.wait()

    def kill_and_start(self) -> None:
        self.process.kill()
        self.process.wait()
        self.__enter__()

    async def signed_in(self, login: str = "student0", first_page: str = "/") -> Browser:
        browser = Browser(self.port)
        self.browsers.append(browser)
        if entrance := group("(/enter.*)", self.announcement["url"]):
            await browser.get(entrance)
        else:
            await browser.post("/sign-in", login=login, password=self.passwords.get(login, login))
        await browser.get(first_page)
        return browser

    async def whole_class(self) -> list[Browser]:
        return [await self.signed_in(login) for login in self.logins]

    def verdicts(self) -> Counter[str | None]:
        return Counter(self.column("SELECT verdict FROM submissions"))

    def queue_length(self) -> int:
        return int(self.column("SELECT count(*) FROM submissions WHERE is_queued")[0])

    def column(self, query: str) -> list[Any]:
        with closing(sqlite3.connect(self.home / "data/judge.sqlite")) as database:
            return [row[0] for row in database.execute(query)]

    def require(self, verdicts: Counter[str]) -> None:
        if self.verdicts() != verdicts:
            raise Failure(f"the verdicts are {self.verdicts()}, and should be {verdicts}")

    def footprint(self) -> Footprint:
        process = self.process.pid
        status = proc_file(process, "status")
        others = descendants_of(process)
        return Footprint(bytes_in(status, "VmRSS"), bytes_in(status, "VmHWM"),
                         len(os.listdir(f"/proc/{process}/fd")),
                         len(os.listdir(f"/proc/{process}/task")),
                         sum(len(folders + files) for _, folders, files in os.walk(self.temporary)),
                         len(others),
                         sum(bytes_in(proc_file(other, "smaps_rollup"), "Pss") for other in others))


def session(space: Workspace, visit: Callable[[], Coroutine[None, None, Reading]],
            warm_ups: int = 0) -> Job:
    """A job that starts a server, uses it, and says itself what time counts."""
    return Job("judge serve", [space.build / "bin/judge"], warm_ups=warm_ups,
               action=lambda: asyncio.run(visit()))
