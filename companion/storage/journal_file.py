"""The journal's file: opening it to write, mending it, and what commands do with it."""

import errno
import logging
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from companion.core.errors import UserError
from companion.storage import recovery, schema
from companion.storage.data_folder import (
    FolderInUse,
    FolderLock,
    check_folder,
    replacing,
    set_aside,
)
from companion.storage.reader import (
    check_journal,
    read_contents,
    read_outlines,
    rollback_file,
    sqlite_code,
)
from companion.storage.stored_night import JournalContents, NightInfo, StoredNight

_BUSY_TIMEOUT = 2.0

_KEPT_AS = "The damaged file is set aside as %s."
_FULL = "The disk is full. Free some space"
_READ_ONLY = "The data folder is read-only. Check the disk and the folder's permissions"
_CAUSES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: _FULL,
    errno.EROFS: _READ_ONLY,
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
}
_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_BUSY: "Another program has the journal locked. Close it",
    sqlite3.SQLITE_IOERR: "The disk is full or failing. Check it",
}

_log = logging.getLogger(__name__)


def open_database(path: Path, contents: JournalContents, busy_timeout: float) -> sqlite3.Connection:
    """Connect, after making the journal or, if the `contents` just read are damaged, mending it.

    The caller holds the folder's lock. A write waits `busy_timeout` seconds for another program's.
    """
    _make_sound(path, contents)
    # Not WAL: this way one file holds every saved line, and can be read on a read-only disk.
    return _connect(path, busy_timeout, "TRUNCATE")


def _connect(path: Path, busy_timeout: float, journal_mode: str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=busy_timeout, isolation_level=None)
    try:
        db.execute(f"PRAGMA journal_mode = {journal_mode}")
        db.execute("PRAGMA synchronous = FULL")
        # A deleted night must not linger in free pages, where a recovery would find it.
        db.execute("PRAGMA secure_delete = ON")
        # A real write, so that a disk which refuses is known before the first card.
        db.execute(f"PRAGMA user_version = {schema.FORMAT}")
    except sqlite3.Error:
        db.close()
        raise
    return db


def _make_sound(path: Path, contents: JournalContents) -> None:
    if (contents.damaged or not path.exists()) and (copy := _rebuild(path, contents)):
        _log.warning(_KEPT_AS, copy)


def _rebuild(path: Path, contents: JournalContents) -> Path | None:
    """Returns the copy of the old journal, if there was one."""
    copy = set_aside(path) if path.exists() else None
    # SQLite would apply a leftover rollback file to the new journal.
    rollback = rollback_file(path)
    if rollback.exists() and rollback.stat().st_size:
        set_aside(rollback)
    rollback.unlink(missing_ok=True)
    with replacing(path) as draft:
        schema.build(draft, contents)
    return copy


def erase_night(path: Path, number: int, busy_timeout: float) -> None:
    """Take a night out of the journal and out of the folder, even if the disk is full.

    The caller holds the folder's lock, and no connection.
    """
    _remove_copies(path, number)  # first, so that the room is free and a kill leaves none behind
    try:
        _erase(path, read_contents(path, [number]), number, busy_timeout)
    except sqlite3.Error as error:
        if not may_be_damage(error):
            raise
        _erase(path, check_journal(path)[1], number, busy_timeout)


def _erase(path: Path, contents: JournalContents, number: int, busy_timeout: float) -> None:
    def erase(journal_mode: str) -> None:
        with closing(_connect(path, busy_timeout, journal_mode)) as db:
            db.execute("BEGIN IMMEDIATE")
            schema.erase_night(db, number)
            db.execute("COMMIT")
            db.execute("BEGIN IMMEDIATE")  # no other program may write meanwhile
            recovery.clear_unused_space(path)

    _make_sound(path, contents)
    if contents.damaged:
        _remove_copies(path, number)
    try:
        erase("TRUNCATE")
    except sqlite3.Error as error:
        # A quota is IOERR.
        if sqlite_code(error) not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise
        _check_writing_in_place(path)
        # The pages change in place, so only the rollback file needs room. A power cut during this
        # one commit would damage the journal, which is then recovered like any other.
        erase("MEMORY")


def _check_writing_in_place(path: Path) -> None:
    """Write the last byte over itself, which a failing disk refuses and a merely full one takes."""
    with path.open("rb+", buffering=0) as file:
        end = file.seek(-1, os.SEEK_END)
        last = file.read(1)
        file.seek(end)
        file.write(last)
        os.fsync(file.fileno())


def _remove_copies(path: Path, number: int) -> None:
    """Remove those that hold the night, and any draft or loose pages, which might."""
    for pattern in (f"{path.name}*.new", f"{rollback_file(path).name}.damaged-*"):
        for file in path.parent.glob(pattern):
            file.unlink()
    for copy in path.parent.glob(f"{path.name}.damaged-*"):
        if copy.is_file() and schema.has_night(recovery.find_rows(copy.read_bytes()), number):
            copy.unlink()


def is_busy(error: Exception) -> bool:
    return sqlite_code(error) == sqlite3.SQLITE_BUSY


def may_be_damage(error: Exception) -> bool:
    """Whether SQLite refused a write for some reason other than the state of the disk."""
    return isinstance(error, sqlite3.Error) and sqlite_code(error) not in _SQLITE_CAUSES


def recovery_notice(contents: JournalContents) -> str:
    nights = len(contents.nights)
    lines = sum(len(night.lines) for night in contents.nights.values())
    recovered = f"Recovered {_counted(lines, 'line')} of {_counted(nights, 'night')}."
    return f"The journal was damaged. {recovered if nights else 'Nothing could be read of it.'}"


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def describe_error(error: Exception) -> str:
    """The cause and its remedy, as sentences."""
    if isinstance(error, OSError):
        cause = _CAUSES.get(error.errno or 0, f"The disk failed: {error.strerror}")
    else:
        cause = _SQLITE_CAUSES.get(sqlite_code(error), str(error))
    return f"{cause.rstrip('.')}."


def no_such_night(data_dir: Path, number: int | None) -> UserError:
    which, advice = (f"{number} ", " companion nights lists them.") if number else ("", "")
    return UserError(f"There is no night {which}saved in {data_dir}.{advice}")


def read_nights(data_dir: Path, beginnings: Sequence[str] = ("",)) -> list[NightInfo]:
    """Every night, oldest first, with at least the lines that begin in one of these ways.

    Like `read_night`, it writes nothing and holds up nobody.
    """
    with _reading(data_dir) as path:
        nights, damaged = read_outlines(path, beginnings)
    if damaged:
        _warn_of_damage(path)
    return sorted(nights, key=lambda night: night.number)


def read_night(data_dir: Path, number: int | None = None) -> StoredNight | None:
    """The night with this number, or else the latest."""
    with _reading(data_dir) as path:
        contents = read_contents(path, [number])
    if contents.damaged:
        _warn_of_damage(path)
    return contents.night(number)


def delete_night(data_dir: Path, number: int) -> None:
    """Delete it. Raises UserError if it is not there, the box is running, or the disk refuses."""
    if read_night(data_dir, number) is None:
        raise no_such_night(data_dir, number)
    in_use = "Delete it there: press MENU, 7 and 5, or just MENU and 7 if no night has started."
    with changing(data_dir, f"Night {number} was not deleted.", in_use) as path:
        erase_night(path, number, _BUSY_TIMEOUT)


def mend_journal(data_dir: Path) -> str | None:
    """Check every night, and recover from any damage. Returns what was done, if anything."""
    check_folder(data_dir)
    with changing(data_dir, "The journal was not mended.", "Switch it off first.") as path:
        _, contents = check_journal(path)
        if not contents.damaged:
            return None
        copy = _rebuild(path, contents)
        assert copy
        return f"{recovery_notice(contents)} {_KEPT_AS % copy}"


@contextmanager
def _reading(data_dir: Path) -> Iterator[Path]:
    check_folder(data_dir)
    path = data_dir / schema.FILE_NAME
    try:
        yield path
    except OSError as error:
        raise UserError(f"Cannot read the journal {path}: {error.strerror}.") from error


@contextmanager
def changing(data_dir: Path, not_done: str, if_in_use: str) -> Iterator[Path]:
    lock = FolderLock(data_dir)
    try:
        lock.take()
        yield data_dir / schema.FILE_NAME
    except FolderInUse as error:
        running = f"The box is already running on {data_dir}."
        raise UserError(f"{not_done} {running} {if_in_use}") from error
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"{not_done} {describe_error(error)}") from error
    finally:
        lock.release()


def _warn_of_damage(path: Path) -> None:
    _log.warning("The journal %s is damaged; this is what can be read of it.", path)
