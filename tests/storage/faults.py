"""A journal to play with, and faults of the disk that work for root and for anyone else."""

import os
import resource
import sqlite3
from contextlib import closing, contextmanager

from companion.core.loop import VirtualLoop
from companion.storage import Journal, StoredLine, read_night

NOBODY = 65534


def line(n):
    return StoredLine(f"flip {n} wild r8", f'{{"turn": {n}, "seconds": {{"Zoë": {n % 30}}}}}')


def lines(count, first=0):
    return tuple(line(n) for n in range(first, first + count))


def journal_file(folder):
    return folder / "journal.sqlite3"


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != "lock"}


class Box:
    """A journal, with all that it has told its owner."""

    def __init__(self, folder, loop=None):
        self.folder = folder
        self.loop = loop or VirtualLoop()
        self.saved = []
        self.reports = []
        self.journal = Journal(folder, self.loop, lambda part, why: self.reports.append(why))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.journal.close()

    def append(self, *new):
        for one in new:
            self.journal.append(one, lambda one=one: self.saved.append(one))

    def play(self, *new, seconds=0.1):
        self.append(*new)
        self.loop.run_for(seconds)

    def on_disk(self):
        return read_night(self.folder).lines


def store(folder, *nights):
    with Box(folder) as box:
        for night in nights:
            box.journal.start_night()
            box.play(*night)


@contextmanager
def disk_full(room=0):
    """No file may grow past `room` bytes."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    """Root ignores permissions, so root is nobody meanwhile."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.iterdir())}
    user = os.geteuid()
    for path in modes:
        path.chmod(0o555 if path.is_dir() else 0o444)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        for path, mode in modes.items():
            path.chmod(mode)


@contextmanager
def locked(folder):
    """Somebody has the journal open in a database browser, in the middle of a change."""
    with closing(sqlite3.connect(journal_file(folder), isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield db
