"""A learner's commands besides `run`."""
import json
import re
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection

from bench import mazes, tools
from bench.table import Contest, Row
from bench.timing import Failure, Job, Reading
from bench.workspace import Workspace, write


def bundle(space: Workspace) -> Contest:
    """Each header includes its parent in a binary tree, and the source includes them all."""
    library = space.folder()
    parts = range(1, space.scaled(30) + 1)
    for part in parts:
        parent = f'#include "part{part // 2}.hpp"\n' if part > 1 else ""
        functions = "".join(f"inline int part{part}_{line}(int x) {{ return x + {line}; }}\n"
                            for line in range(100))
        write(library / f"part{part}.hpp", f"#pragma once\n#include <vector>\n{parent}{functions}")
    includes = "".join(f'#include "part{part}.hpp"\n' for part in parts)
    source = write(space.folder() / "main.cpp", includes + "int main() {}\n")
    jobs = [tools.judge(space, "bundle", source, "-I", library),
            Job("oj-bundle", ["oj-bundle", "-I", library, source], folder=source.parent)]
    for job in jobs:
        job.done = lambda output: output.count("inline int part") == 100 * len(parts)
    return Contest(jobs[0], jobs[1:])


def listen(space: Workspace) -> Contest:
    tests = [{"input": case.read_text(), "output": case.with_suffix(".ans").read_text()}
             for case in mazes.cases(space, mazes.SMALL, 3)]
    count = space.scaled(10)

    def receive() -> Reading:
        folder = space.folder()
        began = time.perf_counter()
        with subprocess.Popen([space.build / "bin/judge", "listen", folder, "--port", "0"],
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                              text=True) as listener:
            try:
                assert listener.stderr
                port = int(re.findall(r"port (\d+)", listener.stderr.readline())[0])
                for number in range(count):
                    message = {"name": f"Maze {number}", "url": f"https://example.org/{number}",
                               "timeLimit": 1000, "memoryLimit": 256, "tests": tests}
                    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
                        connection.request("POST", "/", json.dumps(message),
                                           {"Content-Type": "application/json"})
                        connection.getresponse()
                seconds = time.perf_counter() - began
            finally:
                listener.terminate()
        if len(list(folder.rglob("*.in"))) != count * len(tests):
            raise Failure("judge listen left some tests unwritten")
        return Reading(seconds, 0)

    return Contest(Job("judge listen", [space.build / "bin/judge"], action=receive))


ROWS = [
    Row("bundle", "a source with 30 headers of 100 lines", bundle, speed_up=2),
    Row("listen", "from starting it until a contest of 10 problems is saved", listen),
    Row("doctor", "probe the sandbox and the languages",
        lambda space: Contest(tools.judge(space, "doctor"))),
    Row("completion", "the script for bash",
        lambda space: Contest(tools.judge(space, "completion", "bash"))),
    Row("start-up", "judge --version",
        lambda space: Contest(Job("judge", [space.build / "bin/judge", "--version"]),
                              floor=Job("true", ["true"]))),
]
