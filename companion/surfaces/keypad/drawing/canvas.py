"""The pixels of one frame, and the few marks that are made on them."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from companion.surfaces.keypad.drawing.font import SQUAT, Font, capitals, lettering, width

WIDTH, HEIGHT = 128, 64
MIDDLE = WIDTH // 2
ROW = 10
"""From one line of small print to the next."""
UNDER_TITLE = 11
RULE = 52
"""The line above the hint."""


class Line(NamedTuple):
    """Words in the font that they fit in."""

    text: str
    font: Font

    @property
    def width(self) -> int:
        return width(self.text, self.font)

    @property
    def height(self) -> int:
        return capitals(self.font)[1]


class Canvas:
    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.image = Image.new("1", (width, height))

    def stamp(self, mask: Image.Image, left: int, top: int, *, lit: bool = True) -> None:
        self.image.paste(255 * lit, (left, top), mask)

    def text(self, line: Line, left: int, top: int, *, lit: bool = True) -> None:
        """`top` is the top of the capitals."""
        if line.text:
            self.stamp(lettering(*line), left, top - capitals(line.font)[0], lit=lit)

    def centred(self, line: Line, middle: int, top: int, *, lit: bool = True) -> None:
        self.text(line, middle - line.width // 2, top, lit=lit)

    def fill(self, left: int, top: int, width: int, height: int, *, lit: bool = True) -> None:
        self.image.paste(255 * lit, (left, top, left + width, top + height))

    def rounded(self, left: int, top: int, width: int, height: int, *, lit: bool = True) -> None:
        """A filled box without its corners."""
        self.fill(left + 1, top, width - 2, height, lit=lit)
        self.fill(left, top + 1, width, height - 2, lit=lit)

    def outline(self, left: int, top: int, width: int, height: int) -> None:
        ImageDraw.Draw(self.image).rectangle(
            (left, top, left + width - 1, top + height - 1), None, 1
        )

    def dotted(self, left: int, top: int, width: int, height: int) -> None:
        self.stamp(_dots(width, height), left, top)


@lru_cache(maxsize=64)
def keycap(text: str, across: int = 0) -> Image.Image:
    """A key with its legend, nine pixels high, and with a margin unless `across` is given."""
    line = Line(text, SQUAT)
    across = across or line.width + 4
    cap = Canvas(across, 9)
    cap.rounded(0, 0, across, 9)
    cap.text(line, (across - line.width) // 2, 1, lit=False)
    return cap.image


@lru_cache(maxsize=16)
def _dots(width: int, height: int) -> Image.Image:
    mask = Image.new("1", (width, height))
    ImageDraw.Draw(mask).point([(x, y) for x in range(0, width, 2) for y in range(0, height, 2)], 1)
    return mask
