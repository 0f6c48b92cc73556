"""Open the journal for writing, and put into words why that failed."""

import errno
import logging
import sqlite3
from pathlib import Path

from companion.storage import schema
from companion.storage.folder import set_aside, write_atomically
from companion.storage.nights import Contents
from companion.storage.reading import load, rollback_file

_log = logging.getLogger(__name__)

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


def open_database(path: Path, patience: float) -> tuple[sqlite3.Connection, Contents]:
    """Make or mend the journal if need be, and connect. The caller holds the folder's lock.

    `patience` is how many seconds a write waits for another program's lock.
    """
    contents = load(path)
    if contents.damaged or not path.exists():
        _replace(path, contents)
    db = sqlite3.connect(path, timeout=patience, isolation_level=None)
    try:
        # Not WAL: this way one file holds every saved line, and can be read on a read-only disk.
        db.execute("PRAGMA journal_mode = TRUNCATE")
        db.execute("PRAGMA synchronous = FULL")
        # A deleted night must not linger in free pages, where a recovery would find it.
        db.execute("PRAGMA secure_delete = ON")
        # A real write, so that a disk which refuses is known before the first card.
        db.execute(f"PRAGMA user_version = {schema.FORMAT}")
    except sqlite3.Error:
        db.close()
        raise
    return db, contents


def _replace(path: Path, contents: Contents) -> None:
    if path.exists():
        _log.info("The damaged journal is kept as %s", set_aside(path))
    # SQLite would apply a leftover rollback file to the new journal.
    rollback = rollback_file(path)
    if rollback.exists() and rollback.stat().st_size:
        set_aside(rollback)
    rollback.unlink(missing_ok=True)
    write_atomically(path, schema.build(contents))


def is_busy(error: Exception) -> bool:
    return _sqlite_code(error) == sqlite3.SQLITE_BUSY


def explain(error: Exception) -> str:
    """The cause and its remedy, as sentences."""
    if isinstance(error, OSError):
        cause = _CAUSES.get(error.errno or 0, f"The disk failed: {error.strerror}")
    else:
        cause = _SQLITE_CAUSES.get(_sqlite_code(error), str(error))
    return f"{cause.rstrip('.')}."


def _sqlite_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
