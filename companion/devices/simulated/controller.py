"""The OLED's controller: the bytes that it is sent, and what its glass then shows."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image, ImageChops

_WIDTH, _HEIGHT, _PAGES = 128, 64, 8
# How many bytes follow a command. One that a controller lacks is skipped, so what was meant as its
# arguments is taken for commands: that is where the wrong controller's noise comes from.
_COMMON = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
_WINDOWED = _COMMON | {0x20: 1, 0x21: 2, 0x22: 2}
# Pairs of commands that differ in the last bit, by the one that means "no".
_FLAGS = {0xA0: "remapped", 0xA4: "all_on", 0xA6: "inverted", 0xAE: "on"}


@dataclass(frozen=True, slots=True)
class Model:
    columns: int
    arguments: dict[int, int]
    needs_pump: bool = False


CONTROLLERS = {
    "ssd1306": Model(128, _WINDOWED | {0x8D: 1}, needs_pump=True),
    "ssd1309": Model(128, _WINDOWED | {0xFD: 1}),
    "sh1106": Model(132, _COMMON | {0xAD: 1}),
}


class Glass(NamedTuple):
    """All that decides what a person sees. With no memory, the panel is dark."""

    contrast: int = 0x7F
    memory: bytes = b""
    start_line: int = 0
    remapped: bool = False
    scans_down: bool = False
    inverted: bool = False

    def picture(self) -> Image.Image:
        if not self.memory:
            return Image.new("1", (_WIDTH, _HEIGHT))
        # A byte is eight pixels of a column, so read the columns as rows and turn them over.
        columns = len(self.memory) // _PAGES
        pages = Image.frombytes("L", (columns, _PAGES), self.memory)
        by_column = pages.transpose(Image.Transpose.TRANSPOSE).tobytes()
        sideways = Image.frombytes("1", (_HEIGHT, columns), by_column, "raw", "1;R")
        margin = (columns - _WIDTH) // 2
        picture = sideways.transpose(Image.Transpose.TRANSPOSE)
        picture = picture.crop((margin, 0, margin + _WIDTH, _HEIGHT))
        if self.start_line:
            picture = ImageChops.offset(picture, 0, -self.start_line)
        # Modules are built so that the picture is upright with both directions reversed.
        if not self.remapped:
            picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if not self.scans_down:
            picture = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return ImageChops.invert(picture) if self.inverted else picture


class Controller:
    """As it is at power-on: switched off, addressed by page, and with noise in its memory."""

    def __init__(self, model: Model) -> None:
        self.glass = Glass()
        self._model = model
        self._memory = bytearray(random.Random(0).randbytes(model.columns * _PAGES))
        self._flags = dict.fromkeys(_FLAGS.values(), False)
        self._powered = not model.needs_pump
        self._scans_down = False
        self._contrast = self.glass.contrast
        self._start_line = 0
        self._by_page = True
        self._columns = (0, model.columns - 1)
        self._pages = (0, _PAGES - 1)
        self._column = self._page = 0
        self._unfinished: list[int] = []

    def commands(self, content: Sequence[int]) -> None:
        for byte in content:
            self._unfinished.append(byte)
            command, *arguments = self._unfinished
            if len(arguments) == self._model.arguments.get(command, 0):
                self._unfinished = []
                if arguments:
                    self._configure(command, arguments)
                else:
                    self._obey(command)

    def data(self, content: Sequence[int]) -> None:
        first, last = (0, self._model.columns - 1) if self._by_page else self._columns
        while content:
            room = max(last, self._column) + 1 - self._column
            run, content = content[:room], content[room:]
            start = self._page * self._model.columns + self._column
            self._memory[start : start + len(run)] = run
            self._column += len(run)
            if self._page == self._pages[1] and self._column >= _WIDTH:
                self._show()
            if self._column > last:
                self._column = first
                if not self._by_page:
                    self._page = self._page + 1 if self._page < self._pages[1] else self._pages[0]

    def _configure(self, command: int, arguments: list[int]) -> None:
        match command, arguments:
            case 0x20, [mode]:
                self._by_page = mode & 3 == 2
            case 0x21, [first, last]:
                self._columns = (first & 0x7F, last & 0x7F)
                self._column = self._columns[0]
            case 0x22, [first, last]:
                self._pages = (first & 7, last & 7)
                self._page = self._pages[0]
            case 0x81, [contrast]:
                self._contrast = contrast
                self._show()
            case 0x8D, [pump]:
                self._powered = bool(pump & 4)

    def _obey(self, command: int) -> None:
        if command < 0x10:
            self._column = (self._column & 0xF0 | command) % self._model.columns
        elif command < 0x20:
            self._column = (self._column & 0x0F | (command & 0x0F) << 4) % self._model.columns
        elif 0x40 <= command < 0x80:
            self._start_line = command & 0x3F
        elif 0xB0 <= command < 0xB8:
            self._page = command & 7
        elif command & 0xF0 == 0xC0:
            self._scans_down = bool(command & 8)
        elif flag := _FLAGS.get(command & ~1):
            self._flags[flag] = bool(command & 1)
            if flag == "on":
                self._show()

    def _show(self) -> None:
        if not (self._flags["on"] and self._powered):
            self.glass = Glass(self._contrast)
            return
        memory = b"\xff" * len(self._memory) if self._flags["all_on"] else bytes(self._memory)
        self.glass = Glass(
            self._contrast,
            memory,
            self._start_line,
            self._flags["remapped"],
            self._scans_down,
            self._flags["inverted"],
        )
