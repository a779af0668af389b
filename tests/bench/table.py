"""A row of the benchmark, and how it is printed."""
from collections.abc import Callable
from dataclasses import dataclass, field

from bench.timing import Job
from bench.workspace import Workspace


@dataclass
class Contest:
    ours: Job
    peers: list[Job] = field(default_factory=list)
    # What the work costs with no judge at all.
    floor: Job | None = None

    def jobs(self) -> list[Job]:
        others = self.peers + ([self.floor] if self.floor else [])
        return [self.ours] + [job for job in others if job.installed]


@dataclass
class Row:
    name: str
    work: str
    prepare: Callable[[Workspace], Contest]
    # The goals: so many times faster than the best peer, or at most so many times the floor.
    speed_up: float | None = None
    over_floor: float | None = None
    # Or at most so many seconds, beyond the floor if there is one.
    within: float | None = None


HEADING = ("| Row | Ours | Peak | Peers | Faster than best | Floor | Times floor |\n"
           "|---|---|---|---|---|---|---|")


def duration(job: Job) -> str:
    if job.failure:
        return "failed"
    text = f"{job.seconds * 1000:.1f} ms" if job.seconds < 1 else f"{job.seconds:.2f} s"
    spread = (max(job.samples) - min(job.samples)) / 2 / job.seconds
    return f"{text} [{len(job.samples)}, ±{spread:.0%}]" if len(job.samples) > 1 else text


def labelled(jobs: list[Job]) -> str:
    return ", ".join(f"{job.label} {duration(job)}" for job in jobs if job.installed)


def against_peers(row: Row, contest: Contest) -> str:
    times = [peer.seconds for peer in contest.peers if peer.samples and not peer.failure]
    if not times or contest.ours.failure:
        return ""
    ratio = min(times) / contest.ours.seconds
    text = f"{ratio:.{2 if ratio < 2 else 1}f}x"
    if row.speed_up is None:
        return text
    return f"{text} ({'meets' if ratio >= row.speed_up else 'MISSES'} {row.speed_up}x)"


def against_floor(row: Row, contest: Contest) -> str:
    if not contest.floor or not contest.floor.samples or contest.ours.failure:
        return ""
    ratio = contest.ours.seconds / contest.floor.seconds
    if row.over_floor is None:
        return f"{ratio:.2f}x"
    return f"{ratio:.2f}x ({'meets' if ratio <= row.over_floor else 'MISSES'} {row.over_floor}x)"


def against_limit(row: Row, contest: Contest) -> str:
    if row.within is None or any(job.failure for job in contest.jobs()):
        return ""
    excess = contest.ours.seconds - (contest.floor.seconds if contest.floor else 0)
    difference = f"{excess * 1000:+.0f} ms " if contest.floor else ""
    return f"({difference}{'meets' if excess <= row.within else 'MISSES'} {row.within} s)"


def render(row: Row, contest: Contest) -> str:
    peak = contest.ours.peak_bytes
    ours = " ".join(filter(None, [duration(contest.ours), against_limit(row, contest)]))
    cells = [row.name, ours, f"{peak / 1e6:.0f} MB" if peak else "",
             labelled(contest.peers), against_peers(row, contest),
             labelled([contest.floor] if contest.floor else []), against_floor(row, contest)]
    return "| " + " | ".join(cells) + " |"
