"""Runs commands in turn and keeps the median time and the peak memory of each."""
import ctypes
import os
import re
import select
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
TIMEOUT_SECONDS = 1800


class Failure(Exception):
    """A command did not do its job, so its time means nothing."""


@dataclass
class Reading:
    """What a job that times itself has found."""
    seconds: float
    peak_bytes: int
    remark: str = ""


@dataclass(eq=False)
class Job:
    label: str
    command: Sequence[str | Path]
    folder: Path | None = None
    environment: dict[str, str] = field(default_factory=dict)
    input: Path | None = None
    exit_code: int = 0
    # The tool that it starts, if that is not the command itself.
    needs: str = ""
    # A pattern that its output must contain.
    expect: str = ""
    # Whether it did all its work. Called, untimed, with the output of each run.
    done: Callable[[str], bool] = lambda output: True
    # Untimed runs that fill its caches.
    warm_ups: int = 0
    # Called, untimed, before each run.
    before: Callable[[], object] = lambda: None
    # For a job that runs for a fixed time: the units of work that its output reports.
    units: Callable[[str], float] = lambda output: 1
    # Called in place of the command.
    action: Callable[[], Reading] | None = None
    most_runs: int = 15

    samples: list[float] = field(default_factory=list)
    peak_bytes: int = 0
    remark: str = ""
    failure: str = ""

    @property
    def installed(self) -> bool:
        return shutil.which(self.needs or self.command[0]) is not None

    @property
    def seconds(self) -> float:
        return statistics.median(self.samples)


def adopt_orphans() -> None:
    """Lets each run wait for what it left in the background, which would disturb the next."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def wait_for_orphans() -> None:
    deadline = time.monotonic() + 60
    try:
        while time.monotonic() < deadline:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                time.sleep(0.01)
    except ChildProcessError:
        pass


def watch(process: subprocess.Popen[bytes]) -> int:
    """Waits for the end, and returns the process's own peak memory; rusage would add children."""
    peak = 0
    deadline = time.monotonic() + TIMEOUT_SECONDS
    pause = 0.002
    with open(os.pidfd_open(process.pid)) as ended:
        while not select.select([ended], [], [], pause)[0]:
            status = Path(f"/proc/{process.pid}/status").read_text()
            if found := re.search(r"VmHWM:\s*(\d+) kB", status):
                peak = int(found[1]) * 1024
            pause = min(pause * 2, 0.02)
            if time.monotonic() > deadline:
                process.kill()
    process.wait()
    return peak


def run_once(job: Job) -> tuple[float, float]:
    """The seconds that it took, in all and for each unit of work."""
    job.before()
    if job.action:
        start = time.perf_counter()
        reading = job.action()
        wait_for_orphans()
        job.peak_bytes, job.remark = max(job.peak_bytes, reading.peak_bytes), reading.remark
        return time.perf_counter() - start, reading.seconds
    with open(job.input or os.devnull) as source, tempfile.TemporaryFile() as sink:
        environment = os.environ | job.environment
        start = time.perf_counter()
        process = subprocess.Popen(job.command, stdin=source, stdout=sink, stderr=sink,
                                   cwd=job.folder, env=environment)
        job.peak_bytes = max(job.peak_bytes, watch(process))
        seconds = time.perf_counter() - start
        wait_for_orphans()
        sink.seek(0)
        output = sink.read().decode(errors="replace")
    if process.returncode != job.exit_code or not re.search(job.expect, output):
        raise Failure(f"{job.label} ended with code {process.returncode}:\n{output[-1000:]}")
    if not job.done(output):
        raise Failure(f"{job.label} left work undone or wrong:\n{output[-1000:]}")
    units = job.units(output)
    if not units:
        raise Failure(f"{job.label} reports no work:\n{output[-1000:]}")
    return seconds, seconds / units


def measure(jobs: list[Job], patience: float = 0, runs: int = 1,
            peers: Sequence[Job] = ()) -> None:
    """Takes turns, so that all meet the same noise.

    Each stops once it has had `patience` seconds and `runs` runs; a peer that cannot be the best
    needs only one. A job that an earlier row has measured is left as it is.
    """
    def has_run_enough(job: Job) -> bool:
        is_behind = job in peers and any(peer.samples and peer.seconds * 1.3 < job.seconds
                                         for peer in peers)
        return spent[job] >= patience and (is_behind or len(job.samples) >= runs)

    spent = {job: 0.0 for job in jobs if not job.samples and not job.failure}
    for run in range(max((job.most_runs for job in spent), default=0)):
        for job in spent:
            if job.failure or run >= job.most_runs or (job.samples and has_run_enough(job)):
                continue
            try:
                for _ in range(job.warm_ups if run == 0 else 0):
                    run_once(job)
                seconds, sample = run_once(job)
                spent[job] += seconds
                job.samples.append(sample)
            except Failure as failure:
                job.failure = str(failure)
