"""Reading the journal in any state, with no lock and no change to the data folder.

Only what is asked for is read and checked. If that is damaged, the whole file is searched for rows.
Every function raises UserError for a newer version's journal, and OSError if the disk refuses.
"""

import errno
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from companion.core.errors import UserError
from companion.storage import recovery, schema
from companion.storage.stored_night import JournalContents, NightInfo

_T = TypeVar("_T")

# The header is laid out at https://sqlite.org/fileformat2.html.
_HEADER_SIZE = 100
_WHOSE_FILE = (slice(0, 16), slice(68, 72))
_NEVER_CHANGES = (slice(0, 24), slice(44, 72))
_VERSION = slice(60, 64)

_PAUSES = (0.0, 0.02, 0.1)
_COPY_TRIES = 200
_IN_MEMORY = Path("/dev/shm")


def rollback_file(path: Path) -> Path:
    """Where SQLite keeps the old pages while it commits."""
    return path.with_name(f"{path.name}-journal")


def read_contents(path: Path, numbers: Collection[int | None]) -> JournalContents:
    """These nights, with None for the latest. A journal that is missing is an empty one."""
    return _read(path, lambda db: schema.select_nights(db, numbers), lambda whole: whole)[0]


def read_starts(path: Path) -> dict[int, str]:
    """When each night started, by number."""
    return _read(
        path,
        schema.select_starts,
        lambda whole: {night.number: night.started for night in whole.nights.values()},
    )[0]


def read_outlines(path: Path, beginnings: Sequence[str]) -> tuple[list[NightInfo], bool]:
    """Every night with at least the lines that begin so, and whether damage was met."""
    return _read(
        path,
        lambda db: schema.select_outlines(db, beginnings),
        lambda whole: [night.outline_of(beginnings) for night in whole.nights.values()],
    )


def check_journal(path: Path) -> tuple[int, JournalContents]:
    """Check all of it. Returns how many nights can be read and, if it is damaged, those nights."""
    return _read(
        path,
        lambda db: (schema.check(db), JournalContents()),
        lambda whole: (len(whole.nights), whole),
    )[0]


def _read(
    path: Path,
    select: Callable[[sqlite3.Connection], _T],
    from_whole: Callable[[JournalContents], _T],
) -> tuple[_T, bool]:
    """What `select` gives or, along with True, what `from_whole` makes of a damaged file."""
    if not path.exists():
        return from_whole(JournalContents()), False
    if not path.is_file():
        raise UserError(f"{path} should be the journal, but is not a file. Move it away.")
    for pause in _PAUSES:
        time.sleep(pause)
        header = _read_header(path)
        if _in_a_commit(path):
            continue
        _refuse_if_newer(path, header)
        with suppress(schema.Damaged):
            found = _select(path, select)
            if not _in_a_commit(path) and _read_header(path) == header:
                return found, False
        if _read_header(path) == header and not _in_a_commit(path):
            return from_whole(_recovered(path)), True
    with _rolled_back_copy(path) as copy:
        _refuse_if_newer(path, _read_header(copy))
        with suppress(schema.Damaged):
            return _select(copy, select), False
        # The rollback file may itself be what is damaged, so look at the pages without it too.
        return from_whole(_recovered(path, copy)), True


def _select(path: Path, select: Callable[[sqlite3.Connection], _T]) -> _T:
    if not _is_like_ours(_read_header(path), _NEVER_CHANGES):
        raise schema.Damaged
    try:
        # As immutable, it takes no lock that could hold up a running box.
        uri = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as db:
            db.text_factory = bytes
            return select(db)
    # SQLite's complaint may quote damaged bytes, which Python then fails to decode.
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise schema.Damaged from error


def _recovered(*paths: Path) -> JournalContents:
    rows = (row for path in paths for row in recovery.find_rows(path.read_bytes()))
    return schema.assemble(rows, damaged=True)


def _in_a_commit(path: Path) -> bool:
    """Whether a commit is under way, or was cut short."""
    try:
        return rollback_file(path).stat().st_size > 0
    except FileNotFoundError:
        return False


@contextmanager
def _rolled_back_copy(path: Path) -> Iterator[Path]:
    """The file as it was before an unfinished commit, even while the box is writing.

    SQLite rolls back a copy, because the original may belong to a running box or a newer version.
    The copy is made in memory, so that a full or read-only disk can still be read.
    """
    with tempfile.TemporaryDirectory(dir=_IN_MEMORY if _IN_MEMORY.is_dir() else None) as folder:
        copy = Path(folder) / schema.FILE_NAME
        # Every commit changes the header before any other page, so if the header has stood still,
        # any pages that changed meanwhile are in the rollback file.
        for _ in range(_COPY_TRIES):
            header = _read_header(path)
            rollback_file(copy).unlink(missing_ok=True)
            with suppress(FileNotFoundError):
                shutil.copyfile(rollback_file(path), rollback_file(copy))
            shutil.copyfile(path, copy)
            if _read_header(path) == header:
                break
        size = copy.stat().st_size
        try:
            with closing(sqlite3.connect(copy)) as db:
                db.execute("PRAGMA user_version")  # any read rolls back first
        except sqlite3.Error as error:
            # Damage is for the caller to find, but a copy that was left half done is no evidence.
            if sqlite_code(error) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise OSError(errno.EIO, str(error)) from error
        if copy.stat().st_size > size:  # a damaged rollback file can claim any size
            os.truncate(copy, size)
        yield copy


def sqlite_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _read_header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEADER_SIZE)


@cache
def _our_header() -> bytes:
    return schema.empty_journal()[:_HEADER_SIZE]


def _is_like_ours(header: bytes, parts: Sequence[slice]) -> bool:
    return all(header[part] == _our_header()[part] for part in parts)


def _refuse_if_newer(path: Path, header: bytes) -> None:
    version = int.from_bytes(header[_VERSION])
    # Formats go up one at a time, so a change to a higher byte alone is damage.
    if _is_like_ours(header, _WHOSE_FILE) and version & 0xFF > schema.FORMAT:
        raise UserError(
            f"The journal {path} is from a newer version of Table Companion (format {version}; "
            f"this version reads up to {schema.FORMAT}), and has been left untouched. "
            "Upgrade, or name another folder with --data-dir."
        )
