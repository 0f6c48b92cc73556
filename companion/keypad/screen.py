"""What a screen is, and what it can answer to a press."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from companion.base.keys import Key
from companion.base.ports import Effect
from companion.base.words import Player, Text, Value, say
from companion.engine.table import Table
from companion.keypad.slips import Slip, same_pick
from companion.keypad.view import View
from companion.live.commands import Command
from companion.live.table import LiveTable


class Screen(ABC):
    """What the OLED shows and the keys mean. It holds only what is being typed on it.

    A screen reads the live table, and changes it only by returning commands.
    """

    help: Text = say("help-list")
    """Said when a key means nothing here, unless `advice` knows better."""
    picks_players = False
    """Whether a digit or a seat button picks a player here."""
    takes_cards = False
    """Whether a turn's cards are typed here."""
    keeps_cards = False
    """Whether cards that are typed here are early, and kept for the next turn."""
    holds_typing = False
    """Whether it stays open beneath a call, so that what is typed on it is not lost."""
    takes_every_key = False
    """Even MENU, UNDO and the dome."""

    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self.seen = False

    @property
    def seats(self) -> Table:
        return self.table.night.table

    @property
    def stale_keys(self) -> Slip | None:
        """Those besides GO that would do harm on the next screen, if this one went by itself."""
        return None

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def press(self, key: Key) -> Response | None:
        """None if the key means nothing here. May raise `Refusal`."""

    def gives_way_to(self, key: Key) -> bool:
        """Whether the key closes it, and goes to the screen beneath."""
        return False

    def advice(self) -> Text:
        return self.help

    def slip_after(self, key: Key) -> Slip | None:
        """What people press by mistake after this key. It is asked just before `press`."""
        return same_pick(key) if self.picks_players and self.picked(key) else None

    @property
    def half_made(self) -> bool:
        """Whether it waits for more, so that it asks again if nothing comes, and then lapses."""
        return False

    def reminder(self) -> Text:
        return self.advice()

    def lapse(self) -> Response:
        """Drop what is half made. A screen that lies over the game is closed instead."""
        return STAY

    def back(self) -> Response | None:
        """Take back one press. None if nothing has been typed."""
        return None

    def held(self, key: Key) -> Response:
        """The key that was just pressed is still down."""
        return STAY

    def shown(self) -> Response:
        """It has come to the top. `seen` tells whether it has been there before."""
        return STAY

    def picked(self, key: Key) -> Player | None:
        """The player whose button or digit this is."""
        return self.seats.at(key.seat)


@dataclass(frozen=True, slots=True)
class Open:
    """Lay a screen over this one."""

    screen: Screen


@dataclass(frozen=True, slots=True)
class Back:
    """Close the top screen."""


@dataclass(frozen=True, slots=True)
class Close:
    """Close the whole menu or call. A call `spares_typing` that it was made over."""

    spares_typing: bool = False


@dataclass(frozen=True, slots=True)
class SetUp:
    """Put a screen of the setup in place of the game, or with None, go back to the game."""

    screen: Screen | None


@dataclass(frozen=True, slots=True)
class Say:
    text: Text
    aside: bool = False


@dataclass(frozen=True, slots=True)
class Show:
    """A passing note in place of the hint. With no text, the hint itself is stressed."""

    text: Text | None = None


@dataclass(frozen=True, slots=True)
class Sound:
    """An effect, or with None, the buzzer."""

    effect: Effect | None


@dataclass(frozen=True, slots=True)
class Then:
    """Work out the rest once what comes before has been done, or some seconds later.

    It is dropped if the screen has gone by then.
    """

    respond: Callable[[], Response]
    seconds: float = 0.0


@dataclass(frozen=True, slots=True)
class NeedsNoGo:
    """A GO within these seconds is a slip, in a key script too."""

    seconds: float = 1.5


@dataclass(frozen=True, slots=True)
class UnlessScripted:
    """The `usual` response, but for a key script, which must store what it always has."""

    usual: Response
    scripted: Response


@dataclass(frozen=True, slots=True)
class SwitchOff:
    pass


_Step: TypeAlias = Open | Back | Close | SetUp | Say | Show | Sound | Then | NeedsNoGo
Response: TypeAlias = Command | _Step | UnlessScripted | SwitchOff | tuple["Response", ...]
"""A command for the table, where to go next, something to say, or several of these in order."""

STAY: Response = ()
"""The key was taken, and has changed only what is typed."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A row of a menu."""

    label: Value
    choose: Callable[[], Response]
    value: Value = ""
    beside: bool = False
    """It shares the row of the choice before it."""


def stay_if(taken: bool) -> Response | None:
    return STAY if taken else None


def toggled(picks: tuple[int, ...], who: int) -> tuple[int, ...]:
    """Picking a player again drops them."""
    return tuple(other for other in picks if other != who) if who in picks else (*picks, who)
