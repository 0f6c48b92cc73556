"""All that the box needs of a game."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from companion.engine.rules import Rules
from companion.keypad.game_ui import KeypadUI
from companion.live.table import LiveTable
from companion.live.turn import TurnModel
from companion.phones.game_ui import PhoneUI
from companion.recap.chapter import Chapter, PlayedNight

T = TypeVar("T", bound=TurnModel[Any])


@dataclass(frozen=True, slots=True)
class Game(Generic[T]):
    """One game's parts. Its keypad and phone are two views of the same turn model `T`."""

    turn: type[T]
    keypad: Callable[[LiveTable, T], KeypadUI[T]]
    phone: Callable[[LiveTable, T], PhoneUI[T]]
    chapter: Callable[[PlayedNight], Chapter | None] = lambda night: None
    """Its part of a night's recap, or None if it was not played."""
    phrases: Path | None = None
    """A folder laid out as `companion/languages` is, if the game brings its phrases with it."""

    @property
    def rules(self) -> Rules[Any]:
        return self.turn.rules
