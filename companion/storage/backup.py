"""A box's nights, names and own games as one file, and the adding of such a file to another box.

The file is gzipped JSON lines, so that years of nights are handled one at a time, and a changed or
missing byte is noticed. docs/reference/storage.md gives the format.
"""

import gzip
import io
import itertools
import json
import re
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion.core.errors import UserError
from companion.core.loop import VirtualLoop
from companion.storage import schema
from companion.storage.data_folder import GAMES_NAME, write_atomically
from companion.storage.journal_file import describe_error, open_database
from companion.storage.preferences import Preferences
from companion.storage.reader import check_journal, read_contents, read_starts
from companion.storage.stored_night import JournalContents, StoredLine, StoredNight

FORMAT = 1
MOST_BYTES = 64 * 2**20
TOO_LARGE = "It is larger than a backup may be."

_MOST_UNPACKED, _LONGEST_ENTRY, _MOST_ENTRIES = 256 * 2**20, 8 * 2**20, 10_000
_BUSY_TIMEOUT = 5.0
# The rest belong to one box: its volume and voice, and above all its join code.
_CARRIED = ("names", "spoken-names", "feminine-titles", "house-rules")

_Carried = dict[str, list[str] | dict[str, str | dict[str, str]]]
_Outcome = list[tuple[str, list[int], list[int], int | None, str]]


class _Heading(Struct, tag="table-companion-backup"):
    format: int


class _Names(Struct, tag="preferences"):
    values: _Carried


class _Night(Struct, tag="night"):
    started: Annotated[str, Meta(pattern=r"\A[0-9T:+?-]{0,40}\Z")]
    heard: Annotated[int, Meta(ge=0)]
    lines: Annotated[list[tuple[str, str]], Meta(min_length=1)]

    def __post_init__(self) -> None:
        self.heard = min(self.heard, len(self.lines))


class _Game(Struct, tag="game"):
    name: Annotated[str, Meta(pattern=r"\A[^/]{1,200}\.toml\Z")]
    content: bytes


_Entry = _Heading | _Names | _Night | _Game


@dataclass(slots=True)
class Restored:
    """How many nights and games a restore added, and the preferences that are still to add."""

    nights: int = 0
    games: int = 0
    preferences: _Carried = field(default_factory=dict)

    def add_preferences(self, preferences: Preferences) -> int:
        """Add what these lack, and return how many names were new. Call it on their own loop."""
        new_names = 0
        for key in filter(self.preferences.__contains__, _CARRIED):
            ours, theirs = preferences.get(key), self.preferences[key]
            if isinstance(theirs, dict):
                preferences.set(key, theirs | (ours if isinstance(ours, dict) else {}))
            else:
                ours = ours if isinstance(ours, list) else []
                known = {str(name).casefold() for name in ours}
                new = [name for name in theirs if name.casefold() not in known]
                preferences.set(key, ours + new)
                new_names += len(new) if key == "names" else 0
        return new_names


def backup_name() -> str:
    return f"table-companion-{date.today()}.backup"


def make_backup(data_dir: Path) -> bytes:
    """The file's contents. It takes no lock, so the box may be running. Raises UserError."""
    packed = io.BytesIO()
    try:
        if not data_dir.is_dir():
            raise UserError(f"There is no data folder at {data_dir}.")
        with gzip.open(packed, "wt", 6, "ascii", newline="\n") as file:
            for entry in _gather(data_dir):
                print(json.dumps(msgspec.to_builtins(entry)), file=file)
        _check(packed.getvalue())  # better now than when the old box has gone
    except OSError as error:
        raise UserError(f"Cannot read {error.filename or data_dir}: {error.strerror}.") from error
    except UserError as error:
        raise UserError(f"No backup was made. {error}") from error
    return packed.getvalue()


def restore_backup(backup: bytes, data_dir: Path) -> Restored:
    """Add the nights and games that the folder lacks, having first checked the whole file.

    The caller, or the running box that it is part of, holds the folder's lock. Raises UserError.
    """
    path, restored = data_dir / schema.FILE_NAME, Restored()
    try:
        _check(backup)
        if check_journal(path)[1].damaged:
            raise UserError("This box's journal is damaged. Run companion nights mend first.")
    except OSError as error:
        raise UserError(f"Nothing was restored. Cannot read {path}: {error.strerror}.") from error
    except UserError as error:
        raise UserError(f"Nothing was restored. {error}") from error
    try:
        with closing(open_database(path, JournalContents(), _BUSY_TIMEOUT)) as db:
            nights = _NightAdder(db, path)
            for entry in _entries(backup):
                match entry:
                    case _Night():
                        restored.nights += nights.add(entry)
                    case _Game():
                        restored.games += _add_game(entry, data_dir / GAMES_NAME)
                    case _Names():
                        restored.preferences = entry.values
    except (OSError, sqlite3.Error) as error:
        again = "Nothing is lost; restore the file again to add the rest."
        raise UserError(f"The restore stopped. {describe_error(error)} {again}") from error
    return restored


def _gather(data_dir: Path) -> Iterator[_Entry]:
    yield _Heading(FORMAT)
    with closing(Preferences(data_dir, VirtualLoop())) as preferences:
        values = {key: preferences.get(key) for key in _CARRIED}
    yield _Names({key: it for key, it in values.items() if isinstance(it, list | dict)})
    for game in sorted((data_dir / GAMES_NAME).glob("*.toml")):
        yield _Game(game.name, game.read_bytes())
    for night in _stored_nights(data_dir / schema.FILE_NAME):
        yield _Night(night.started, night.heard, [(it.text, it.outcome) for it in night.lines])


def _stored_nights(path: Path) -> Iterator[StoredNight]:
    """In the order that they were last played. Of a damaged journal, all that can be read."""
    _, recovered = check_journal(path)
    if recovered.damaged:
        yield from recovered.nights.values()
    else:
        nights = (read_contents(path, [number]).night(number) for number in read_starts(path))
        yield from filter(None, nights)


def _check(backup: bytes) -> None:
    for _ in _entries(backup):
        pass


def _entries(backup: bytes) -> Iterator[_Entry]:
    """Raises UserError at the first thing that is wrong."""
    if len(backup) > MOST_BYTES:
        raise UserError(TOO_LARGE)
    problem = "That is not a backup of Table Companion."
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(backup)) as file:
            heading = _parse(file.readline(1024))
            if not isinstance(heading, _Heading):
                raise UserError(problem)
            if heading.format > FORMAT:
                raise UserError("The backup is from a newer version. Upgrade this box first.")
            problem = "The backup is damaged or cut short. Make it again."
            for n, line in enumerate(iter(lambda: file.readline(_LONGEST_ENTRY), b"")):
                if len(line) == _LONGEST_ENTRY or n > _MOST_ENTRIES or file.tell() > _MOST_UNPACKED:
                    raise UserError(TOO_LARGE)
                yield _parse(line)
    except (OSError, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise UserError(problem) from error


def _parse(line: bytes) -> _Entry:
    # Through json, since msgspec's own refuses a name that was typed in a broken encoding.
    entry: _Entry = msgspec.convert(json.loads(line), _Entry)
    if isinstance(entry, _Night):
        for _, outcome in entry.lines:
            msgspec.convert(json.loads(outcome), _Outcome)
    return entry


class _NightAdder:
    """Adds nights under new numbers, a commit each, so that a running box saves in between."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db = db
        self._path = path
        self._added: set[int] = set()
        self._by_start: defaultdict[str, list[int]] = defaultdict(list)
        for number, started in read_starts(path).items():
            self._by_start[started].append(number)

    def add(self, night: _Night) -> bool:
        """False if a night that started at the same moment has all of its lines already."""
        db, lines = self._db, tuple(itertools.starmap(StoredLine, night.lines))
        if twins := self._by_start[night.started]:
            found = read_contents(self._path, twins).nights.values()
            if any(twin.lines[: len(lines)] == lines for twin in found):
                return False
        db.execute("BEGIN IMMEDIATE")
        number = schema.last_number(db) + 1
        latest = schema.latest_heading(db)
        schema.put_night(db, number, night.started, night.heard)
        schema.put_lines(db, number, 1, lines)
        if latest and latest[0] not in self._added:  # the box's own night stays the one to resume
            schema.put_night(db, *latest)
        db.execute("COMMIT")
        self._added.add(number)
        twins.append(number)
        return True


def _add_game(game: _Game, folder: Path) -> bool:
    """False if it is there already. Another game of the same name keeps its file."""
    stem = re.sub(r"[^\w ()-]", "-", game.name.removesuffix(".toml"))[:60]  # fit for any system
    folder.mkdir(exist_ok=True)
    if any(file.read_bytes() == game.content for file in folder.glob("*.toml")):
        return False
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.toml" for n in itertools.count(1))
    write_atomically(next(path for path in paths if not path.exists()), game.content)
    return True
