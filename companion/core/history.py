"""The actions in force, each with the night that it led to. Undo is one step back along them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from companion.core.action import RECREDITED, Action, Event, Refusal, action
from companion.core.keys import SEATS
from companion.core.night import Night, Outcome, Rulebook
from companion.core.seats import colour_button
from companion.core.words import Text

UNDO = Action("undo")


class Tally(Mapping[tuple[int, str], int]):
    """How often each player has had each kind of event, by player id and kind.

    Every entry keeps its own, so a new one shares the counts of the players that it leaves alone.
    """

    def __init__(self, by_player: Sequence[Mapping[str, int]] = ()) -> None:
        self._by_player = by_player

    def plus(self, who: int, kind: str, change: int) -> Tally:
        by_player = [*self._by_player, *[{}] * (who + 1 - len(self._by_player))]
        counts = {**by_player[who], kind: self.get((who, kind), 0) + change}
        by_player[who] = {each: n for each, n in counts.items() if n > 0}
        return Tally(by_player)

    def __getitem__(self, key: tuple[int, str]) -> int:
        who, kind = key
        return (self._by_player[who] if who < len(self._by_player) else {})[kind]

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return ((who, kind) for who, counts in enumerate(self._by_player) for kind in counts)

    def __len__(self) -> int:
        return sum(map(len, self._by_player))


@dataclass(frozen=True, slots=True)
class Entry:
    """An action in force, with its line in the record and what it led to."""

    line: int
    action: Action
    night: Night
    events: tuple[Event, ...] = ()
    warnings: tuple[Text, ...] = ()
    tally: Tally = field(default_factory=Tally)
    """Of the tallied kinds of event, up to here."""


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
                    tally = tally.plus(who, event.kind, 1)
            elif event.kind == RECREDITED and event.by is not None:
                tally = tally.plus(event.by, event.note, -1).plus(event.who[0], event.note, 1)
        entry = Entry(line, action, outcome.night, outcome.events, outcome.warnings, tally)
        self.entries.append(entry)
        return entry

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def events(self, *kinds: str) -> Iterator[Event]:
        """The events of these kinds, oldest first."""
        return (event for entry in self.entries for event in entry.events if event.kind in kinds)

    def results(self) -> dict[str, object]:
        """Every game's results, as if the record ended here."""
        end = self.night.close()

        def events(*kinds: str) -> Iterator[Event]:
            yield from self.events(*kinds)
            yield from (event for event in end.events if event.kind in kinds)

        def names(event: Event) -> list[str]:
            return [player.name for player in seats.each(event.who)]

        games, seats = self.book.games, end.night.seats
        results: dict[str, object] = {}
        for game in games:
            own = game.results(end.night.state(game), seats, events)
            results |= {key: results.get(key) if it is None else it for key, it in own.items()}
        drinks: Counter[str] = Counter()
        for event in events(*(kind for game in games for kind in game.drinks)):
            drinks.update(dict.fromkeys(names(event), event.amounts[0]))
        finishes = events(*(kind for game in games for kind in game.finishes))
        return results | {"finishes": list(map(names, finishes)), "drinks": dict(drinks)}


def opening_actions(
    book: Rulebook,
    rules: Mapping[str, str],
    names: Sequence[str],
    mode: str | None,
    *,
    buttons: Sequence[int] = (),
    given: Iterable[str] = (),
    before_the_game: Iterable[Action] = (),
) -> tuple[Action, ...]:
    """The first lines of a night. Raises `Refusal` now, so that half a night is never saved.

    `buttons` has each player's seat button, if they are not the first few. `given` has the names
    that somebody chose, which stay as they are even if they are a seat's colour.
    """
    house = {name: v for name, v in rules.items() if v != book.house_rules[name].default}
    lines = [action("players", *names)]
    if buttons and list(buttons) != list(SEATS[: len(names)]):
        lines.append(action("buttons", *buttons))
    lines += [action("rename", name, name) for name in given if colour_button(name)]
    lines += [action("rule", *rule) for rule in house.items()]
    lines += [*before_the_game, action("game", mode)] if mode else []
    night = book.empty_night()
    for line in lines:
        night = night.apply(line).night
    return tuple(lines)
