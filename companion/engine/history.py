"""The actions in force, each with the night that it led to. Undo is one step back along them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rpds import HashTrieMap

from companion.base.words import Text
from companion.engine.action import Action, Event, Refusal, action
from companion.engine.night import Night, Outcome, Rulebook

UNDO = Action("undo")


@dataclass(frozen=True, slots=True)
class Entry:
    """An action in force, with its line in the record and what it led to."""

    line: int
    action: Action
    night: Night
    events: tuple[Event, ...] = ()
    warnings: tuple[Text, ...] = ()
    tally: HashTrieMap[tuple[int, str], int] = field(default_factory=HashTrieMap)
    """How often each player has had each tallied kind of event, up to here."""


class History:
    """The entries in force, oldest first."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.entries: list[Entry] = []
        self._start = Entry(0, Action(""), book.empty_night())

    @property
    def latest(self) -> Entry:
        return self.entries[-1] if self.entries else self._start

    @property
    def night(self) -> Night:
        return self.latest.night

    def play(self, action: Action, line: int) -> Entry:
        """Add the action and return its entry; for `undo`, remove the latest and return that."""
        if action != UNDO:
            return self.add(action, line, self.night.apply(action))
        if len(self.entries) < 2:
            raise Refusal("nothing-to-undo")
        return self.entries.pop()

    def add(self, action: Action, line: int, outcome: Outcome) -> Entry:
        tally, tallied = self.latest.tally, self.book.tallied
        for event in outcome.events:
            if event.kind in tallied:
                for who in event.who if event.by is None else (event.by,):
                    tally = tally.insert((who, event.kind), tally.get((who, event.kind), 0) + 1)
        entry = Entry(line, action, outcome.night, outcome.events, outcome.warnings, tally)
        self.entries.append(entry)
        return entry

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def events(self, *kinds: str) -> Iterator[Event]:
        """The events of these kinds, oldest first."""
        return (event for entry in self.entries for event in entry.events if event.kind in kinds)

    def warnings(self) -> Iterator[tuple[int, tuple[Text, ...]]]:
        """Each line that has warnings, with them."""
        return ((entry.line, entry.warnings) for entry in self.entries if entry.warnings)

    def results(self) -> dict[str, object]:
        """Every game's results, as if the record ended here."""
        end = self.night.close()

        def events(*kinds: str) -> Iterator[Event]:
            yield from self.events(*kinds)
            yield from (event for event in end.events if event.kind in kinds)

        results: dict[str, object] = {}
        for game in self.book.games:
            results |= game.results(end.night.state(game), end.night.table, events)
        return results


def opening_actions(
    book: Rulebook, rules: Mapping[str, str], names: Sequence[str], mode: str | None
) -> tuple[Action, ...]:
    """The first lines of a night. Raises `Refusal` now, so that half a night is never saved."""
    house = {name: v for name, v in rules.items() if v != book.house_rules[name].default}
    lines = [action("players", *names), *(action("rule", *rule) for rule in house.items())]
    lines += [action("game", mode)] if mode else []
    night = book.empty_night()
    for line in lines:
        night = night.apply(line).night
    return tuple(lines)
