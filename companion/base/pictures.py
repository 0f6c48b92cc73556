"""Things to draw, before a screen has given them a size."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias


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
