"""Terminus, a bitmap font: every letter is half as wide as the size, and it has accents."""

from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

SMALL = 12
BIG_SIZES = (32, 28, 24, 22, 20, 18, 16, 14)
HUGE = 48
"""Larger than the font goes, so it is drawn at half the size and doubled."""
LETTER = SMALL // 2

_NO_SUCH_LETTER = "\U0010fffd"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    name = "terminus-normal.otb" if size == SMALL else "terminus-bold.otb"
    path = Path(__file__).with_name("fonts") / name
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def lettering(text: str, size: int) -> Image.Image:
    """The text as a mask, `size` high. Callers must not change it."""
    mask = Image.new("1", (max(1, len(text) * size // 2), size))
    if size == HUGE:
        return lettering(text, size // 2).resize(mask.size, Image.Resampling.NEAREST)
    ImageDraw.Draw(mask).text((0, 0), text, fill=1, font=_font(size))
    return mask


@cache
def capitals(size: int) -> tuple[int, int]:
    """How far down a capital letter starts, and its height."""
    _, top, _, bottom = lettering("H", size).getbbox() or (0, 0, 0, size)
    return top, bottom - top


@lru_cache(maxsize=1024)
def can_draw(letter: str) -> bool:
    if not letter.isprintable():
        return False
    return letter.isascii() or lettering(letter, SMALL) != lettering(_NO_SUCH_LETTER, SMALL)
