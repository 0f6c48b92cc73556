"""What a game must provide to be played at the keys."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from companion.keypad.screen import Choice, Screen
from companion.keypad.view import View
from companion.live.phase import Phase
from companion.live.table import LiveTable
from companion.live.turn import TurnModel

T = TypeVar("T", bound=TurnModel[Any])


@dataclass(frozen=True, slots=True)
class MenuEntry:
    """A game's own entry on the first page of the menu."""

    digit: int
    choice: Choice
    in_other_games: Callable[[], bool] | None = None
    """Whether it is on offer while another game is played. None if it never is."""


class KeypadUI(ABC, Generic[T]):
    """One game's screens and menu entries. It holds no state, and no rule of play."""

    def __init__(self, table: LiveTable, turn: T) -> None:
        self.table = table
        self.turn = turn

    @abstractmethod
    def screen(self, phase: Phase) -> Screen:
        """A new screen for one of the game's own phases. It lasts as long as the phase does."""

    def call(self) -> Screen | None:
        """What the dome opens."""
        return None

    def menu(self) -> list[MenuEntry]:
        return []

    def player_choices(self) -> list[Choice]:
        """Its entries in the menu of players."""
        return []

    def standings(self) -> list[View]:
        """Its pages of the night's standings."""
        return []
