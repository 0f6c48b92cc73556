"""The sheet of key labels, in millimetres, laid out from the tables that the box reads keys by."""

from typing import NamedTuple

from companion.core.keys import KEYPAD, SEAT_COLOURS, SEAT_INKS, Key
from companion.devices.numpad import NUMPAD
from hardware.drawing import svg

PAGE = (210, 279)
"""As wide as A4 and as tall as Letter, so that it fits both."""
KEYPAD_SIZE = (69, 76)
KEYPAD_BORDER = 3
"""The keys share what is left evenly. Their pitch is in no data sheet, so change this to fit."""
PAD_PITCH = 19.05
STICKER = 12.5

_PAD = ("Num Lock,/,*,-", "7,8,9,+", "4,5,6,+", "1,2,3,Enter", "0,0,.,Enter")
_SIGNS = {"/": "slash /", "*": "star *", "-": "minus −", "+": "plus +", ".": "point ."}


class Face(NamedTuple):
    """`above` and `below` are small, and `letters`, for spelling names, smaller."""

    word: str
    paper: str
    ink: str = svg.INK
    above: str = ""
    below: str = ""
    letters: str = ""


_PRIME, _DEAD, _SPECIAL, _PLAIN = "#ffd60a", "#55555c", "#8fd3ff", "#ffffff"
FACES = {
    Key.ONE: Face("1", _PRIME, below="A"),
    Key.TWO: Face("2", _PRIME, letters="abc"),
    Key.THREE: Face("3", _PRIME, letters="def"),
    Key.FOUR: Face("4", _DEAD, "white", letters="ghi"),
    Key.FIVE: Face("5", _PRIME, letters="jkl"),
    Key.SIX: Face("6", _DEAD, "white", letters="mno"),
    Key.SEVEN: Face("7", _PRIME, letters="pqrs"),
    Key.EIGHT: Face("8", "#d91e26", "white", above="RED", letters="tuv"),
    Key.NINE: Face("9", _DEAD, "white", letters="wxyz"),
    Key.ZERO: Face("0", _DEAD, "white", above="DEAD", below="10"),
    Key.WILD: Face("WILD", _SPECIAL, below="J"),
    Key.PLUS4: Face("+4", _SPECIAL, below="Q"),
    Key.TOKEN: Face("TOKEN", _SPECIAL, below="K"),
    Key.UNDO: Face("UNDO", _PLAIN),
    Key.MENU: Face("MENU", _PLAIN),
    Key.GO: Face("GO", "#4cdb6b"),
    Key.DOME: Face("DOME", "#ff8c1a"),
}


def overlay() -> str:
    shapes = [
        svg.text("Table Companion: key labels", 18, 23, 7.5, font_weight=900),
        _note(
            "Print at 100% (“Actual size”), on A4 or Letter. Check both rulers before you cut.",
            18,
            30,
        ),
        *_heading("4×4 keypad", "Cut out, laminate, and stick over the keys.", 18, 44),
        *_keypad(18, 54),
        _note("Keypads differ a little. Hold this over yours and", 18, 137),
        _note("press each key through it before you glue.", 18, 141.5),
        *_heading("USB number pad", "Cut out each label and stick it on its key.", 104, 44),
        *_number_pad(104, 54),
        *_heading("Seats", "Players go by these colours until they are named.", 18, 165),
        *_seats(18, 175),
        *_ruler(18, 238, 100, upright=False),
        *_ruler(192, 54, 100, upright=True),
        _note(
            "This ruler and the upright one are each 100 mm long, which is 3 15/16 inches.", 18, 254
        ),
    ]
    return (
        "<!doctype html>\n<!-- Written by scripts/draw-hardware. -->\n"
        '<html lang="en-GB">\n<meta charset="utf-8">\n<title>Table Companion: key labels</title>\n'
        f"<style>@page {{ size: {PAGE[0]}mm {PAGE[1]}mm; margin: 0 }} body {{ margin: 0 }} "
        "svg { position: absolute }</style>\n"
        f"{svg.document(*PAGE, shapes, 'mm')}</html>\n"
    )


def _keypad(left: float, top: float) -> list[str]:
    width, height = KEYPAD_SIZE
    across, down = ((side - 2 * KEYPAD_BORDER) / 4 for side in KEYPAD_SIZE)
    shapes = [svg.tag("rect", id="keypad", x=left, y=top, width=width, height=height, rx=3)]
    for row, keys in enumerate(KEYPAD):
        for column, key in enumerate(keys):
            x = left + KEYPAD_BORDER + (column + 0.5) * across
            y = top + KEYPAD_BORDER + (row + 0.5) * down
            shapes += _face(FACES[key], x, y, across - 1.5, down - 1.5)
    return shapes


def _number_pad(left: float, top: float) -> list[str]:
    shapes = []
    for pad_key in NUMPAD:
        cells = [
            (column, row)
            for row, labels in enumerate(_PAD)
            for column, label in enumerate(labels.split(","))
            if label == pad_key.label
        ]
        (column, row), (last_column, last_row) = cells[0], cells[-1]
        wider, taller = (last_column - column) * PAD_PITCH, (last_row - row) * PAD_PITCH
        x, y = left + column * PAD_PITCH, top + row * PAD_PITCH
        width, height = PAD_PITCH + wider, PAD_PITCH + taller
        middle, bottom = x + width / 2, y + height
        cap: svg.Style = {"rx": 2, "fill": "#f0f0f3", "stroke": "white", "stroke_width": 0.8}
        shapes += [
            svg.tag("rect", x=x, y=y, width=width, height=height, **cap),
            *_face(
                FACES[pad_key.key], middle, y + height / 2 - 1.4, STICKER + wider, STICKER + taller
            ),
        ]
        if pad_key.key.digit is None:
            name = _SIGNS.get(pad_key.label, pad_key.label)
            shapes.append(svg.text(name, middle, bottom - 1.5, 2.7, text_anchor="middle"))
    return shapes


def _face(face: Face, x: float, y: float, width: float, height: float) -> list[str]:
    """Centred on (x, y)."""
    below = face.below or face.letters
    lines = bool(face.above) + bool(below)
    size = min(height * (0.72, 0.6, 0.5)[lines], width * 1.27 / len(face.word), 12)
    shift = 1.5 * (bool(face.above) - bool(below))
    small = min(3.4, width / 4.2)
    style = {"text_anchor": "middle", "fill": face.ink, "font_weight": "900"}
    top = y - height / 2
    outline: svg.Style = {"rx": 1.8, "fill": face.paper, "stroke": svg.INK, "stroke_width": 0.2}
    shapes = [
        svg.tag("rect", x=x - width / 2, y=top, width=width, height=height, **outline),
        svg.text(face.word, x, y + shift + size * 0.355, size, **style),
    ]
    if face.above:
        shapes.append(svg.text(face.above, x, top + small + 0.4, small, **style))
    if face.below:
        shapes.append(svg.text(face.below, x, top + height - 1.1, small, **style))
    if face.letters:
        light = style | {"font_weight": "400"}
        shapes.append(svg.text(face.letters, x, top + height - 1.3, small * 0.85, **light))
    return shapes


def _seats(left: float, top: float) -> list[str]:
    shapes = []
    for index, (name, ink) in enumerate(zip(SEAT_COLOURS, SEAT_INKS, strict=True)):
        row, column = divmod(index, 5)
        x, y = left + 11 + 27 * column, top + 11 + 26 * row
        shapes += [
            svg.tag("circle", cx=x, cy=y, r=11, fill=ink, stroke=svg.INK, stroke_width=0.2),
            svg.text(str(index + 1), x, y + 1.8, 11, text_anchor="middle", font_weight=900),
            svg.text(name, x, y + 6.6, 3.6, text_anchor="middle", font_weight=700),
        ]
    return shapes


def _ruler(x: float, y: float, length: int, *, upright: bool) -> list[str]:
    ticks = "".join(
        f"M{mm} 0v{4.5 if mm % 10 == 0 else 3.2 if mm % 5 == 0 else 2}" for mm in range(length + 1)
    )
    parts = [
        svg.tag("path", d=f"M0 0H{length}{ticks}", stroke=svg.INK, stroke_width=0.18, fill="none"),
        *(svg.text(str(mm), mm, 8, 2.8, text_anchor="middle") for mm in range(0, length + 1, 10)),
    ]
    turn = " rotate(90)" if upright else ""
    return [svg.tag("g", "".join(parts), transform=f"translate({x} {y}){turn}")]


def _heading(title: str, note: str, x: float, y: float) -> list[str]:
    return [svg.text(title, x, y, 4.8, font_weight=700), _note(note, x, y + 5.5)]


def _note(words: str, x: float, y: float) -> str:
    return svg.text(words, x, y, 3.3, fill="#48484d")
