"""A simulated OLED: its controller chip, and the I2C bus that leads to it."""

from __future__ import annotations

import errno
import os
import random
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image, ImageChops

from companion.settings.model import DisplaySettings

_WIDTH, _HEIGHT, _PAGES = 128, 64, 8
# How many bytes follow a command. One that a controller lacks is skipped, so what was meant as its
# arguments is taken for commands: that is where the wrong controller's noise comes from.
_COMMON = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
_WINDOWED = _COMMON | {0x20: 1, 0x21: 2, 0x22: 2}

_DATA = 0x40
_MOST_BYTES = 32
_CLOCKS_A_BYTE = 9
# A sleep overshoots. A write that comes this soon after the last makes up for that.
_CATCH_UP_SECONDS = 0.002


@dataclass(frozen=True, slots=True)
class ControllerModel:
    """What sets one make of controller apart: its width, and the commands that it knows."""

    columns: int
    arguments: dict[int, int]
    needs_pump: bool = False


CONTROLLERS = {
    "ssd1306": ControllerModel(128, _WINDOWED | {0x8D: 1}, needs_pump=True),
    "ssd1309": ControllerModel(128, _WINDOWED | {0xFD: 1}),
    "sh1106": ControllerModel(132, _COMMON | {0xAD: 1}),
}


class VisibleState(NamedTuple):
    """All that decides what a person sees. With no memory, the panel is dark."""

    contrast: int = 0x7F
    memory: bytes = b""
    start_line: int = 0
    remapped: bool = False
    scans_down: bool = False
    inverted: bool = False
    clock: int = 0x80
    """The oscillator's speed in the high four bits, and its divider in the low four."""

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


class OledController:
    """The OLED's controller chip, which turns the bytes that it is sent into a picture.

    It starts as at power-on: switched off, addressed by page, and with noise in its memory.
    """

    def __init__(self, model: ControllerModel) -> None:
        self.visible = VisibleState()
        self._model = model
        self._memory = bytearray(random.Random(0).randbytes(model.columns * _PAGES))
        self._registers = VisibleState()
        self._on = self._all_on = False
        self._powered = not model.needs_pump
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
                    self._run_command(command)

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
                self._registers = self._registers._replace(contrast=contrast)
                self._show()
            case 0xD5, [clock]:
                self._registers = self._registers._replace(clock=clock)
            case 0x8D, [pump]:
                self._powered = bool(pump & 4)

    def _run_command(self, command: int) -> None:
        if command < 0x10:
            self._column = (self._column & 0xF0 | command) % self._model.columns
        elif command < 0x20:
            self._column = (self._column & 0x0F | (command & 0x0F) << 4) % self._model.columns
        elif 0x40 <= command < 0x80:
            self._registers = self._registers._replace(start_line=command & 0x3F)
        elif 0xB0 <= command < 0xB8:
            self._page = command & 7
        elif command & 0xF0 == 0xC0:
            self._registers = self._registers._replace(scans_down=bool(command & 8))
        elif command in (0xA0, 0xA1):
            self._registers = self._registers._replace(remapped=command == 0xA1)
        elif command in (0xA6, 0xA7):
            self._registers = self._registers._replace(inverted=command == 0xA7)
        elif command in (0xA4, 0xA5):
            self._all_on = command == 0xA5
        elif command in (0xAE, 0xAF):
            self._on = command == 0xAF
            self._show()

    def _show(self) -> None:
        if self._on and self._powered:
            memory = b"\xff" * len(self._memory) if self._all_on else bytes(self._memory)
            self.visible = self._registers._replace(memory=memory)
        else:
            self.visible = VisibleState(self._registers.contrast)


class I2cBus:
    """An I2C bus with a display on it, which fails as Linux's does."""

    def __init__(
        self,
        settings: DisplaySettings,
        model: ControllerModel,
        hz: int | None,
        changed: Callable[[], None],
    ) -> None:
        self.visible = VisibleState()
        self.bytes_carried = 0
        self.times_open = 0
        self._settings = settings
        self._model = model
        self._hz = hz
        self._changed = changed
        self._lock = threading.Lock()
        self._controller: OledController | None = OledController(model)
        self._unplug_at: int | None = None
        self._busy_until = 0.0

    def open(self, number: int) -> I2cBus:
        if number != self._settings.bus:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        self.times_open += 1
        return self

    def close(self) -> None:
        self.times_open -= 1

    def write_i2c_block_data(self, address: int, register: int, data: list[int], /) -> None:
        if len(data) > _MOST_BYTES:
            raise ValueError(f"Data length cannot exceed {_MOST_BYTES} bytes")
        if self._hz:
            self._wait_for_transfer((len(data) + 2) * _CLOCKS_A_BYTE / self._hz)
        with self._lock:
            if self._unplug_at is not None and self.bytes_carried + len(data) > self._unplug_at:
                self._controller = self._unplug_at = None
            controller = self._controller if address == self._settings.address else None
            if controller:
                self.bytes_carried += len(data)
                (controller.data if register & _DATA else controller.commands)(data)
            changed = self._update_visible()
        if changed:
            self._changed()
        if not controller:
            raise OSError(errno.EREMOTEIO, os.strerror(errno.EREMOTEIO))

    def unplug(self, after_bytes: int) -> None:
        with self._lock:
            if after_bytes:
                self._unplug_at = self.bytes_carried + after_bytes
            else:
                self._controller = None
            changed = self._update_visible()
        if changed:
            self._changed()

    def plug(self) -> None:
        with self._lock:
            self._unplug_at = None
            self._controller = self._controller or OledController(self._model)

    def _update_visible(self) -> bool:
        before = self.visible
        self.visible = self._controller.visible if self._controller else VisibleState()
        return self.visible is not before and self.visible != before

    def _wait_for_transfer(self, seconds: float) -> None:
        now = time.monotonic()
        start = self._busy_until if now - self._busy_until < _CATCH_UP_SECONDS else now
        self._busy_until = start + seconds
        time.sleep(max(0.0, self._busy_until - now))
