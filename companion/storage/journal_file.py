"""The journal's file: reading it in any state, opening it to write, and deleting a night."""

import errno
import logging
import sqlite3
import struct
import tempfile
from contextlib import closing
from itertools import chain
from pathlib import Path

from companion.base.errors import UserError
from companion.storage import recovery, schema
from companion.storage.data_folder import FolderLock, check_folder, set_aside, write_atomically
from companion.storage.stored_night import JournalContents, NightInfo, StoredNight

_HEADER = struct.Struct(">16s44xI4xI28x")
_MAGIC = b"SQLite format 3\0"
_SNAPSHOT_TRIES = 200
_IN_MEMORY = Path("/dev/shm")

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


def rollback_file(path: Path) -> Path:
    """Where SQLite keeps the old pages while it commits."""
    return path.with_name(f"{path.name}-journal")


def read_journal(path: Path) -> JournalContents:
    """All that can be read of a journal in any state. One that is missing is an empty one.

    It takes no lock, and changes nothing in the data folder.
    Raises UserError for one from a newer version, and OSError if the disk refuses.
    """
    if not path.exists():
        return JournalContents()
    if not path.is_file():
        raise UserError(f"{path} should be the journal, but is not a file. Move it away.")
    raw, rollback = _snapshot(path)
    image = _rolled_back(raw, rollback)
    version = _version(image)
    if version > schema.FORMAT:
        raise UserError(
            f"The journal {path} is from a newer version of Table Companion (format {version}; "
            f"this version reads up to {schema.FORMAT}), and has been left untouched. "
            "Upgrade, or name another folder with --data-dir."
        )
    rows = schema.select_rows(image) if version else None
    if rows is not None:
        contents = schema.assemble(rows, damaged=False)
        if not contents.damaged:
            return contents
    # The rollback file may itself be what is damaged, so look at the pages without it too.
    images = (image,) if image == raw else (raw, image)
    return schema.assemble(chain.from_iterable(map(recovery.find_rows, images)), damaged=True)


def _snapshot(path: Path) -> tuple[bytes, bytes]:
    """The file and its rollback file, as a matching pair even while the box is writing.

    Every commit changes the header before any other page, so if the header has stood still,
    any pages that changed meanwhile are in the rollback file.
    """
    for _ in range(_SNAPSHOT_TRIES):
        header = _read_header(path)
        try:
            rollback = rollback_file(path).read_bytes()
        except FileNotFoundError:
            rollback = b""
        image = path.read_bytes()
        if _read_header(path) == header:
            break
    return image, rollback


def _rolled_back(image: bytes, rollback: bytes) -> bytes:
    """The file as it was before an unfinished commit, if its rollback file records one.

    SQLite rolls back a copy, because the original may belong to a running box or a newer version.
    The copy is made in memory, so that a full or read-only disk can still be read.
    """
    if not rollback:
        return image
    with tempfile.TemporaryDirectory(dir=_IN_MEMORY if _IN_MEMORY.is_dir() else None) as folder:
        copy = Path(folder) / schema.FILE_NAME
        copy.write_bytes(image)
        rollback_file(copy).write_bytes(rollback)
        try:
            with closing(sqlite3.connect(copy)) as db:
                db.execute("PRAGMA user_version")  # any read rolls back first
        except sqlite3.Error as error:
            # Damage is for the caller to find, but a copy that was left half done is no evidence.
            if _sqlite_code(error) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise OSError(errno.EIO, str(error)) from error
        with copy.open("rb") as file:
            return file.read(len(image))  # a damaged rollback file can claim any size


def _read_header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEADER.size)


def _version(image: bytes) -> int:
    """The format's number, or 0 if the header is not a journal's."""
    if len(image) < _HEADER.size:
        return 0
    magic, version, application = _HEADER.unpack_from(image)
    return int(version) if (magic, application) == (_MAGIC, schema.APPLICATION_ID) else 0


def open_database(path: Path, busy_timeout: float) -> tuple[sqlite3.Connection, JournalContents]:
    """Make or mend the journal if need be, and connect. The caller holds the folder's lock.

    `busy_timeout` is how many seconds a write waits for another program's lock.
    """
    contents = read_journal(path)
    if contents.damaged or not path.exists():
        _rebuild(path, contents)
    db = sqlite3.connect(path, timeout=busy_timeout, isolation_level=None)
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


def _rebuild(path: Path, contents: JournalContents) -> None:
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


def describe_error(error: Exception) -> str:
    """The cause and its remedy, as sentences."""
    if isinstance(error, OSError):
        cause = _CAUSES.get(error.errno or 0, f"The disk failed: {error.strerror}")
    else:
        cause = _SQLITE_CAUSES.get(_sqlite_code(error), str(error))
    return f"{cause.rstrip('.')}."


def _sqlite_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def read_nights(data_dir: Path) -> list[NightInfo]:
    """Every night, oldest first. Like `read_night`, it writes nothing and holds up nobody."""
    return [
        NightInfo(night.number, night.started, tuple(line.text for line in night.lines))
        for night in _read_folder(data_dir).nights.values()
    ]


def read_night(data_dir: Path, number: int | None = None) -> StoredNight | None:
    """The night with this number, or else the latest."""
    contents = _read_folder(data_dir)
    return contents.latest if number is None else contents.nights.get(number)


def delete_night(data_dir: Path, number: int) -> None:
    """Delete it. Raises UserError if it is not there, the box is running, or the disk refuses."""
    if number not in _read_folder(data_dir).nights:
        raise UserError(f"There is no night {number} in {data_dir}.")
    lock = FolderLock(data_dir)
    try:
        lock.take()
        db, _ = open_database(data_dir / schema.FILE_NAME, busy_timeout=2.0)
        with closing(db):
            db.execute("BEGIN IMMEDIATE")
            schema.erase_night(db, number)
            db.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"Night {number} was not deleted. {describe_error(error)}") from error
    finally:
        lock.release()


def _read_folder(data_dir: Path) -> JournalContents:
    check_folder(data_dir)
    path = data_dir / schema.FILE_NAME
    try:
        contents = read_journal(path)
    except OSError as error:
        raise UserError(f"Cannot read the journal {path}: {error.strerror}.") from error
    if contents.damaged:
        _log.warning("The journal %s is damaged; this is what can be read of it.", path)
    return contents
