"""What every screen is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Generic, TypeVar

from companion.base.keys import Key
from companion.base.words import Player, Text, say
from companion.engine.table import Table
from companion.keypad.view import View

if TYPE_CHECKING:
    from companion.keypad.panel import Panel

T = TypeVar("T")


class Screen(ABC):
    """Holds only what is being typed. All else is read from the night, each time it is needed."""

    help: Text = say("help-list")
    """Said when a key means nothing here, unless `advice` knows better."""
    lapses = False
    """Whether it closes by itself when nobody presses anything."""
    pauses = True
    """Whether a running count waits while this screen lies over it."""
    takes_every_key = False
    """Even MENU, UNDO and the dome."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self.seen = False

    @property
    def table(self) -> Table:
        return self.panel.night.table

    @property
    def moving(self) -> bool:
        """Whether it will go on by itself, with no key."""
        return False

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def press(self, key: Key) -> bool:
        """False if the key means nothing here. May raise `Refusal`."""

    def advice(self) -> Text:
        return self.help

    def back(self) -> bool:
        """Take back one press. False if nothing has been typed."""
        return False

    def ignores(self, key: Key) -> bool:
        """Whether the key is taken for a slip, and so does not even cut off a sentence."""
        return False

    def held(self, key: Key) -> None:  # noqa: B027
        """The key that was just pressed is still down."""

    def shown(self) -> None:  # noqa: B027
        """It has come to the top. `seen` tells whether it has been there before."""

    def quiet(self) -> None:  # noqa: B027
        """It is on top, and nothing is being said."""

    def picked(self, key: Key) -> Player | None:
        """The player whose button or digit this is."""
        return self.table.at(key.seat)


class Draft(Generic[T]):
    """What is being typed, with every earlier state of it, so that UNDO goes a press at a time."""

    _MOST_PRESSES = 200

    def __init__(self, blank: T) -> None:
        self._states = [blank]

    @property
    def now(self) -> T:
        return self._states[-1]

    @property
    def blank(self) -> bool:
        return len(self._states) == 1

    def set(self, state: T) -> None:
        self._states.append(state)
        if len(self._states) > self._MOST_PRESSES:  # an elbow on a key must not fill the memory
            del self._states[1]

    def back(self) -> bool:
        if self.blank:
            return False
        self._states.pop()
        return True

    def clear(self) -> None:
        del self._states[1:]


def toggled(picks: tuple[int, ...], who: int) -> tuple[int, ...]:
    """Picking a player again drops them."""
    return tuple(other for other in picks if other != who) if who in picks else (*picks, who)
