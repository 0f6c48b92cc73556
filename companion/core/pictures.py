"""Things to draw, before a screen has given them a size."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias

from companion.core.words import Value


class CardStyle(Enum):
    PLAIN = auto()
    SPECIAL = auto()
    """Dark, so that it stands out among the plain ones."""
    DEAD = auto()
    """Struck through, since its face does not matter."""
    AWAITED = auto()
    """The place where a card will go."""


@dataclass(frozen=True, slots=True)
class Card:
    """A playing card. Its `face` is one or two characters."""

    face: str
    style: CardStyle = CardStyle.PLAIN
    look: str = "paper"
    """How a page draws it: one of those in shared/game.css."""
    name: Value = field(default="", compare=False)
    """What it is called, if the face does not say."""
    printed: Value | None = field(default=None, compare=False)
    """What a page shows in place of the face."""
    over: Value = field(default="", compare=False)
    """A word above that, so that a colour is never the only cue."""


@dataclass(frozen=True, slots=True)
class Tokens:
    """So many tokens, laid out to be counted."""

    number: int = 1


class Icon(Enum):
    CROWN = auto()
    CUP = auto()
    CHAIR = auto()
    DOME = auto()


Picture: TypeAlias = Card | Tokens | Icon | str
"""A string is a sign between other pictures, as in a sum."""
