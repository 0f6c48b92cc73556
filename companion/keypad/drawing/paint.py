"""The layout: a title, one large thing or a list, and a hint of which key goes on."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL.Image import Image

from companion.keypad.drawing.canvas import HEIGHT, WIDTH, Canvas
from companion.keypad.drawing.fit import Fitter
from companion.keypad.drawing.font import BIG_SIZES, HUGE, LETTER, SMALL, capitals
from companion.keypad.view import COLUMNS, ROWS, Cell, Item, View
from companion.phrases import Wording

_ROW = 10
_MIDDLE = WIDTH // 2
_UNDER_TITLE = 11
_RULE = 52
_HINT = 54


@dataclass(frozen=True, slots=True)
class Frame:
    image: Image
    words: str
    clipped: bool


def paint(view: View, wording: Wording, *, stress_hint: bool = False) -> Frame:
    canvas, fitter = Canvas(), Fitter(wording, view.strangers)
    if view.code:
        _code(canvas, fitter, view)
    else:
        _body(canvas, fitter, view)
        canvas.dotted(_RULE)
        if stress_hint:
            canvas.fill(0, _RULE, WIDTH, HEIGHT - _RULE)
        canvas.centred(fitter.line(view.hint, COLUMNS), _MIDDLE, _HINT, lit=not stress_hint)
    if view.border:
        canvas.outline(0, 0, WIDTH, HEIGHT)
    return Frame(canvas.image, " | ".join(fitter.words), fitter.clipped)


def _body(canvas: Canvas, fitter: Fitter, view: View) -> None:
    if view.bar is not None:
        _meter(canvas, fitter, view, view.bar)
        return
    top = 1
    if view.title:
        corner = len(fitter.whole(view.corner))
        canvas.text(fitter.line(view.title, COLUMNS - corner - bool(corner)), 1, 1)
        canvas.flush_right(fitter.line(view.corner, corner), WIDTH - 1, 1)
        top = _UNDER_TITLE
    if view.items:
        _items(canvas, fitter, view.items, top)
    elif view.cells:
        _cells(canvas, fitter, view.cells)
    else:
        _message(canvas, fitter, view, top)


def _message(canvas: Canvas, fitter: Fitter, view: View, top: int) -> None:
    room = _RULE - top
    rows = 2 if view.big else room // _ROW
    lines: list[str] = []
    first_word = len(fitter.words)
    for place, line in enumerate(view.lines, 1):
        lines += fitter.lines(line, COLUMNS, rows - len(lines) - (len(view.lines) - place))
    spare = room - len(lines) * _ROW
    if view.big:
        length = len(fitter.whole(view.big))
        fitting = (s for s in BIG_SIZES if length * s // 2 <= WIDTH and capitals(s)[1] + 8 <= spare)
        size = next(fitting, BIG_SIZES[-1])
        text = fitter.line(view.big, WIDTH * 2 // size)
        fitter.words.insert(first_word, fitter.words.pop())
        canvas.centred(text, _MIDDLE, top + (spare - capitals(size)[1] - 1) // 2, size)
    top += spare if view.big else spare // 2 + 1
    for row, text in enumerate(lines):
        canvas.centred(text, _MIDDLE, top + row * _ROW)


def _meter(canvas: Canvas, fitter: Fitter, view: View, full: float) -> None:
    canvas.centred(fitter.line(view.big, 2), HUGE // 2, 1, HUGE)
    canvas.centred(fitter.line(view.corner, HUGE // LETTER), HUGE // 2, 34)
    left = HUGE + LETTER
    lines = fitter.lines(view.lines, (WIDTH - left) // LETTER, ROWS)
    for row, text in enumerate(lines):
        canvas.centred(text, (left + WIDTH) // 2, 22 - len(lines) * _ROW // 2 + row * _ROW)
    canvas.outline(0, 44, WIDTH, 6)
    canvas.fill(0, 44, round(WIDTH * full), 6)


def _items(canvas: Canvas, fitter: Fitter, items: Sequence[Item], top: int) -> None:
    columns = -(-len(items) // ((_RULE - top) // _ROW))
    rows = -(-len(items) // columns)
    width = (WIDTH + 1) // columns
    badge = max(len(fitter.whole(item.badge)) for item in items)
    indent = badge * LETTER + 3 if badge else 1
    # With no badges to mark where a column starts, it takes a space.
    right = width - (LETTER if columns > 1 and not badge else 1)
    for place, item in enumerate(items):
        left, y = place // rows * width, top + place % rows * _ROW + 1
        value = len(fitter.whole(item.value))
        room = (right + 1 - indent - (value * LETTER + 3 if value else 0)) // LETTER
        if item.marked:
            canvas.fill(left, y - 1, width - 1, _ROW)
        elif badge:
            canvas.fill(left, y - 1, indent - 2, _ROW)
        if badge:
            canvas.text(fitter.line(item.badge, badge), left + 1, y, lit=False)
        canvas.text(fitter.line(item.label, room), left + indent, y, lit=not item.marked)
        canvas.flush_right(fitter.line(item.value, value), left + right - 1, y, lit=not item.marked)
        fitter.join_last(bool(badge) + 1 + bool(value))


def _cells(canvas: Canvas, fitter: Fitter, cells: Sequence[Cell]) -> None:
    rows = 1 if len(cells) <= 4 else 2
    across = -(-len(cells) // rows)
    width, height = WIDTH // across, (_RULE - _UNDER_TITLE) // rows
    size = 14 if rows == 2 else 24
    for place, cell in enumerate(cells):
        left = (WIDTH - across * width) // 2 + place % across * width
        top, middle = _UNDER_TITLE + place // across * height, left + width // 2
        lit = not cell.marked
        if cell.marked:
            canvas.fill(left, top, width, height)
        name_top, face_top = (top + 1, top + 10) if rows == 2 else (top + 4, top + 18)
        canvas.centred(fitter.line(cell.player, (width - 3) // LETTER), middle, name_top, lit=lit)
        canvas.centred(fitter.line(cell.face, 2), middle, face_top, size, lit=lit)
        fitter.join_last(1 + bool(cell.face))
        if cell.away:
            canvas.outline(middle - 3, face_top, 7, 6)
            canvas.fill(middle - 3, face_top + 6, 1, 3)
            canvas.fill(middle + 3, face_top + 6, 1, 3)
        for dot in range(cell.dots):
            x = left + width - 4 if dot < 3 else left + 2
            canvas.fill(x, face_top + 1 + dot % 3 * 3, 2, 2, lit=lit)


def _code(canvas: Canvas, fitter: Fitter, view: View) -> None:
    """Dark modules on a lit square, which is the way round that every camera reads."""
    scale = HEIGHT // (len(view.code) + 2)
    margin = (HEIGHT - len(view.code) * scale) // 2
    canvas.fill(0, 0, HEIGHT + 2, HEIGHT)
    for y, row in enumerate(view.code):
        for x, dark in enumerate(row):
            if dark:
                canvas.fill(margin + 1 + x * scale, margin + y * scale, scale, scale, lit=False)
    left = HEIGHT + 4
    columns = (WIDTH - left) // LETTER
    for place, value in enumerate((view.title, *view.lines)):
        canvas.text(fitter.line(value, columns), left, 1 + place * _ROW, SMALL)
    canvas.text(fitter.line(view.hint, columns), left, _HINT)
