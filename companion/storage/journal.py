"""The journal as the main loop sees it: nothing here waits for the disk once the box is up."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from companion.base.errors import UserError
from companion.base.loop import Job, Loop, Timer
from companion.base.ports import Part, Report
from companion.storage.data_folder import FolderLock, check_folder
from companion.storage.journal_file import read_journal
from companion.storage.schema import FILE_NAME
from companion.storage.stored_night import UNSURE, JournalContents, Listing, StoredLine, StoredNight
from companion.storage.writer import JournalWriter

STALL_SECONDS = 3.0
CLOSE_SECONDS = 3.0


class Journal:
    """The store of nights, which saves tonight line by line.

    When the disk fails it says so once, and catches up later.
    Raises UserError if the folder is a file, is in use, or holds a newer version's journal.
    """

    def __init__(
        self,
        data_dir: Path,
        loop: Loop,
        report: Report,
        date_is_certain: Callable[[], bool] = lambda: True,
    ) -> None:
        check_folder(data_dir)
        path = data_dir / FILE_NAME
        lock = FolderLock(data_dir)
        contents = JournalContents()
        try:
            # The writer meets the same refusal, reports it and keeps trying.
            with suppress(OSError):
                lock.take()
                contents = read_journal(path)
        except UserError:
            lock.release()
            raise
        self.notices = [_recovery_notice(path, contents)] if contents.damaged else []
        self._latest = contents.latest
        self._loop = loop
        self._report = report
        self._date_is_certain = date_is_certain
        self._waiting: deque[Callable[[], None]] = deque()
        self._acknowledged = 0
        self._watchdog: Timer | None = None
        self._failing = False
        self._closed = False
        self._worker = loop.worker("disk")
        self._writer = JournalWriter(path, lock, self._worker, self._latest, self._attempted)
        self._worker.post(self._writer.save_soon)

    def latest(self) -> StoredNight | None:
        """The latest night as it stood at the start."""
        return self._latest

    def start_night(self) -> None:
        """Send later lines to a new night, which exists from its first line on."""
        self._worker.post(self._writer.end_night)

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

        def read() -> None:
            listing = None
            with suppress(UserError):
                listing = self._writer.listing()
            self._loop.post(lambda: then(listing))

        self._worker.post(read)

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
            self._worker.finish(self._writer.close, CLOSE_SECONDS)
            self._acknowledge()
        return not self._waiting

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


def _recovery_notice(path: Path, contents: JournalContents) -> str:
    nights = len(contents.nights)
    lines = sum(len(night.lines) for night in contents.nights.values())
    recovered = f"Recovered {_counted(lines, 'line')} of {_counted(nights, 'night')}."
    return (
        f"The journal was damaged. {recovered if nights else 'Nothing could be read of it.'} "
        f"The damaged file is set aside as {path}.damaged-N."
    )


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
