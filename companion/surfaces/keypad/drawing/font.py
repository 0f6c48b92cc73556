"""Terminus, a bitmap font with accents, spaced by the width of each letter's ink."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from string import ascii_letters, digits
from typing import Literal

from PIL import Image, ImageChops, ImageDraw, ImageFont

_SMALL, _LARGEST = 12, 32
_NO_SUCH_LETTER = "\U0010fffd"


@dataclass(frozen=True, eq=False)
class Font:
    """A size, and a `cut` that is made from the font's own letters. Only those below exist."""

    size: int
    cut: Literal["own", "bold", "narrow"] = "own"
    squat: bool = False
    """A pixel lower, to fit on a key or a small card."""

    @property
    def gap(self) -> int:
        return max(1, self.size // 10)


NORMAL = Font(_SMALL)
BOLD = Font(_SMALL, "bold")
NARROW = Font(_SMALL, "narrow")
SQUAT = Font(_SMALL, squat=True)
TINY = Font(_SMALL, "narrow", squat=True)
PLAIN = (NORMAL, NARROW)
STRONG = (BOLD, *PLAIN)
BIG = tuple(map(Font, (32, 28, 24, 22, 20, 18, 16, 14)))
HUGE = Font(68)


def prepare() -> None:
    """Make the common letters now, so that no key or beat of a count waits for one."""
    for font in (*STRONG, HUGE):
        width(digits if font is HUGE else ascii_letters + digits, font)


@lru_cache(maxsize=4096)
def width(text: str, font: Font) -> int:
    return max(0, sum(_glyph(letter, font).width + font.gap for letter in text) - font.gap)


@lru_cache(maxsize=1024)
def lettering(text: str, font: Font) -> Image.Image:
    """The text as a mask, as high as the font's size. Callers must not change it."""
    mask, left = Image.new("1", (max(1, width(text, font)), font.size)), 0
    for letter in text:
        glyph = _glyph(letter, font)
        mask.paste(glyph, (left, 0))
        left += glyph.width + font.gap
    return mask


@cache
def capitals(font: Font) -> tuple[int, int]:
    """How far down a capital letter starts, and its height."""
    _, top, _, bottom = _glyph("H", font).getbbox() or (0, 0, 0, font.size)
    return top, bottom - top


@lru_cache(maxsize=1024)
def can_draw(letter: str) -> bool:
    if not letter.isprintable():
        return False
    return letter.isascii() or _glyph(letter, NORMAL) != _glyph(_NO_SUCH_LETTER, NORMAL)


@cache
def _file(size: int) -> ImageFont.FreeTypeFont:
    name = "terminus-normal.otb" if size == _SMALL else "terminus-bold.otb"
    path = Path(__file__).with_name("fonts") / name
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _glyph(letter: str, font: Font) -> Image.Image:
    if font.size > _LARGEST:
        return _enlarged(_glyph(letter, BIG[0]), font.size / _LARGEST)
    if font.squat:
        return _lower(_glyph(letter, NARROW if font.cut == "narrow" else NORMAL))
    if font.cut == "bold":
        return (_bold_outside if letter in "MWmw" else _bold)(_glyph(letter, NORMAL))
    if font.cut == "narrow":
        return _narrower(letter, _glyph(letter, NORMAL))
    cell = Image.new("1", (font.size // 2, font.size))
    ImageDraw.Draw(cell).text((0, 0), letter, fill=1, font=_file(font.size))
    left, _, right, _ = cell.getbbox() or (0, 0, font.size // 5, 0)
    return cell.crop((left, 0, right, font.size))


def _enlarged(glyph: Image.Image, scale: float) -> Image.Image:
    """With the steps of its slopes smoothed."""
    size = (round(glyph.width * scale), round(glyph.height * scale))
    grey = glyph.point(lambda ink: 255 * bool(ink), "L").resize(size, Image.Resampling.BILINEAR)
    return grey.point(lambda ink: 255 * (ink > 90), "1")


def _bold(glyph: Image.Image) -> Image.Image:
    """Each stroke doubled, except where that would close a gap of one pixel, as in a 4."""
    here, before, after = (glyph.crop((x, 0, x + glyph.width + 1, _SMALL)) for x in (0, -1, 1))
    gaps = ImageChops.logical_and(before, after)
    return ImageChops.logical_or(here, ImageChops.logical_xor(before, gaps))


def _bold_outside(glyph: Image.Image) -> Image.Image:
    """Only the outer strokes doubled, for a letter with no room inside."""
    bold = Image.new("1", (glyph.width + 2, _SMALL))
    for left in (0, 2, 1):
        bold.paste(glyph, (left, 0))
    return bold


def _narrower(letter: str, glyph: Image.Image) -> Image.Image:
    """Without a column that only repeats the next, if it has one.

    R and + have none, but must give way too for R8 and +4 to fit on the smallest card.
    """
    if letter == "+":
        return glyph.crop((1, 0, glyph.width - 1, _SMALL))
    columns = [glyph.crop((x, 0, x + 1, glyph.height)).tobytes() for x in range(glyph.width)]
    spare = next((x for x in range(1, glyph.width - 2) if columns[x] == columns[x + 1]), None)
    spare = 1 if letter == "R" else spare
    if spare is None:
        return glyph
    narrow = glyph.crop((1, 0, glyph.width, glyph.height))
    narrow.paste(glyph.crop((0, 0, spare, glyph.height)))
    return narrow


def _lower(glyph: Image.Image) -> Image.Image:
    """Without the row that is most like the next."""
    top, height = capitals(NORMAL)
    rows = [int.from_bytes(glyph.crop((0, y, 8, y + 1)).tobytes()) for y in range(_SMALL)]
    inner = range(top + height - 2, top, -1)
    spare = min(inner, key=lambda y: (rows[y] ^ rows[y + 1]).bit_count())
    low = glyph.crop((0, 1, glyph.width, _SMALL + 1))
    low.paste(glyph.crop((0, 0, glyph.width, spare)))
    return low
