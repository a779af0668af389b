"""How the judge and each peer are asked to do a job. Each job gets files of its own."""
import os
import shlex
import shutil
from pathlib import Path
from typing import Any

from bench import package
from bench.package import Workload
from bench.timing import Job
from bench.workspace import Workspace


def emptied(*folders: Path) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()


def judge(space: Workspace, *arguments: str | Path, cold: bool = False, warm_ups: int = 1) -> Job:
    """Jobs share a cache, and so its precompiled headers, unless they are cold."""
    cache = space.folder() if cold else space.root / "cache"
    job = Job("judge", [space.build / "bin/judge", *arguments, "-j", str(space.jobs)],
              environment={"JUDGE_CACHE_DIR": str(cache)}, warm_ups=0 if cold else warm_ups)
    # The same interpreter as the peers get.
    job.environment["PATH"] = f"{Path(python()).parent}:{os.environ['PATH']}"
    if cold:
        job.before = lambda: emptied(cache)
    return job


def accepted(result: dict[str, Any]) -> int:
    """How many cases passed, in the judge's JSON for one submission."""
    return sum(case["verdict"] == "AC" for case in result["cases"])


def bapctools(space: Workspace, problem: Path, *arguments: str | Path, cold: bool = False) -> Job:
    cache = space.folder()
    job = Job("bt", ["bt", *arguments, "--no-bar", "-j", str(space.jobs)], folder=problem,
              environment={"TMPDIR": str(cache)}, warm_ups=0 if cold else 1)
    if cold:
        job.before = lambda: emptied(cache)
    return job


def bapctools_run(space: Workspace, workload: Workload, cold: bool = False) -> Job:
    problem = package.current_package(space, workload)
    return bapctools(space, problem, "run", "--no-generate", cold=cold)


def problemtools(space: Workspace, workload: Workload, parts: str = "submissions") -> Job:
    """It keeps no cache, so it always compiles."""
    return Job("verifyproblem", ["verifyproblem", package.legacy_package(space, workload),
                                 "-j", str(space.jobs), "-t", str(workload.time_limit),
                                 "-p", *parts.split()])


def build_and_run(source: Path) -> tuple[str, str]:
    """The shell commands that someone without a judge would type, in a scratch folder."""
    name = shlex.quote(str(source))
    return {
        ".cpp": (f"g++ -O2 {name} -o {source.stem}", f"./{source.stem}"),
        ".java": (f"javac -d . {name}", f"java {source.stem}"),
        ".py": ("true", f"{python()} {name}"),
    }[source.suffix]


def python() -> str:
    """The system's, since a version manager's shim would slow every case."""
    return shutil.which("python3", path="/usr/bin") or "python3"


def oj_built(space: Workspace, workload: Workload, command: str | Path, *options: str) -> Job:
    return Job("oj", ["oj", "test", "-c", command, "-d", package.plain_folder(space, workload),
                      "-j", str(space.jobs), *options])


def oj_from_source(space: Workspace, workload: Workload) -> Job:
    """Several submissions are taken in parallel, so that compiling uses every core too."""
    tests = shlex.quote(str(package.plain_folder(space, workload)))
    jobs = space.jobs if len(workload.submissions) == 1 else 1
    lines = [f"{build} && oj test -c {shlex.quote(run)} -d {tests} -j {jobs}"
             for build, run in map(build_and_run, workload.submissions)]
    script = space.folder() / "commands"
    script.write_text("\n".join(lines))
    return Job("oj", ["xargs", "-a", script, "-d", "\n", "-n", "1", "-P", str(space.jobs),
                      "sh", "-c"], folder=space.folder(), needs="oj")


def shell(label: str, script: str, *arguments: str | Path) -> Job:
    return Job(label, ["bash", "-c", script, "bash", *arguments])
