"""A list on the OLED: keys, labels and values, in columns that are ruled apart."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from operator import add, le, sub

from companion.live.board import Row
from companion.surfaces.keypad.drawing.canvas import ROW, RULE, WIDTH, Canvas, keycap
from companion.surfaces.keypad.drawing.fit import Fitter, share
from companion.surfaces.keypad.drawing.font import NARROW, NORMAL, SQUAT, Font, width
from companion.surfaces.keypad.drawing.sprites import sprite

_GUTTER = 5
_GAP = 3
_WIDEST_ROW = 13
_PICTURE_HEIGHT, _PICTURE_WIDTH = 8, 39


def draw_items(canvas: Canvas, fitter: Fitter, items: Sequence[Row], top: int) -> None:
    if any(item.beside for item in items):
        starts = [place for place, item in enumerate(items) if not item.beside]
        for row, (start, end) in enumerate(pairwise([*starts, len(items)])):
            _draw_columns(canvas, fitter, items[start:end], top + row * ROW, ROW)
    else:
        _draw_columns(canvas, fitter, items, top, RULE - top)


def _draw_columns(
    canvas: Canvas, fitter: Fitter, items: Sequence[Row], top: int, height: int
) -> None:
    across = -(-len(items) // (height // ROW))
    rows = -(-len(items) // across)
    columns = [_Column(fitter, items[at : at + rows], across) for at in range(0, len(items), rows)]
    room, font = WIDTH - _GUTTER * (len(columns) - 1), NORMAL
    wants = [column.wants(font) for column in columns]
    if sum(wants) > room:
        font = NARROW
        wants = [column.wants(font) for column in columns]
    pitch, left = min(_WIDEST_ROW, height // rows), 0
    top += (pitch - ROW + 1) // 2
    for column, column_width in zip(columns, _widths(columns, wants, room, font), strict=True):
        if left:
            canvas.dotted(left - _GUTTER // 2 - 1, top, 1, rows * pitch - (pitch - ROW))
        for row, item in enumerate(column.items):
            column.draw(canvas, item, left, top + row * pitch, column_width, font)
        left += column_width + _GUTTER


class _Column:
    """One of so many `across`. Its badges are all of one width."""

    def __init__(self, fitter: Fitter, items: Sequence[Row], across: int) -> None:
        self.items = items
        self._fitter = fitter
        self._picture_room = _PICTURE_WIDTH // across
        badges = [fitter.whole(item.badge) for item in items]
        margin = 4 if across < 3 else 2
        self._badge = max(max(5, width(badge, SQUAT)) + margin if badge else 0 for badge in badges)

    def wants(self, font: Font) -> int:
        return max(self._row_width(i, self._fitter.whole(i.label), font) for i in self.items)

    def needs(self, font: Font) -> int:
        """The width at which nothing is clipped, with the shortest labels and no pictures."""
        return max(self._needs(replace(item, picture=None), font) for item in self.items)

    def draw(self, canvas: Canvas, item: Row, left: int, top: int, room: int, font: Font) -> None:
        fitter, lit, right = self._fitter, not item.marked, left + room - 1
        first_word = len(fitter.words)
        if badge := fitter.whole(item.badge):
            canvas.stamp(keycap(badge, self._badge), left, top)
            fitter.words.append(badge)
        left += self._badge + 2
        if item.marked:
            canvas.rounded(left - 1, top, right - left + 2, ROW)
        if item.picture and self._needs(item, font) > room:
            item = replace(item, picture=None)  # the label matters more
        label = fitter.line(item.label, right - left - self._tail(item, font), (font,))
        canvas.text(label, left, top + 1, lit=lit)
        if item.picture:
            mask = sprite(item.picture, _PICTURE_HEIGHT, self._picture_room)
            canvas.stamp(mask, left + label.width + _GAP, top + 9 - mask.height, lit=lit)
        value = fitter.line(item.value, room, (font,))
        canvas.text(value, right - value.width, top + 1, lit=lit)
        fitter.join_last(max(1, len(fitter.words) - first_word))

    def _needs(self, item: Row, font: Font) -> int:
        return self._row_width(item, self._fitter.shortest(item.label), font)

    def _row_width(self, item: Row, label: str, font: Font) -> int:
        return self._badge + 2 + width(label, font) + self._tail(item, font) + 1

    def _tail(self, item: Row, font: Font) -> int:
        """The width of what follows the label."""
        parts = [width(self._fitter.whole(item.value), font)]
        if item.picture:
            parts.append(sprite(item.picture, _PICTURE_HEIGHT, self._picture_room).width)
        return sum(part + _GAP for part in parts if part)


def _widths(columns: Sequence[_Column], wants: Sequence[int], room: int, font: Font) -> list[int]:
    """Fair shares of the room, unless one of them would be too little for its column."""
    fair = share(wants, room)
    if sum(wants) <= room:
        return fair
    needs = [column.needs(font) for column in columns]
    if sum(needs) > room or all(map(le, needs, fair)):
        return fair
    spare = share(list(map(sub, wants, needs)), room - sum(needs))
    return list(map(add, needs, spare))
