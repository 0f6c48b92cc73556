"""What a screen wants shown, with no wording and no pixels yet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.base.pictures import Card, Picture
from companion.base.words import Player, Text, Value

COLUMNS = 21
ROWS = 4
"""How much small print fits between the title and the hint."""


@dataclass(frozen=True, slots=True)
class Item:
    """A row of a list: a badge, which is usually the key to press, a label and a value."""

    badge: Value
    label: Value
    value: Value = ""
    marked: bool = False
    picture: Picture | None = None
    """It follows the label, as a crown or tokens follow a name."""
    beside: bool = False
    """It shares the row of the item before it. The list is then read row by row."""


@dataclass(frozen=True, slots=True)
class Cell:
    """A seat with its card, or None while that is awaited, and its tokens."""

    player: Player
    card: Card | None
    tokens: int = 0
    marked: bool = False
    away: bool = False
    """Drawn as an empty chair."""


@dataclass(frozen=True, slots=True)
class View:
    """Between the title and the hint go `items`, or `cells`, or `big` and `lines`.

    `pictures` go in a row before `big`, or in its place. Above a list they go before the title.
    """

    hint: Text
    title: Value = ""
    corner: Value = ""
    big: Value = ""
    lines: tuple[Value, ...] = ()
    pictures: tuple[Picture, ...] = ()
    items: tuple[Item, ...] = ()
    cells: tuple[Cell, ...] = ()
    bar: float | None = None
    """From 0 to 1. With a bar, `big` is a huge number beside `corner` and the `lines`."""
    code: Sequence[Sequence[int]] = ()
    """The modules of a QR code. It fills the left, and the words go beside it."""
    border: bool = False
    lights: frozenset[int] = frozenset()
    strangers: tuple[Player, ...] = ()
    """Those named who may not be of tonight's table. They too get labels of their own."""

    @property
    def faces(self) -> str:
        """The cards and signs among the pictures as words, unless `big` says what they show."""
        faces = (each.face if isinstance(each, Card) else each for each in self.pictures)
        return "" if self.big else " ".join(face for face in faces if isinstance(face, str))


def seat_item(
    player: Player, value: Value = "", *, marked: bool = False, picture: Picture | None = None
) -> Item:
    """A player, under the digit that picks them."""
    return Item(player.seat % 10, player, value, marked, picture)


def lights_of(players: Iterable[Player]) -> frozenset[int]:
    return frozenset(player.seat for player in players)
