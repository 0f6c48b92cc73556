"""What the OLED is to show, with no wording and no pixels yet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.core.pictures import Card, Picture
from companion.core.words import Player, Text, Value
from companion.live.board import Place, Row

COLUMNS = 21
ROWS = 4
"""How much small print fits between the title and the hint."""


@dataclass(frozen=True, slots=True)
class View:
    """Between the title and the hint go `items`, or `places`, or `big` and `lines`.

    `pictures` go in a row before `big`, or in its place. Above a list they go before the title.
    """

    hint: Text
    title: Value = ""
    corner: Value = ""
    big: Value = ""
    lines: tuple[Value, ...] = ()
    pictures: tuple[Picture, ...] = ()
    items: tuple[Row, ...] = ()
    places: tuple[Place, ...] = ()
    bar: float | None = None
    """From 0 to 1. With a bar, `big` is a huge number beside `corner` and the `lines`."""
    code: Sequence[str] = ()
    """The rows of a QR code. It fills the left, and the words go beside it."""
    border: bool = False
    lights: frozenset[int] = frozenset()
    strangers: tuple[Player, ...] = ()
    """Those named who may not be of tonight's table. They too get labels of their own."""

    @property
    def faces(self) -> str:
        """The cards and signs among the pictures as words, unless `big` says what they show."""
        faces = (each.face if isinstance(each, Card) else each for each in self.pictures)
        return "" if self.big else " ".join(face for face in faces if isinstance(face, str))


def lights_of(players: Iterable[Player]) -> frozenset[int]:
    return frozenset(player.seat for player in players)
