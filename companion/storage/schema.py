"""The journal's format: its tables, and how a night is written to them and read back."""

import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing

from companion.storage.stored_night import JournalContents, StoredLine, StoredNight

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


def put_night(db: sqlite3.Connection, number: int, started: str, heard: int) -> None:
    _put_night(db, number, _encode(started), heard, 0)


def put_lines(db: sqlite3.Connection, night: int, first: int, lines: Iterable[StoredLine]) -> None:
    """Write lines from position `first` on. Positions start at 1."""
    db.executemany(
        "INSERT INTO lines VALUES (?, ?, CAST(? AS TEXT), CAST(? AS TEXT), ?)",
        (
            _with_checksum("lines", (night, position, _encode(line.text), _encode(line.outcome)))
            for position, line in enumerate(lines, first)
        ),
    )


def erase_night(db: sqlite3.Connection, number: int) -> None:
    """Delete a night, and keep only its number."""
    db.execute("DELETE FROM lines WHERE night = ?", (number,))
    _put_night(db, number, b"", 0, 1)


def last_number(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(number), 0) FROM nights").fetchone()[0])


def build(contents: JournalContents) -> bytes:
    """A whole journal file that holds these contents."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(_TABLES)
        for number in sorted(contents.erased):
            erase_night(db, number)
        for night in contents.nights.values():
            put_night(db, night.number, night.started, night.heard)
            put_lines(db, night.number, 1, night.lines)
        db.commit()
        return db.serialize()


def select_rows(image: bytes) -> list[Row] | None:
    """Every row of a journal file, or None if SQLite finds fault with it."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.text_factory = bytes
        try:
            db.deserialize(image)
            if db.execute("PRAGMA integrity_check(1)").fetchone() != (b"ok",):
                return None
            return [
                *db.execute("SELECT number, started, heard, deleted, checksum FROM nights"),
                *db.execute("SELECT night, position, text, outcome, checksum FROM lines"),
            ]
        # SQLite's complaint may quote damaged bytes, which Python then fails to decode.
        except (sqlite3.Error, UnicodeDecodeError):
            return None


def assemble(rows: Iterable[Row], *, damaged: bool) -> JournalContents:
    """Put rows together as nights, each up to its first line that is missing or altered."""
    headings: dict[int, tuple[str, int]] = {}
    deleted: set[int] = set()
    found: defaultdict[int, dict[int, StoredLine]] = defaultdict(dict)
    for row in rows:
        match row:
            case (int(night), int(at), bytes(text), bytes(outcome), _) if _intact("lines", row):
                found[night][at] = StoredLine(_decode(text), _decode(outcome))
            case (int(night), bytes(started), int(heard), gone, _) if _intact("nights", row):
                headings[night] = (_decode(started), heard)
                if gone:
                    deleted.add(night)
            case _:
                damaged = True

    numbers = headings.keys() | found.keys()
    nights = {}
    for number in sorted(numbers - deleted):
        lines: list[StoredLine] = []
        while line := found[number].get(len(lines) + 1):
            lines.append(line)
        damaged |= number not in headings or not lines or len(lines) < len(found[number])
        if lines:
            started_at, mark = headings.get(number, ("", len(lines)))
            nights[number] = StoredNight(number, started_at, tuple(lines), min(mark, len(lines)))
    return JournalContents(nights, frozenset(numbers - nights.keys()), damaged)


def _put_night(db: sqlite3.Connection, *values: Value) -> None:
    db.execute(
        "INSERT INTO nights VALUES (?, CAST(? AS TEXT), ?, ?, ?) ON CONFLICT (number) DO UPDATE "
        "SET (started, heard, deleted, checksum) = "
        "(excluded.started, excluded.heard, excluded.deleted, excluded.checksum)",
        _with_checksum("nights", values),
    )


def _with_checksum(table: str, values: Row) -> Row:
    fields = (value if isinstance(value, bytes) else str(value).encode() for value in values)
    return (*values, zlib.crc32(b"\x1f".join((table.encode(), *fields))))


def _intact(table: str, row: Row) -> bool:
    return _with_checksum(table, row[:-1]) == row


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")
