"""A history that stays small however long the record is."""

import pickle
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from companion.base.words import Text
from companion.engine.action import Action, Event
from companion.engine.history import Entry, History
from companion.engine.night import Rulebook

STRETCH = 1000


@dataclass(frozen=True, slots=True)
class _Stretch:
    """A run of older entries, compressed. Only the first keeps its night."""

    first: Entry
    later_actions: bytes
    events: bytes
    warnings: bytes


class PackedHistory(History):
    """A history whose `entries` are only the latest. Earlier ones are played again when needed."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self._stretches: list[_Stretch] = []

    def play(self, action: Action, line: int) -> Entry:
        entry = super().play(action, line)
        # A stretch stays unpacked, so that undoing to and fro never plays one again and again.
        if len(self.entries) > 2 * STRETCH:
            self._stretches.append(_packed(self.entries[:STRETCH]))
            del self.entries[:STRETCH]
        elif len(self.entries) == 1 and self._stretches:
            self.entries[:0] = self._unpacked(self._stretches.pop())
        return entry

    def __iter__(self) -> Iterator[Entry]:
        for stretch in self._stretches:
            yield from self._unpacked(stretch)
        yield from self.entries

    def events(self, *kinds: str) -> Iterator[Event]:
        for stretch in self._stretches:
            yield from (Event(*fields) for fields in _load(stretch.events) if fields[0] in kinds)
        yield from super().events(*kinds)

    def warnings(self) -> Iterator[tuple[int, tuple[Text, ...]]]:
        for stretch in self._stretches:
            yield from _load(stretch.warnings)
        yield from super().warnings()

    def _unpacked(self, stretch: _Stretch) -> list[Entry]:
        again = History(self.book)
        again.entries.append(stretch.first)
        for line, verb, words in _load(stretch.later_actions):
            again.play(Action(verb, words), line)
        return again.entries


def _packed(entries: list[Entry]) -> _Stretch:
    return _Stretch(
        entries[0],
        _dump([(entry.line, entry.action.verb, entry.action.words) for entry in entries[1:]]),
        _dump([tuple(event) for entry in entries for event in entry.events]),
        _dump([(entry.line, entry.warnings) for entry in entries if entry.warnings]),
    )


def _dump(rows: list[Any]) -> bytes:
    return zlib.compress(pickle.dumps(rows), level=1)


def _load(packed: bytes) -> Any:
    """Rows that `_dump` made in this process. No file is ever unpickled."""
    return pickle.loads(zlib.decompress(packed))
