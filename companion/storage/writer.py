"""The journal's writer, which brings the file up to date with what is in memory."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.core.errors import UserError
from companion.core.loop import Job, Loop, Timer
from companion.storage import schema
from companion.storage.data_folder import FolderLock
from companion.storage.journal_file import (
    describe_error,
    erase_night,
    is_busy,
    may_be_damage,
    open_database,
)
from companion.storage.reader import check_journal, read_contents, read_starts
from companion.storage.stored_night import JournalContents, Listing, StoredLine, StoredNight

_BUSY_TIMEOUT = 0.05
_CLOSING_BUSY_TIMEOUT = 1.0
_RETRY_SECONDS = (0.0, 0.1, 0.25, 0.5, 1.0, 2.0)
# One failure is not news: a journal that was moved or damaged is mended by the first retry.
_QUIET_FAILURES = 1
_QUIET_WHILE_BUSY = 4


@dataclass(eq=False)
class _NightInMemory:
    """A night that is being saved, and how many of its lines are written."""

    started: str
    number: int | None = None
    lines: list[StoredLine] = field(default_factory=list)
    """All of them, so that the night can be written afresh if the file is lost under us."""
    heard: int = 0
    written: int = 0


class JournalWriter:
    """The half of the journal that runs on the disk worker, as every method here does.

    After each attempt to save, `on_attempt` is told why it failed, or None. `just_read` is what was
    read under the lock, so that a damaged journal need not be searched a second time.
    """

    def __init__(
        self,
        path: Path,
        lock: FolderLock,
        worker: Loop,
        on_attempt: Callable[[str | None], None],
        just_read: JournalContents,
    ) -> None:
        self.saved = 0
        """How many of the appended lines are on disk. Any thread may read it."""
        self._path = path
        self._lock = lock
        self._worker = worker
        self._on_attempt = on_attempt
        self._db: sqlite3.Connection | None = None
        self._appended = 0
        self._failures = 0
        self._attempt: Timer | None = None
        self._to_delete: dict[int, Job] = {}
        self._ended: list[_NightInMemory] = []
        self._tonight: _NightInMemory | None = None
        self._recovered = just_read if just_read.damaged else JournalContents()
        self._suspect = False
        """Whether the whole file is to be checked before the next write."""

    def carry_on(self, stored: StoredNight) -> None:
        """Send later lines to this night, and make it the latest."""
        self.end_night()
        night = next((night for night in self._ended if night.number == stored.number), None)
        if night:
            self._ended.remove(night)
        self._tonight = night or _NightInMemory(
            stored.started, stored.number, list(stored.lines), stored.heard, len(stored.lines)
        )
        self.save_soon()

    def end_night(self) -> None:
        if self._tonight:
            self._ended.append(self._tonight)
        self._tonight = None

    def append(self, line: StoredLine, now: str) -> None:
        self._tonight = self._tonight or _NightInMemory(started=now)
        self._tonight.lines.append(line)
        self._appended += 1
        self.save_soon()

    def mark_heard(self, lines: int) -> None:
        if self._tonight and self._tonight.heard != lines:
            self._tonight.heard = lines
            self.save_soon()

    def listing(self) -> Listing:
        """The nights on disk. Raises UserError or OSError if the journal cannot be read."""
        starts = sorted(read_starts(self._path).items())
        nights = {number: started for number, started in starts if number not in self._to_delete}
        return Listing(nights, self._tonight.number if self._tonight else None)

    def read(self, number: int) -> tuple[StoredNight | None, bool]:
        """A night, with any lines that wait to be saved, and whether the journal needs mending."""
        for night in self._in_memory:
            if night.number == number:
                return StoredNight(number, night.started, tuple(night.lines), night.heard), False
        contents = read_contents(self._path, [number])
        if contents.damaged:
            self._suspect = True
            self._disconnect()
            self.save_soon()
        return contents.night(number), contents.damaged

    @property
    def _in_memory(self) -> list[_NightInMemory]:
        return [*self._ended, self._tonight] if self._tonight else list(self._ended)

    def delete(self, number: int, deleted: Job) -> None:
        if self._tonight and self._tonight.number == number:
            self.end_night()
        self._to_delete[number] = deleted
        self.save_soon()

    def save_soon(self, seconds: float = 0.0) -> None:
        """Queue a save behind whatever else is due, so that a backlog goes out in one commit."""
        if self._attempt:
            self._attempt.cancel()
        self._attempt = self._worker.call_later(seconds, self._save)

    def close(self) -> None:
        if self._attempt and self._attempt.pending:
            self._attempt.cancel()
            self._disconnect()
            with suppress(OSError, sqlite3.Error, UserError):
                self._commit(_CLOSING_BUSY_TIMEOUT)
        self._disconnect()
        self._lock.release()

    def _save(self) -> None:
        try:
            self._commit(_BUSY_TIMEOUT)
        except (OSError, sqlite3.Error, UserError) as error:
            # A commit that reports failure may yet have landed, so look at the file afresh.
            self._disconnect()
            self._suspect |= may_be_damage(error)
            self.save_soon(_RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS) - 1)])
            self._failures += 1
            if self._failures > (_QUIET_WHILE_BUSY if is_busy(error) else _QUIET_FAILURES):
                self._on_attempt(describe_error(error))
        else:
            self._failures = 0
            self._on_attempt(None)

    def _commit(self, busy_timeout: float) -> None:
        try:
            self._erase(busy_timeout)
        finally:  # a night that will not go must not keep tonight from being saved
            self._write(busy_timeout)

    def _erase(self, busy_timeout: float) -> None:
        for number, deleted in list(self._to_delete.items()):
            self._disconnect()
            self._lock.take()
            self._recovered = JournalContents()
            in_memory = any(night.number == number for night in self._ended)
            if in_memory or number in read_starts(self._path):
                erase_night(self._path, number, busy_timeout)
            self._ended = [night for night in self._ended if night.number != number]
            del self._to_delete[number]
            deleted()

    def _write(self, busy_timeout: float) -> None:
        nights = self._in_memory
        db = self._db or self._connect(nights, busy_timeout)
        db.execute("BEGIN IMMEDIATE")
        last = max([schema.last_number(db), *(night.number or 0 for night in nights)])
        for night in nights:
            if night.number is None:
                night.number = last = last + 1
            if night.number not in self._to_delete:
                schema.put_night(db, night.number, night.started, night.heard)
                schema.put_lines(db, night.number, night.written + 1, night.lines[night.written :])
        db.execute("COMMIT")
        for night in nights:
            night.written = len(night.lines)
        self._ended.clear()
        self.saved = self._appended

    def _connect(self, nights: list[_NightInMemory], busy_timeout: float) -> sqlite3.Connection:
        contents, self._recovered = self._recovered, JournalContents()
        self._lock.take()
        if self._suspect:
            contents = check_journal(self._path)[1]
        if not contents.damaged:
            contents = read_contents(self._path, [night.number for night in nights])
        self._db = open_database(self._path, contents, busy_timeout)
        self._suspect = False
        for night in nights:
            # A night to delete keeps its number, or it would be saved again under a new one.
            if night.number not in self._to_delete:
                _match_with_file(night, contents)
        return self._db

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None


def _match_with_file(night: _NightInMemory, contents: JournalContents) -> None:
    """Go on from what the file holds of this night, and never write over another."""
    stored = contents.nights.get(night.number or 0)
    night.written = len(stored.lines) if stored else 0
    differs = stored and list(stored.lines) != night.lines[: night.written]
    if differs or night.number in contents.erased:
        night.number, night.written = None, 0
