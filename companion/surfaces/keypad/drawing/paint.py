"""The layout: a title, one large thing or a list, and a hint of which key goes on."""

import re
from dataclasses import dataclass
from functools import lru_cache

from PIL import ImageChops
from PIL.Image import Image

from companion.phrases import Wording
from companion.surfaces.keypad.drawing.canvas import (
    HEIGHT,
    MIDDLE,
    ROW,
    RULE,
    UNDER_TITLE,
    WIDTH,
    Canvas,
    Line,
    keycap,
)
from companion.surfaces.keypad.drawing.fit import Fitter
from companion.surfaces.keypad.drawing.font import BIG, HUGE, NARROW, PLAIN, STRONG, capitals, width
from companion.surfaces.keypad.drawing.items import draw_items
from companion.surfaces.keypad.drawing.seats import draw_seats
from companion.surfaces.keypad.drawing.sprites import sprite_row
from companion.surfaces.keypad.view import View

_HINT = RULE + 2
_BAR = RULE - 5
_TALLEST_PICTURE = 31
# The legends are printed on the keys, so they are the same in every wording.
_KEY = re.compile(r"(\b(?:GO|UNDO|MENU|TOKEN|WILD)\b|(?<!\S)\+?\d(?=:)):?")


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
        canvas.stamp(_hint(fitter.line(view.hint, WIDTH), stress_hint), 0, RULE)
    if view.border:
        canvas.outline(0, 0, WIDTH, HEIGHT)
    return Frame(canvas.image, " | ".join(fitter.words), fitter.clipped)


@lru_cache(maxsize=64)
def _hint(hint: Line, stressed: bool) -> Image:
    """The strip below the rule, with each key drawn as a key if there is room."""
    strip, top = Canvas(WIDTH, HEIGHT - RULE), _HINT - RULE
    parts = _KEY.split(hint.text)
    caps = [keycap(key) for key in parts[1::2]]
    for font in PLAIN:
        words = [Line(text, font) for text in parts[::2]]
        left = (WIDTH - sum(w.width for w in words) - sum(cap.width + 2 for cap in caps)) // 2
        if left >= 0:
            break
    else:
        words, caps, left = [hint], [], (WIDTH - hint.width) // 2
    for place, line in enumerate(words):
        strip.text(line, left, top)
        left += line.width
        if place < len(caps):
            strip.stamp(caps[place], left + 1, top)
            left += caps[place].width + 2
    if stressed:
        lit = Canvas(*strip.image.size)
        lit.rounded(0, 0, *strip.image.size)
        return ImageChops.logical_xor(lit.image, strip.image)
    strip.dotted(0, 0, WIDTH, 1)
    return strip.image


def _body(canvas: Canvas, fitter: Fitter, view: View) -> None:
    if view.bar is not None:
        _count(canvas, fitter, view, view.bar)
        return
    top = 1
    if view.title:
        _title(canvas, fitter, view)
        top = UNDER_TITLE
    if view.items:
        draw_items(canvas, fitter, view.items, top)
    elif view.places:
        draw_seats(canvas, fitter, view.places)
    else:
        _message(canvas, fitter, view, top)


def _title(canvas: Canvas, fitter: Fitter, view: View) -> None:
    left, texts = 1, (fitter.whole(view.title), fitter.whole(view.corner))
    if view.pictures and (view.items or view.places):
        pictures = sprite_row(view.pictures, ROW - 1)
        canvas.stamp(pictures, left, ROW - 1 - pictures.height)
        left += pictures.width + 3
    room = WIDTH - 1 - left - (6 if texts[1] else 0)
    font = next((f for f in STRONG if sum(width(text, f) for text in texts) <= room), NARROW)
    corner = min(width(texts[1], font), room // 2)
    fonts = STRONG[STRONG.index(font) :]
    canvas.text(fitter.line(view.title, room - corner, fonts), left, 1)
    line = fitter.line(view.corner, corner, fonts)
    canvas.text(line, WIDTH - 1 - line.width, 1)


def _message(canvas: Canvas, fitter: Fitter, view: View, top: int) -> None:
    room, large = RULE - top, bool(view.big or view.pictures)
    rows = 2 if large else room // ROW
    lines: list[Line] = []
    first_word = len(fitter.words)
    for place, line in enumerate(view.lines, 1):
        lines += fitter.lines(line, WIDTH - 2, rows - len(lines) - (len(view.lines) - place))
    spare = room - len(lines) * ROW
    if large:
        later_words = fitter.words[first_word:]
        del fitter.words[first_word:]
        _large(canvas, fitter, view, top, spare - 1)
        fitter.words += later_words
    top += spare if large else spare // 2 + 1
    for row, text in enumerate(lines):
        canvas.centred(text, MIDDLE, top + row * ROW)


def _large(canvas: Canvas, fitter: Fitter, view: View, top: int, height: int) -> None:
    """The pictures and then the big words, centred as one."""
    pictures, taken = None, 0
    if view.pictures:
        tall = min(height - 3 + (height < 24) * 2, _TALLEST_PICTURE)
        pictures = sprite_row(view.pictures, tall, MIDDLE if view.big else WIDTH)
        taken = pictures.width + (8 if view.big else 0)
    fonts = [font for font in BIG if capitals(font)[1] + 7 <= height]
    big = fitter.line(view.big, WIDTH - 2 - taken, (*fonts, *STRONG))
    left = (WIDTH - taken - big.width) // 2
    if pictures:
        canvas.stamp(pictures, left, top + (height - pictures.height) // 2)
    canvas.text(big, left + taken, top + (height - big.height) // 2)
    if view.faces:
        fitter.words.append(view.faces)


def _count(canvas: Canvas, fitter: Fitter, view: View, full: float) -> None:
    number = fitter.line(view.big, MIDDLE + 4, (HUGE, *BIG))
    left = max(44, number.width + 5)
    canvas.centred(number, (left - 3) // 2, (_BAR - number.height) // 2 - 1)
    middle, room = (left + WIDTH) // 2, WIDTH - left
    canvas.centred(fitter.line(view.corner, room, STRONG), middle, 1)
    lines = fitter.lines(view.lines, room, 3, STRONG)
    for row, line in enumerate(lines):
        canvas.centred(line, middle, 29 - len(lines) * 11 // 2 + row * 11)
    canvas.rounded(0, _BAR, max(3, round(WIDTH * full)), 3)


def _code(canvas: Canvas, fitter: Fitter, view: View) -> None:
    """Dark modules on a lit square, which is the way round that every camera reads."""
    scale = HEIGHT // (len(view.code) + 2)
    margin = (HEIGHT - len(view.code) * scale) // 2
    canvas.fill(0, 0, HEIGHT + 2, HEIGHT)
    for y, row in enumerate(view.code):
        for x, dark in enumerate(row):
            if dark == "1":
                canvas.fill(margin + 1 + x * scale, margin + y * scale, scale, scale, lit=False)
    left = HEIGHT + 4
    for place, value in enumerate((view.title, *view.lines)):
        line = fitter.line(value, WIDTH - left, PLAIN if place else STRONG)
        canvas.text(line, left, 1 + place * ROW)
    canvas.text(fitter.line(view.hint, WIDTH - left), left, _HINT)
