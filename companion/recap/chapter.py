"""What a game's `recap.py` is given, and what its `chapter(played)` gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from companion.core.action import Event
from companion.core.awards import Award
from companion.core.seats import Seats
from companion.core.words import Player, Text, Value


def recap(key: str, /, **values: Value) -> Text:
    """A line of the recap's pages."""
    return Text(f"recap.{key}", values)


@dataclass(frozen=True, slots=True)
class PlayedNight:
    """What happened, as it was ruled at the time. Today's rules may not agree with it."""

    events: tuple[Event, ...]
    seats: Seats
    tally: Mapping[tuple[int, str], int]
    """By player id and kind of event."""

    def of_kind(self, kind: str) -> list[Event]:
        return [event for event in self.events if event.kind == kind]


@dataclass(frozen=True, slots=True)
class Tally:
    """How often something happened to each player. Never an amount drunk."""

    label: Text
    counts: Mapping[Player, int]
    emblem: Literal["card", "token", "dome"]
    face: str = ""
    """A character to draw on the emblem."""


@dataclass(frozen=True, slots=True)
class Ranks:
    """The finishing order of each game, which is drawn as a chart."""

    key: Text
    """How to read the chart, where first place is the top row and last place is a square."""
    games: tuple[Mapping[Player, Value], ...]
    """Each finished game's players with their titles, from first place down."""


@dataclass(frozen=True, slots=True)
class Quotes:
    """Words that players typed, under a heading."""

    heading: Text
    said: tuple[tuple[Player, Value], ...]
    withdrawn: Mapping[tuple[Player, Value], Text] = field(default_factory=dict)
    """Those that were taken back, each with the word for that."""


@dataclass(frozen=True, slots=True)
class Chapter:
    """One game's part of the recap."""

    title: Text
    summary: Text
    tallies: tuple[Tally, ...] = ()
    ranks: Ranks | None = None
    quotes: Quotes | None = None
    awards: tuple[Award, ...] = ()

    @property
    def tallied(self) -> list[Player]:
        """In the order that they sat down, since it is no contest."""
        players = {player for tally in self.tallies for player in tally.counts}
        return sorted(players, key=lambda player: player.id)


ChapterWriter = Callable[[PlayedNight], Chapter | None]
"""A game's function that writes its chapter, or gives None if the game was not played."""
