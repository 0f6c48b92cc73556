"""The journal as the main loop sees it: nothing here waits for the disk once the box is up."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from companion.core.errors import UserError
from companion.core.loop import Job, Loop, Timer
from companion.core.ports import Part, Report
from companion.storage.data_folder import FolderLock, check_folder
from companion.storage.journal_file import no_such_night, recovery_notice
from companion.storage.reader import read_contents
from companion.storage.schema import FILE_NAME
from companion.storage.stored_night import UNSURE, JournalContents, Listing, StoredLine, StoredNight
from companion.storage.writer import JournalWriter

STALL_SECONDS = 3.0
CLOSE_SECONDS = 10.0
"""How long stopping waits for a disk that shows no sign of life."""

_T = TypeVar("_T")


class Journal:
    """The store of nights, which saves tonight line by line.

    When the disk fails it says so once, and catches up later.
    `night` is a stored night to take as the latest. Raises UserError if there is no such night, or
    if the folder is a file, is in use, or holds a newer version's journal.
    """

    def __init__(
        self,
        data_dir: Path,
        loop: Loop,
        report: Report,
        date_is_certain: Callable[[], bool] = lambda: True,
        night: int | None = None,
    ) -> None:
        check_folder(data_dir)
        path = data_dir / FILE_NAME
        lock = FolderLock(data_dir)
        contents = JournalContents()
        try:
            # The writer meets the same refusal, reports it and keeps trying.
            with suppress(OSError):
                lock.take()
                contents = read_contents(path, [None, night])
            if night and night not in contents.nights:
                raise no_such_night(data_dir, night)
        except UserError:
            lock.release()
            raise
        self.notices = [recovery_notice(contents)] if contents.damaged else []
        self._latest = contents.night(night)
        self.changed_night = night is not None and night != [*contents.nights][-1]
        """Whether the night that was asked for is another than the one last played."""
        self._loop = loop
        self._report = report
        self._date_is_certain = date_is_certain
        self._waiting: deque[Callable[[], None]] = deque()
        self._acknowledged = 0
        self._watchdog: Timer | None = None
        self._failing = False
        self._closed = False
        self._worker = loop.worker("disk")
        self._writer = JournalWriter(path, lock, self._worker, self._attempted, contents)
        if self._latest:
            self.carry_on(self._latest)
        else:
            self._worker.post(self._writer.save_soon)

    def latest(self) -> StoredNight | None:
        """The latest night as it stood at the start."""
        return self._latest

    def start_night(self) -> None:
        """Send later lines to a new night, which exists from its first line on."""
        self._worker.post(self._writer.end_night)

    def carry_on(self, stored: StoredNight) -> None:
        """Send later lines to a stored night, which keeps its number and becomes the latest."""
        self._worker.post(lambda: self._writer.carry_on(stored))

    def append(self, line: StoredLine, saved: Callable[[], None]) -> None:
        """Save a line. `saved` is called on the main loop, in order, once it is safely on disk."""
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        if not self._date_is_certain():
            now += UNSURE
        self._waiting.append(saved)
        self._worker.post(lambda: self._writer.append(line, now))
        self._watch()

    def mark_heard(self, lines: int) -> None:
        self._worker.post(lambda: self._writer.mark_heard(lines))

    def list_nights(self, then: Callable[[Listing | None], None]) -> None:
        """Give `then` the nights on the main loop, or None if the journal cannot be read."""
        self._ask(self._writer.listing, then)

    def read_night(self, number: int, then: Callable[[StoredNight | None, bool], None]) -> None:
        """Give `then` the night, or None, and whether damage was found, which is then mended."""
        self._ask(lambda: self._writer.read(number), lambda read: then(*read or (None, False)))

    def _ask(self, read: Callable[[], _T], then: Callable[[_T | None], None]) -> None:
        def answer() -> None:
            found = None
            with suppress(UserError, OSError):
                found = read()
            self._loop.post(lambda: then(found))

        self._worker.post(answer)

    def delete_night(self, number: int, deleted: Job = lambda: None) -> None:
        """Delete a night. If it is the one being played, the next line starts a new one.

        `deleted` is called on the main loop, once the night is gone from the disk.
        """
        if self._latest and self._latest.number == number:
            self._latest = None
        self._worker.post(lambda: self._writer.delete(number, lambda: self._loop.post(deleted)))

    def close(self) -> bool:
        """Write what is left, and make its `saved` calls. False if some lines never got there."""
        if not self._closed:
            self._closed = True
            self._stop_watching()
            self._finish_writing()
            self._acknowledge()
        return not self._waiting

    def _finish_writing(self) -> None:
        """Wait for as long as lines are being saved, or a damaged journal is being worked on."""
        while True:
            saved, worked = self._writer.saved, time.process_time()
            if self._worker.finish(self._writer.close, CLOSE_SECONDS):
                return
            if self._writer.saved == saved and time.process_time() - worked < CLOSE_SECONDS / 10:
                return

    def _attempted(self, why_not: str | None) -> None:
        """Pass the result of a save from the worker to the main loop."""
        self._loop.post(lambda: self._failed(why_not) if why_not else self._succeeded())

    def _succeeded(self) -> None:
        self._stop_watching()
        try:
            self._acknowledge()
        finally:
            self._watch()
            if self._failing and not self._waiting and not self._closed:
                self._failing = False
                self._report(Part.DISK, None)

    def _failed(self, why: str) -> None:
        if not self._failing and not self._closed:
            self._failing = True
            self._report(Part.DISK, f"Not saving. {why} The game goes on, and is saved later.")

    def _acknowledge(self) -> None:
        while self._acknowledged < self._writer.saved:
            self._acknowledged += 1
            self._waiting.popleft()()

    def _watch(self) -> None:
        """Start the timer that notices a stalled disk, which raises no error."""
        if self._waiting and not self._watchdog and not self._closed:
            self._watchdog = self._loop.call_later(STALL_SECONDS, self._stalled)

    def _stalled(self) -> None:
        if self._writer.saved == self._acknowledged:
            self._failed("The disk is not answering. Check it.")

    def _stop_watching(self) -> None:
        if self._watchdog:
            self._watchdog.cancel()
            self._watchdog = None
