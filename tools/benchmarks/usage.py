"""What a process and its children take, as Linux tells it."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tools.benchmarks.figures import Unmeasured

_LOOK_EVERY = 0.1
# Linux counts a parent's size towards its child's peak, and the benchmark is large.
_SMALL_PARENT = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6)
sys.exit(status)
"""


def children(pid: int) -> list[int]:
    found: list[int] = []
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                found += map(int, (thread / "children").read_text().split())
    return found


def cpu_seconds(pid: int) -> float:
    """Its own, and that of its children, whether or not they have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    seconds = sum(map(int, fields[13:15])) / os.sysconf("SC_CLK_TCK")
    for each in (pid, *children(pid)):
        with suppress(OSError):
            seconds += time.clock_gettime(~each << 3 | 2)  # as clock_getcpuclockid gives it
    return seconds


class Cost(NamedTuple):
    seconds: float
    """Of processor time, children included."""
    megabytes: float
    """The most that one process had resident."""


def cost_of(command: Sequence[object], env: Mapping[str, str]) -> Cost:
    """Run it to its end, with its output thrown away."""
    done = subprocess.run(
        [sys.executable, "-Sc", _SMALL_PARENT, *map(str, command)],
        env=env,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise Unmeasured(f"{' '.join(map(str, command))} failed. {done.stderr}")
    return Cost(*map(float, done.stdout.split()))


def megabytes(pid: int) -> float:
    """Resident. A library that a child shares with its parent counts twice."""
    pages = 0
    with suppress(OSError):
        command = Path(f"/proc/{pid}/cmdline").read_bytes()
        for each in (pid, *children(pid)):
            # Until a child runs its own program, its memory is the parent's.
            if each == pid or Path(f"/proc/{each}/cmdline").read_bytes() != command:
                pages += int(Path(f"/proc/{each}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


@contextmanager
def memory_of(pid: int) -> Iterator[list[float]]:
    """Gives a list, to which `megabytes` is added ten times a second."""
    readings = [megabytes(pid)]
    over = threading.Event()

    def watch() -> None:
        while not over.wait(_LOOK_EVERY):
            readings.append(megabytes(pid))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield readings
    finally:
        over.set()
        watcher.join()
