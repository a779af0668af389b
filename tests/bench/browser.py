"""What a browser asks of `judge serve`, on loopback: pages, forms, and waiting as site.js does."""
import asyncio
import re
import time
from dataclasses import dataclass

from bench.timing import Failure

PATIENCE_SECONDS = 120
PAUSE_SECONDS = 0.04

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


def group(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    return found[1] if found else ""


@dataclass
class Page:
    head: str
    body: str

    def header(self, name: str) -> str:
        return group(rf"(?i)\n{name}: ([^\r]*)", self.head)

    @property
    def since(self) -> str:
        """Empty unless there is more to come."""
        return group(r'data-since="(\d+)"', self.body)

    @property
    def is_waiting(self) -> bool:
        return '<h2><span class="spinner">' in self.body


class Browser:
    def __init__(self, port: int) -> None:
        self.port = port
        self.cookie = ""
        self.token = ""
        self.idle: list[Connection] = []

    def close(self) -> None:
        while self.idle:
            self.idle.pop()[1].close()

    async def exchange(self, request: bytes) -> Page:
        is_reused = bool(self.idle)
        reader, writer = (self.idle.pop() if is_reused
                          else await asyncio.open_connection("127.0.0.1", self.port))
        try:
            writer.write(request)
            page = Page((await reader.readuntil(b"\r\n\r\n")).decode(), "")
            page.body = (await reader.readexactly(int(page.header("content-length")))).decode()
        except BaseException as fault:
            writer.close()
            # The server closes a connection that has been idle for long.
            if is_reused and isinstance(fault, (ConnectionError, EOFError)):
                return await self.exchange(request)
            raise
        self.idle.append((reader, writer))
        return page

    async def send(self, start: str, rest: str = "\r\n") -> Page:
        request = (f"{start} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
                   f"Cookie: {self.cookie}\r\n{rest}").encode()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                page = await self.exchange(request)
        except (OSError, EOFError) as fault:
            raise Failure(f"{start} got no answer: {fault!r}") from fault
        if page.header("refresh"):
            return await self.send(start, rest)
        if page.head.split()[1] not in ("200", "303"):
            raise Failure(f"{start} was refused:\n{page.head}{page.body[-1000:]}")
        self.cookie = page.header("set-cookie").split(";")[0] or self.cookie
        self.token = self.token or group(r'name="token" value="(\w+)"', page.body)
        return page

    async def get(self, target: str) -> Page:
        return await self.send(f"GET {target}")

    async def post(self, target: str, **fields: str) -> Page:
        body = "".join(f'--part\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
                       for name, value in (fields | {"token": self.token}).items()) + "--part--\r\n"
        return await self.send(f"POST {target}",
                               "Content-Type: multipart/form-data; boundary=part\r\n"
                               f"Content-Length: {len(body.encode())}\r\n\r\n{body}")

    async def submit_form(self, path: str, action: str, **fields: str) -> Page:
        """With the hidden fields that the page at `path` gives it."""
        form = group(f'(?s)action="{action}"(.*?)</form>', (await self.get(path)).body)
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
        return await self.post(action, **hidden | fields)

    async def hand_in(self, problem: str, name: str, source: str) -> str:
        """The address of the submission's page."""
        answer = await self.post(f"/problems/{problem}/submit", name=name, source=source)
        return answer.header("location")

    async def news(self, path: str, page: Page) -> Page:
        return await self.get(f"{path}?since={page.since}")

    async def verdict(self, path: str, page: Page | None = None) -> Page:
        """The first version of a submission's page that has its result."""
        page = page or await self.get(path)
        next_request = 0.0
        while page.is_waiting:
            await asyncio.sleep(next_request - time.perf_counter())
            next_request = time.perf_counter() + PAUSE_SECONDS
            page = await self.news(path, page)
        return page
