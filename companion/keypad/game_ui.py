"""What a game must provide to be played at the keys."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from companion.base.keys import Key
from companion.keypad.screen import Choice, Screen
from companion.keypad.view import View
from companion.live.commands import Command
from companion.live.phase import Phase
from companion.live.table import LiveTable
from companion.live.turn import TurnModel

T = TypeVar("T", bound=TurnModel[Any])


@dataclass(frozen=True, slots=True)
class MenuEntry:
    """A game's own entry on the first page of the menu."""

    key: Key
    """A digit, or else a key that the hint tells of."""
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

    def is_for_the_next_turn(self, key: Key) -> bool:
        """Whether the key, pressed during a count, is an early start on the next turn."""
        return False

    def correction(self, held: Key, laid_a_card: bool) -> Command | None:
        """What holding the key corrects in a turn. Going down, it may have `laid_a_card`."""
        return None

    def menu(self) -> list[MenuEntry]:
        return []

    def player_choices(self) -> list[Choice]:
        """Its entries in the menu of players."""
        return []

    def moving_choices(self) -> list[Choice]:
        """Its entries at the end of that menu, after the swapping of chairs."""
        return []

    def standings(self) -> list[View]:
        """Its pages of the night's standings."""
        return []
