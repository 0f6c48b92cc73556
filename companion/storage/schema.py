"""The journal's format: its tables, and how a night is written to them and read back."""

import sqlite3
import zlib
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

from companion.storage.packed_nights import PackedLines, PackedNights, decode, encode
from companion.storage.stored_night import JournalContents, NightInfo, StoredLine

FILE_NAME = "journal.sqlite3"
FORMAT = 1
APPLICATION_ID = int.from_bytes(b"OCHO")
PAGE_SIZE = 4096

Value = int | bytes | None
Row = tuple[Value, ...]
"""Text is handled as bytes, so that neither a damaged row nor an odd name can fail to decode."""

# Every row ends in a checksum of its table's name and its other values. SQLite does not notice a
# changed letter, and the checksum also tells which table a row from a wrecked file belongs to.
_TABLES = f"""
PRAGMA page_size = {PAGE_SIZE};
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE nights (
    number INTEGER NOT NULL UNIQUE,
    started TEXT NOT NULL,
    heard INTEGER NOT NULL,
    deleted INTEGER NOT NULL,
    checksum INTEGER NOT NULL
);
CREATE TABLE lines (
    night INTEGER NOT NULL,
    position INTEGER NOT NULL,
    text TEXT NOT NULL,
    outcome TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    UNIQUE (night, position)
);
"""


_LINE = "SELECT rowid, night, position, text, outcome, checksum FROM lines"


class Damaged(Exception):
    """A row that was read is altered, missing or out of place."""


def put_night(db: sqlite3.Connection, number: int, started: str, heard: int) -> None:
    """Write a night's heading, which makes it the latest."""
    _put_night(db, number, encode(started), heard, 0)


def put_lines(db: sqlite3.Connection, night: int, first: int, lines: Iterable[StoredLine]) -> None:
    """Write lines from position `first` on. Positions start at 1."""
    db.executemany(
        "INSERT INTO lines VALUES (?, ?, CAST(? AS TEXT), CAST(? AS TEXT), ?)",
        (
            _with_checksum("lines", (night, position, encode(line.text), encode(line.outcome)))
            for position, line in enumerate(lines, first)
        ),
    )


def erase_night(db: sqlite3.Connection, number: int) -> None:
    """Delete a night, and keep only its number."""
    db.execute("DELETE FROM lines WHERE night = ?", (number,))
    _put_night(db, number, b"", 0, 1)


def has_night(rows: Iterable[tuple[int, Row]], number: int) -> bool:
    """Whether any of these rows, sound or not, is a line or the heading of this night."""
    return any(row[:1] == (number,) for _, row in rows)


def last_number(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(number), 0) FROM nights").fetchone()[0])


def latest_heading(db: sqlite3.Connection) -> tuple[int, str, int] | None:
    """What `put_night` was given for the latest night."""
    latest = "SELECT number, started, heard FROM nights WHERE NOT deleted ORDER BY rowid DESC"
    return next(iter(db.execute(f"{latest} LIMIT 1").fetchall()), None)


def empty_journal() -> bytes:
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(_TABLES)
        return db.serialize()


def build(path: Path, contents: JournalContents) -> None:
    """Write a new journal that holds these contents, and leave it to the caller to sync."""
    path.write_bytes(empty_journal())
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        for number in sorted(contents.erased):
            erase_night(db, number)
        for night in contents.nights.values():
            put_night(db, night.number, night.started, night.heard)
            put_lines(db, night.number, 1, night.lines)
        db.commit()


def select_starts(db: sqlite3.Connection) -> dict[int, str]:
    """When each night started, by number, in the order that they were last played."""
    return {n: decode(started) for _, n, started, _, gone, _ in _headings(db) if not gone}


def select_nights(db: sqlite3.Connection, numbers: Collection[int | None]) -> JournalContents:
    """These nights and no others, each one checked. None stands for the latest."""
    headings = _headings(db)
    kept = [heading for heading in headings if not heading[4]]
    rows = [row for row in kept if row[1] in numbers or (None in numbers and row is kept[-1])]
    for number in [heading[1] for heading in rows]:
        rows += db.execute(f"{_LINE} WHERE night = ? ORDER BY position", (number,))
        # Those came through the index, which could have lost the end of the night unnoticed.
        after = db.execute("SELECT night FROM lines WHERE rowid > ? LIMIT 1", rows[-1][:1])
        if after.fetchone() == (number,):
            raise Damaged
    rows += (heading for heading in headings if heading[4])
    contents = assemble(((row[0], row[1:]) for row in rows), damaged=False)
    if contents.damaged:
        raise Damaged
    return contents


def select_outlines(db: sqlite3.Connection, beginnings: Sequence[str]) -> list[NightInfo]:
    """Every night, with only those lines that begin in one of these ways, and only they checked."""
    starts = select_starts(db)
    lines: dict[int, list[str]] = {number: [] for number in starts}
    wanted = " OR ".join(["text >= ? AND text < ?"] * len(beginnings))
    bounds = [bound for start in beginnings for bound in (start, f"{start}\U0010ffff")]
    for row in db.execute(f"{_LINE} WHERE {wanted}", bounds):
        _, night, position, text, _, _ = row
        if not _intact("lines", row[1:]) or night not in lines:
            raise Damaged
        found = lines[night]
        found += [""] * (position - len(found))
        found[position - 1] = decode(text)
    return [NightInfo(number, starts[number], tuple(lines[number])) for number in starts]


def check(db: sqlite3.Connection) -> int:
    """Read every page, and every night in turn. Returns how many nights there are."""
    _check_pages(db, "1")
    lengths = [len(select_nights(db, [n]).nights[n].lines) for n in select_starts(db)]
    if db.execute("SELECT count(*) FROM lines").fetchone() != (sum(lengths),):
        raise Damaged
    return len(lengths)


def _headings(db: sqlite3.Connection) -> list[Any]:
    _check_pages(db, "nights")
    rows = db.execute(
        "SELECT rowid, number, started, heard, deleted, checksum FROM nights ORDER BY rowid"
    ).fetchall()
    if not all(_intact("nights", row[1:]) for row in rows):
        raise Damaged
    return rows


def _check_pages(db: sqlite3.Connection, scope: str) -> None:
    if db.execute(f"PRAGMA integrity_check({scope})").fetchone() != (b"ok",):
        raise Damaged


def assemble(rows: Iterable[tuple[int, Row]], *, damaged: bool) -> JournalContents:
    """Put rows, each with its rowid, together as nights up to a line that is missing or altered."""
    order: dict[int, int] = {}
    headings: dict[int, tuple[str, int]] = {}
    deleted: set[int] = set()
    found = PackedLines()
    for rowid, row in rows:
        match row:
            case (int(night), int(at), bytes(text), bytes(outcome), _) if _intact("lines", row):
                found.add(night, at, text, outcome)
            case (int(night), bytes(started), int(heard), gone, _) if _intact("nights", row):
                headings[night] = (decode(started), heard)
                order[night] = rowid
                if gone:
                    deleted.add(night)
            case _:
                damaged = True

    numbers = headings.keys() | found.nights
    nights = PackedNights(found)
    # A night that has lost its heading is taken for the latest, unless a later one has its own.
    last = max(headings, default=0)
    for number in sorted(numbers - deleted, key=lambda n: (n > last, order.get(n, 0), n)):
        positions = found.of(number).keys()
        length = next(n for n in count() if n + 1 not in positions)
        damaged |= number not in headings or not length or length < len(positions)
        if length:
            started_at, mark = headings.get(number, ("", length))
            nights.keep(number, started_at, min(mark, length), length)
    return JournalContents(nights, frozenset(numbers.difference(nights)), damaged)


def _put_night(db: sqlite3.Connection, *values: Value) -> None:
    # Replacing the row gives it the highest rowid, and that is what marks the latest night.
    db.execute(
        "INSERT OR REPLACE INTO nights VALUES (?, CAST(? AS TEXT), ?, ?, ?)",
        _with_checksum("nights", values),
    )


def _with_checksum(table: str, values: Row) -> Row:
    return (*values, _checksum(table, values))


def _checksum(table: str, values: Row) -> int:
    fields = [value if isinstance(value, bytes) else b"%r" % value for value in values]
    return zlib.crc32(b"\x1f".join([table.encode(), *fields]))


def _intact(table: str, row: Row) -> bool:
    return _checksum(table, row[:-1]) == row[-1]
