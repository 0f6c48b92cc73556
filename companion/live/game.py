"""What a game brings to the live table, and what it is shown of it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any, TypeVar, cast

from companion.core.action import Action, Event, action
from companion.core.awards import Award
from companion.core.history import Entry
from companion.core.keys import Key
from companion.core.night import Night
from companion.core.rules import Rules, S
from companion.core.seats import Seats
from companion.core.words import Player, Text, show, term
from companion.live.asks import Ask, Option
from companion.live.board import Board, Row, SideList, Stage
from companion.live.counts import Counts
from companion.live.lesson import Teacher
from companion.live.line import Line
from companion.live.listed import Listed
from companion.live.remarks import Remark
from companion.live.steps import Mark, Telling
from companion.phrases import Wording
from companion.recap.chapter import Chapter, PlayedNight

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Now:
    """The table as it stands. There is a new one after every change, and nothing writes to it."""

    night: Night
    lines: Sequence[Line]
    """Those in force, oldest first."""
    marks: Mapping[Hashable, object]
    phones: frozenset[int]
    """The players who are at their phones."""
    counts: Counts
    wording: Wording
    time: float
    data_dir: Path

    @property
    def seats(self) -> Seats:
        return self.night.seats

    def state(self, rules: Rules[S]) -> S:
        return self.night.state(rules)

    def marked(self, key: Hashable, default: T) -> T:
        return cast(T, self.marks.get(key, default))

    def this_game(self) -> Iterator[Line]:
        """Newest first, back to its `game` line."""
        for line in reversed(self.lines):
            yield line
            if line.action.verb == "game":
                return

    def events(self) -> list[Event]:
        """Those of this game, oldest first."""
        return [event for line in self.since("game") for event in line.entry.events]

    def tonight(self, kind: str) -> list[Event]:
        """The events of this kind in every game, oldest first."""
        return [event for line in self.lines for event in line.entry.events if event.kind == kind]

    def since(self, verb: str) -> list[Line]:
        """The latest line with this verb and all after it, oldest first."""
        later = list(takewhile(lambda line: line.action.verb != verb, reversed(self.lines)))
        return list(self.lines[-len(later) - 1 :])

    def recent(self, seconds: float) -> Iterator[Line]:
        """The lines of the last few seconds, newest first."""
        return takewhile(lambda line: line.at > self.time - seconds, reversed(self.lines))

    def tallies(self, kinds: Iterable[str]) -> Iterator[Ask]:
        """How often each thing has happened to each player. In seat order: it is no contest."""
        tally = self.lines[-1].entry.tally
        for kind in kinds:
            counts = {player: tally.get((player.id, kind), 0) for player in self.seats.players}
            if rows := tuple(Row("", player, n) for player, n in counts.items() if n):
                yield Ask(kind, show(f"tally-{kind}"), rows=rows)


@dataclass(frozen=True, slots=True)
class News:
    """One thing that has happened to one player, for their phone."""

    who: int
    text: Text
    owed: bool = False
    """It calls for a drink that nothing counts, so playing on does not put it away."""
    holds: Callable[[Night], bool] = lambda night: True
    """Whether it is still true, and so worth telling."""


class Game(ABC):
    """One game, as functions of `Now`. It holds no state, so it is right after any undo.

    Where a method takes `me`, that is the player whose phone is asking. None is the table as a
    whole: the keys, which may answer for anyone.
    """

    rules: Rules[Any]
    teacher = Teacher()
    can_be_retracted: tuple[str, ...] = ()
    """The verbs that cost a player enough for their phone to offer them back."""
    phrases: Path | None = None
    """A folder laid out as `companion/languages` is, if it brings its phrases with it."""

    # Asked only of the game in hand.

    @abstractmethod
    def turn(self, now: Now, me: Player | None) -> Ask | None:
        """What the table is waiting for. Only a player can have nothing to answer."""

    @abstractmethod
    def board(self, now: Now) -> Board: ...

    def card_keys(self, now: Now) -> frozenset[Key]:
        """The keys on which its cards are tapped in."""
        return frozenset()

    def own_stage(self, now: Now, me: Player) -> Stage | None:
        """In place of the board's, for a player who is neither asked anything nor drinking."""
        return None

    def house(self, night: Night) -> Mapping[str, str] | None:
        """The house rules that it is being played by, or None between two games."""
        return None

    def before_the_first_card(self, night: Night) -> bool:
        return False

    def must_wait(self, now: Now, action: Action, after: Night) -> bool:
        """Whether the action is held back, because it would cut short somebody's choice."""
        return False

    def typed_for(self, entry: Entry) -> Iterable[Sequence[Mark]]:
        """The presses behind a line from before a restart, which its undo lays out again."""
        return ()

    def remarks(self, now: Now, entry: Entry, before: Night) -> Iterable[Remark]:
        """What could be said of the line just saved, the best first. At most one is."""
        return ()

    def awards(self, now: Now) -> Iterable[Award]:
        """The best first. It is asked only while the `turn` is a `summary`."""
        return ()

    # Asked of every game, since ranks, for one, hold through the others.

    def listed(self, night: Night, data_dir: Path) -> Iterable[Listed]:
        """Its entries in the list of games. It is asked afresh whenever that is showing."""
        modes = (mode.name for mode in self.rules.modes)
        return (Listed(mode, term(mode), (action("game", mode),)) for mode in modes)

    def asks(self, now: Now, me: Player | None, *, in_hand: bool) -> Iterable[Ask]:
        """What can be done at any time. Each says `where` it is found."""
        return ()

    def menu(self, now: Now, *, in_hand: bool) -> Iterable[Option]:
        """Its entries on the menu's first page. 1 and 3 are free for the game in hand."""
        return ()

    def players_menu(self, now: Now, *, in_hand: bool) -> Iterable[Option]:
        return ()

    def standings(self, now: Now) -> Iterable[Ask]:
        return now.tallies(self.rules.tallied)

    def side_lists(self, now: Now, *, in_hand: bool) -> Iterable[SideList]:
        return ()

    def chapter(self, played: PlayedNight) -> Chapter | None:
        """Its part of a night's recap, or None if it was not played."""
        return None

    def commentary(self, now: Now, entry: Entry, before: Night) -> Iterable[Telling]:
        """What is said and shown of a line that has just been saved."""
        return ()

    def instead_of(self, night: Night, event: Event) -> Text | None:
        """What to say of a player, where the usual words would not be true in this game."""
        return None

    def news(self, entry: Entry) -> Iterable[News]:
        return ()

    def loss(self, night: Night, action: Action, seats: int) -> Text | None:
        """What the action would wipe out, leaving so many `seats` taken or spoken for."""
        return None


def every_listed(games: Iterable[Game], night: Night, data_dir: Path) -> list[Listed]:
    """The list of games, for a table that has come so far."""
    return [each for game in games for each in game.listed(night, data_dir)]
