"""What a game must provide, and what it is given to work with."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Generic, TypeVar

from companion.core.action import Action, Event, Refusal
from companion.core.grammar import Field
from companion.core.house import HouseRule
from companion.core.seats import Seats
from companion.core.words import Text, Value, term, why

S = TypeVar("S")

EventsOf = Callable[..., Iterable[Event]]
"""The night's events of the kinds that are passed, oldest first."""


@dataclass(slots=True)
class Step:
    """The scratch pad for one action. It is thrown away on a refusal, so nothing has changed."""

    seats: Seats
    house: Mapping[str, str]
    """The house rules for the next game to start."""
    events: list[Event] = field(default_factory=list)
    warnings: list[Text] = field(default_factory=list)
    leavers: list[int] = field(default_factory=list)
    """Put a player here, and the night unseats them when the game's own work is done."""

    def happen(
        self,
        kind: str,
        who: Iterable[int] = (),
        amounts: Iterable[int] = (),
        *,
        by: int | None = None,
        note: str = "",
    ) -> None:
        self.events.append(Event(kind, tuple(who), tuple(amounts), by, note))

    def warn(self, key: str, /, **values: Value) -> None:
        self.warnings.append(why(key, **values))


@dataclass(frozen=True, slots=True)
class Verb(Generic[S]):
    """A kind of line. `play` is called with the state, the step and then the line's words."""

    usage: str
    fields: tuple[Field, ...]
    play: Callable[..., S]

    @property
    def name(self) -> str:
        return self.usage.split()[0]


@dataclass(frozen=True, slots=True)
class Mode:
    """What a `game` line can start, and for how many players."""

    name: str
    players: range


class Rules(ABC, Generic[S]):
    """A game's rules, as functions of an immutable state `S`.

    The state lasts all night, and hears of every action, whichever game is being played.
    """

    initial: S
    modes: tuple[Mode, ...]
    verbs: tuple[Verb[S], ...]
    house_rules: tuple[HouseRule, ...] = ()
    presets: Mapping[str, Mapping[str, str]] = MappingProxyType({})
    """Sets of house rules, by name, that the menu turns on together."""
    tallied: tuple[str, ...] = ()
    """The kinds of event that the standings count for each player. Never an amount drunk."""
    drinks: tuple[str, ...] = ()
    """The kinds of event in which each of `who` takes the first amount in drinks."""
    finishes: tuple[str, ...] = ()
    """The kinds of event in which `who` finish a drink."""
    private: tuple[str, ...] = ()
    """The verbs that concern only the player whom they name first, which recaps leave out."""

    @abstractmethod
    def start(self, state: S, step: Step, mode: str) -> S:
        """Begin a game. `stop` has been called first."""

    @abstractmethod
    def results(self, state: S, seats: Seats, events: EventsOf) -> dict[str, object]:
        """This game's keys in `referee --json`. A None gives way to another game's value."""

    def check_size(self, mode: Mode, size: int, house: Mapping[str, str]) -> None:
        """Refuse a table that is too small or too large for the mode, under these house rules."""
        if size not in (seats := mode.players):
            raise Refusal("wrong-size", game=term(mode.name), least=seats[0], most=seats[-1])

    def stop(self, state: S, step: Step) -> S:
        """Some game is about to start: drop whatever is unfinished."""
        return state

    def joined(self, state: S, step: Step, who: int) -> S:
        """A player has just sat down. Refuse if this is not the time."""
        return state

    def left(self, state: S, step: Step, who: int) -> S:
        """A player has just gone from `step.seats`."""
        return state

    def reseated(self, state: S, step: Step) -> S:
        """The players have just changed chairs."""
        return state

    def before(self, state: S, step: Step, action: Action | None) -> S:
        """Do what the next action implies, or, for None, what the end of the record does."""
        return state

    def after(self, state: S, step: Step) -> None:
        """Add the events that follow from an action's own, whichever game's verb it was."""

    def describe(self, event: Event, seats: Seats) -> Text | None:
        """Word an event for the account, where the pack's line for its kind is not enough."""
        return None

    def standing(self, state: S, seats: Seats) -> Iterable[Text]:
        """The account's closing lines: what is unfinished, and who holds what."""
        return ()
