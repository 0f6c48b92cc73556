"""What a process and its children take, as Linux tells it."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_LOOK_EVERY = 0.1


def children(pid: int) -> list[int]:
    found: list[int] = []
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                found += map(int, (thread / "children").read_text().split())
    return found


def cpu_seconds(pid: int) -> float:
    """Its own, and that of the children which have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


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
