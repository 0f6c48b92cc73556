"""The pixels of one frame, and the few marks that are made on them."""

from PIL import Image, ImageDraw

from companion.keypad.drawing.font import SMALL, capitals, lettering

WIDTH, HEIGHT = 128, 64


class Canvas:
    def __init__(self) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self._draw = ImageDraw.Draw(self.image)

    def text(self, text: str, left: int, top: int, size: int = SMALL, *, lit: bool = True) -> None:
        """`top` is the top of the capitals."""
        self.image.paste(255 * lit, (left, top - capitals(size)[0]), lettering(text, size))

    def centred(
        self, text: str, middle: int, top: int, size: int = SMALL, *, lit: bool = True
    ) -> None:
        self.text(text, middle - len(text) * size // 4, top, size, lit=lit)

    def flush_right(self, text: str, right: int, top: int, *, lit: bool = True) -> None:
        self.text(text, right - len(text) * SMALL // 2 + 1, top, lit=lit)

    def fill(self, left: int, top: int, width: int, height: int, *, lit: bool = True) -> None:
        self.image.paste(255 * lit, (left, top, left + width, top + height))

    def outline(self, left: int, top: int, width: int, height: int) -> None:
        self._draw.rectangle((left, top, left + width - 1, top + height - 1), outline=255)

    def dotted(self, top: int) -> None:
        self._draw.point([(x, top) for x in range(0, WIDTH, 2)], fill=255)
