"""What a game must provide to be played on the box."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Generic

from companion.engine.action import Action
from companion.engine.history import Entry
from companion.engine.rules import Rules, S
from companion.keypad.screen import Screen
from companion.keypad.screens.lists import Choice
from companion.keypad.view import View

if TYPE_CHECKING:
    from companion.keypad.panel import Panel


class Host(ABC, Generic[S]):
    """Runs one game's screens. Each night gets a new one.

    The screen follows from the night's state, so undo, resume and phones need no code of their own.
    """

    rules: Rules[S]

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self._kept: tuple[Hashable, Screen] | None = None

    @property
    def state(self) -> S:
        return self.panel.night.state(self.rules)

    @abstractmethod
    def screen(self) -> Screen:
        """The screen for the night as it stands."""

    @abstractmethod
    def call(self) -> Screen:
        """What the dome opens."""

    @abstractmethod
    def announce(self, entry: Entry, before: S) -> None:
        """Say what an action did. Every game's host hears of every action."""

    @abstractmethod
    def menu(self, *, playing: bool) -> dict[int, Choice]:
        """Its entries in the menu, by digit: 1, 3 and 0 are the games' to fill."""

    @abstractmethod
    def standings(self) -> list[View]:
        """Its pages of the night's standings."""

    def player_choices(self) -> list[Choice]:
        """Its entries in the menu of players."""
        return []

    def undone(self, entry: Entry) -> None:
        """The action has been taken back, so put it on the screen again to be corrected."""

    def must_wait(self, action: Action) -> bool:
        """Whether the action is held for now, because it would cut short somebody's choice."""
        return False

    def keep(self, moment: Hashable, make: Callable[[], Screen]) -> Screen:
        """The same screen, with what is typed on it, for as long as the moment is the same."""
        if self._kept is None or self._kept[0] != moment:
            self._kept = (moment, make())
        return self._kept[1]

    def forget_screen(self) -> None:
        self._kept = None
