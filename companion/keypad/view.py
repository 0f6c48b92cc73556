"""What a screen wants shown, with no wording and no pixels yet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True, slots=True)
class Cell:
    """A seat with a card in front of it, and a dot for each token."""

    player: Player
    face: Value
    dots: int = 0
    marked: bool = False
    away: bool = False
    """Drawn as an empty chair."""


@dataclass(frozen=True, slots=True)
class View:
    """Between the title and the hint go `items`, or `cells`, or `big` and `lines`."""

    hint: Text
    title: Value = ""
    corner: Value = ""
    big: Value = ""
    lines: tuple[Value, ...] = ()
    items: tuple[Item, ...] = ()
    cells: tuple[Cell, ...] = ()
    bar: float | None = None
    """From 0 to 1. With a bar, `big` is a huge number over `corner`, beside the `lines`."""
    code: Sequence[Sequence[int]] = ()
    """The modules of a QR code. It fills the left, and the words go beside it."""
    border: bool = False
    lights: frozenset[int] = frozenset()
    strangers: tuple[Player, ...] = ()
    """Those named who may not be of tonight's table. They too get labels of their own."""


def seat_item(player: Player, value: Value = "", *, marked: bool = False) -> Item:
    """A player, under the digit that picks them."""
    return Item(player.seat % 10, player, value, marked)


def lights_of(players: Iterable[Player]) -> frozenset[int]:
    return frozenset(player.seat for player in players)
