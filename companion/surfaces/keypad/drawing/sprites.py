"""Cards, tokens and icons as masks, at whatever height there is room for."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from companion.core.pictures import Card, CardStyle, Icon, Picture, Tokens
from companion.surfaces.keypad.drawing.canvas import WIDTH, Canvas, Line
from companion.surfaces.keypad.drawing.font import BIG, BOLD, NARROW, TINY

_SMALL = 11
"""Up to this height, shapes are drawn pixel by pixel."""
_BEAD = ".###. ##.## #...# ##.## .###."
_COIN = "..###.. .#...#. #.###.# #.###.# #.###.# .#...#. ..###.."
_ICONS = {
    Icon.CROWN: "#...#...# #..###..# ##.###.## ######### ######### ......... #########",
    Icon.CUP: "####### #.....# #.....# #.###.# #.###.# #.###.# #.....# .#####.",
    Icon.CHAIR: "##..... ##..... ##..... ##..... ####### ####### #.....# #.....# #.....#",
    Icon.DOME: "...###... .#######. .#######. ######### ......... #########",
}


@lru_cache(maxsize=256)
def sprite(picture: Picture, height: int, room: int = WIDTH) -> Image.Image:
    """A mask no higher than `height`. Most keep to `room` across too. Do not change it."""
    if isinstance(picture, Card):
        return _card(picture, min(room, max(_SMALL, height * 3 // 4 | 1)), height)
    if isinstance(picture, Tokens):
        return _tokens(picture.number, height, room)
    if isinstance(picture, str):
        return _word(_largest(picture, room, height * 2 // 3))
    if height <= _SMALL or picture is Icon.CHAIR:
        small = _pixels(_ICONS[picture])
        scale = max(1, min(height // small.height, room // small.width))
        return small.resize((small.width * scale, small.height * scale), Image.Resampling.NEAREST)
    return {Icon.CROWN: _crown, Icon.CUP: _cup, Icon.DOME: _dome}[picture](height)


@lru_cache(maxsize=64)
def sprite_row(pictures: tuple[Picture, ...], height: int, room: int = WIDTH) -> Image.Image:
    """Pictures side by side, made lower if that is what it takes to fit the `room`."""
    row = _beside([sprite(picture, height) for picture in pictures], 3 if height > _SMALL else 1)
    return row if row.width <= room or height <= _SMALL else sprite_row(pictures, height - 1, room)


def _beside(masks: Sequence[Image.Image], gap: int) -> Image.Image:
    height, left = max(mask.height for mask in masks), 0
    row = Canvas(sum(mask.width + gap for mask in masks) - gap, height)
    for mask in masks:
        row.stamp(mask, left, (height - mask.height) // 2)
        left += mask.width + gap
    return row.image


def _pixels(art: str) -> Image.Image:
    rows = art.split()
    mask = Image.new("1", (len(rows[0]), len(rows)))
    mask.putdata([255 * (pixel == "#") for row in rows for pixel in row])
    return mask


def _largest(text: str, width: int, height: int) -> Line:
    lines = (Line(text, font) for font in (*BIG, BOLD, NARROW))
    return next((n for n in lines if n.width <= width and n.height <= height), Line(text, TINY))


def _word(line: Line) -> Image.Image:
    word = Canvas(max(1, line.width), line.height)
    word.text(line, 0, 0)
    return word.image


def _card(card: Card, width: int, height: int) -> Image.Image:
    canvas, plain = Canvas(width, height), card.style is CardStyle.PLAIN
    draw, box = ImageDraw.Draw(canvas.image), (0, 0, width - 1, height - 1)
    if card.style is CardStyle.AWAITED:
        canvas.dotted(0, 0, width, height - 1 + height % 2)
        canvas.fill(1, 1, width - 2, height - 3 + height % 2, lit=False)
        return canvas.image
    # On a small card, an edge would run into a face of two characters.
    plain |= card.style is CardStyle.SPECIAL and width < 15
    draw.rounded_rectangle(box, 1 + height // 16, fill=255 * plain, outline=255)
    if card.style is CardStyle.DEAD:
        draw.line((3, height - 4, width - 4, 3), fill=255)
        return canvas.image
    face = _largest(card.face, width - 4, height - (5 if plain else 8))
    canvas.text(face, (width - face.width) // 2, (height - face.height) // 2, lit=not plain)
    return canvas.image


def _tokens(number: int, height: int, room: int) -> Image.Image:
    """A row of chips, or else two rows of small ones, or else one chip and the number."""
    chip, bead = _chip(height) if height > _SMALL else _pixels(_COIN), _pixels(_BEAD)
    if number < 1:
        return Image.new("1", (1, 1))
    if number * (chip.width + 1) - 1 <= room:
        return _beside([chip] * number, 1)
    across = (room + 1) // (bead.width + 1)
    if number > across * min(2, (height + 1) // (bead.height + 1)):
        return _beside([bead, _word(Line(str(number), TINY))], 1)
    pile = Canvas(min(number, across) * 6 - 1, 5 if number <= across else 11)
    for place in range(number):
        pile.stamp(bead, place % across * 6, place // across * 6)
    return pile.image


def _chip(height: int) -> Image.Image:
    """A poker chip: a notched rim round a disc."""
    size = height - 1 | 1
    mask, rim = Image.new("1", (size, size)), max(3, size // 5)
    draw = ImageDraw.Draw(mask)
    draw.ellipse((0, 0, size - 1, size - 1), fill=255)
    for angle in range(0, 360, 60):
        draw.pieslice((1, 1, size - 2, size - 2), angle - 11, angle + 11, fill=0)
    draw.ellipse((rim, rim, size - 1 - rim, size - 1 - rim), fill=255, outline=0)
    return mask


def _crown(height: int) -> Image.Image:
    width, ball, band = height * 3 // 2 | 1, max(1, height // 12), height - max(3, height // 5)
    mask, middle = Image.new("1", (width, height)), width // 2
    draw, foot = ImageDraw.Draw(mask), width // 7
    tips = [(ball, height // 4), (middle, ball)]
    valley = (width * 3 // 10, height // 2)
    draw.polygon([(foot, band - 2), tips[0], valley, tips[1], (middle, band - 2)], fill=255)
    for x, y in tips:
        draw.ellipse((x - ball, y - ball, x + ball, y + ball), fill=255)
    draw.rectangle((foot, band, middle, height - 1), fill=255)
    jewel = band - 2 * ball - 3
    draw.polygon([(middle, jewel - ball), (middle - ball, jewel), (middle, jewel + ball)], fill=0)
    return ImageChops.logical_or(mask, mask.transpose(Image.Transpose.FLIP_LEFT_RIGHT))


def _cup(height: int) -> Image.Image:
    width, slope, level = height * 3 // 4 | 1, height // 8, height // 3
    mask = Image.new("1", (width, height))
    draw, right, bottom = ImageDraw.Draw(mask), width - 1, height - 1
    draw.polygon([(0, 0), (right, 0), (right - slope, bottom), (slope, bottom)], outline=255)
    drink = [(3, level), (right - 3, level), (right - slope - 2, bottom - 2)]
    draw.polygon([*drink, (slope + 2, bottom - 2)], fill=255)
    return mask


def _dome(height: int) -> Image.Image:
    width, foot = height * 3 // 2 | 1, height - height // 4
    mask = Image.new("1", (width, height))
    draw = ImageDraw.Draw(mask)
    draw.pieslice((2, 0, width - 3, 2 * foot - 4), 180, 360, fill=255)
    draw.arc((6, 4, width - 7, 2 * foot - 8), 205, 255, fill=0, width=2)
    draw.rounded_rectangle((0, foot, width - 1, height - 1), 1, fill=255)
    return mask
