"""Past nights, for commands that do not run the box."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from companion.base.errors import UserError
from companion.storage import schema
from companion.storage.database import explain, open_database
from companion.storage.folder import FolderLock, check_folder
from companion.storage.nights import Contents, NightInfo, StoredNight
from companion.storage.reading import load

_log = logging.getLogger(__name__)


def read_nights(data_dir: Path) -> list[NightInfo]:
    """Every night, oldest first. Like `read_night`, it writes nothing and holds up nobody."""
    return [
        NightInfo(night.number, night.started, tuple(line.text for line in night.lines))
        for night in _read(data_dir).nights.values()
    ]


def read_night(data_dir: Path, number: int | None = None) -> StoredNight | None:
    """The night with this number, or else the latest."""
    contents = _read(data_dir)
    return contents.latest if number is None else contents.nights.get(number)


def delete_night(data_dir: Path, number: int) -> None:
    """Raises UserError if there is no such night, the box is running, or the disk refuses."""
    if number not in _read(data_dir).nights:
        raise UserError(f"There is no night {number} in {data_dir}.")
    lock = FolderLock(data_dir)
    try:
        lock.take()
        db, _ = open_database(data_dir / schema.FILE_NAME, patience=2.0)
        with closing(db):
            db.execute("BEGIN IMMEDIATE")
            schema.retire_night(db, number)
            db.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"Night {number} was not deleted. {explain(error)}") from error
    finally:
        lock.release()


def _read(data_dir: Path) -> Contents:
    check_folder(data_dir)
    path = data_dir / schema.FILE_NAME
    try:
        contents = load(path)
    except OSError as error:
        raise UserError(f"Cannot read the journal {path}: {error.strerror}.") from error
    if contents.damaged:
        _log.warning("The journal %s is damaged; this is what can be read of it.", path)
    return contents
