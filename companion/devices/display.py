"""The OLED display, which keeps working through loose wires and pulled plugs."""

import errno
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from luma.core.error import Error as LumaError
from luma.core.interface.serial import i2c
from luma.oled import device as drivers
from luma.oled.const import ssd1306 as codes
from PIL.Image import Image

from companion.core.loop import Loop, Timer
from companion.core.ports import Brightness, Part, Report
from companion.devices.board import Bus
from companion.settings.model import DisplaySettings

REFRESH_SECONDS = 2.0
RETRY_SECONDS = 0.5

_CONTRAST = {Brightness.FULL: 255, Brightness.DIM: 8}
_PAGE_BYTES = 128
# The panel lights a row at a time, so a short exposure catches dark bands. The fastest oscillator,
# undivided, narrows them. It is reported to light some pictures unevenly, so it is not the rule.
_FASTEST_CLOCK = 0xF0


class Message(NamedTuple):
    """One write to the OLED: commands, or pixels."""

    is_command: bool
    content: Sequence[int]


@dataclass(frozen=True, slots=True)
class _Frame:
    pixels: bytes
    words: str
    for_camera: bool
    image: Image = field(compare=False)


class Display:
    """The OLED, driven from a worker of its own.

    A panel that lost power for an instant takes frames without complaint and stays dark, and it
    cannot be relied on to say so. So every frame carries the set-up, and a still picture is sent
    again now and then.
    """

    def __init__(
        self,
        settings: DisplaySettings,
        open_bus: Callable[[int], Bus],
        loop: Loop,
        report: Report,
        on_frame: Callable[[str], None],
    ) -> None:
        self._settings = settings
        self._open_bus = open_bus
        self._loop = loop
        self._report = report
        self._on_frame = on_frame
        self._encoder = OledEncoder(settings)
        # Written by the main loop.
        self._wanted: _Frame | None = None
        self._brightness = Brightness.FULL
        self._closed = False
        # The worker's own.
        self._bus: Bus | None = None
        self._encoded: _Frame | None = None
        self._messages = self._encoder.blank_frame()
        self._sent: tuple[_Frame | None, Brightness | None] = (None, None)
        self._fault: str | None = None
        self._timer: Timer | None = None
        self._worker = loop.worker("display")
        self._worker.post(self._update)

    def show(self, image: Image, words: str, for_camera: bool) -> None:
        image = image.convert("1")  # a copy, so the caller may go on drawing
        frame = _Frame(image.tobytes(), words, for_camera, image)
        if frame != self._wanted:
            self._wanted = frame
            self._worker.post(self._update)

    def set_brightness(self, brightness: Brightness) -> None:
        if brightness is not self._brightness:
            self._brightness = brightness
            self._worker.post(self._update)

    def close(self) -> None:
        self._worker.finish(self._switch_off)
        self._closed = True

    def _update(self) -> None:
        if (self._wanted, self._brightness) != self._sent:
            self._refresh()

    def _refresh(self, retry_at_once: bool = True) -> None:
        if self._closed:
            return
        frame, brightness = wanted = self._wanted, self._brightness
        if frame and frame != self._encoded:
            self._messages, self._encoded = self._encoder.frame(frame.image), frame
        try:
            whole = self._send_frame(frame, brightness)
        except (OSError, LumaError) as error:
            self._close_bus()
            if retry_at_once and not self._fault:  # one spoilt byte is not worth a word, or a wait
                self._sent = (self._sent[0], None)
                self._refresh(retry_at_once=False)
            else:
                self._set_fault(describe_fault(self._settings, error))
                self._refresh_in(RETRY_SECONDS)
            return
        self._refresh_in(None if brightness is Brightness.OFF else REFRESH_SECONDS)
        if whole:
            self._set_fault(None)
            before, self._sent = self._sent[0], wanted
            if frame and frame != before:
                self._on_frame(frame.words)

    def _send_frame(self, frame: _Frame | None, brightness: Brightness) -> bool:
        """Send it. False if it gave way to a new frame, as one with no new words does.

        So neither a repeat nor a step of a flourish keeps the answer to a key waiting.
        """
        sent, was_bright = self._sent
        no_news = brightness == was_bright and (frame and frame.words) == (sent and sent.words)
        set_up = self._encoder.set_up(fast=bool(frame and frame.for_camera))
        for message in set_up + self._messages + self._encoder.light(brightness):
            if no_news and (self._wanted, self._brightness) != (frame, brightness):
                self._sent = (sent, None)  # the panel now holds a part of each
                return False
            self._send(message)
        return True

    def _send(self, message: Message) -> None:
        if self._bus is None:
            self._bus = self._open_bus(self._settings.bus)
            self._serial = i2c(bus=self._bus, address=self._settings.address)
        if message.is_command:
            self._serial.command(*message.content)
        else:
            self._serial.data(message.content)

    def _switch_off(self) -> None:
        self._closed = True
        self._refresh_in(None)
        with suppress(OSError, LumaError):
            for message in self._encoder.light(Brightness.OFF) + self._encoder.blank_frame():
                self._send(message)
        self._close_bus()

    def _close_bus(self) -> None:
        bus, self._bus = self._bus, None
        if bus:
            with suppress(OSError):
                bus.close()

    def _refresh_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else self._worker.call_later(seconds, self._refresh)

    def _set_fault(self, fault: str | None) -> None:
        if (fault is None) != (self._fault is None):
            self._loop.post(lambda: self._report(Part.DISPLAY, fault))
        self._fault = fault


def describe_fault(settings: DisplaySettings, error: Exception | None) -> str:
    """The cause and its remedy."""
    bus, address = settings.bus, settings.address
    cause = error.errno if isinstance(error, OSError) else None
    if cause == errno.ENOENT:
        return (
            f"The display's bus, /dev/i2c-{bus}, does not exist. "
            "Run `sudo raspi-config nonint do_i2c 0`, or correct display.bus."
        )
    if cause in (errno.EACCES, errno.EPERM):
        return (
            f"The display's bus, /dev/i2c-{bus}, may not be opened. "
            "Run `sudo adduser $USER i2c`, then log in again."
        )
    return (
        f"The display does not answer at 0x{address:02X} on I2C bus {bus}. "
        "Check its four wires, and display.address."
    )


class OledEncoder:
    """The messages that luma's driver makes for the OLED, recorded so that they can be sent again.

    A luma device sets its panel up only as it is built, blanks it in doing so, and leaks through an
    exit hook each time. So one is built, against a recorder that cannot fail.
    """

    def __init__(self, settings: DisplaySettings) -> None:
        self._recorder = _MessageRecorder()
        driver = getattr(drivers, settings.controller)
        self._driver = driver(self._recorder, rotate=2 if settings.upside_down else 0)
        self._driver.persist = True
        set_up = list(self._recorder.take()[0].content)
        # Without its opening "display off", the set-up changes nothing on a panel that is lit.
        if set_up[0] == codes.DISPLAYOFF:
            del set_up[0]
        self._set_up = set_up

    def set_up(self, *, fast: bool = False) -> list[Message]:
        content = self._set_up.copy()
        if fast:
            content[content.index(codes.SETDISPLAYCLOCKDIV) + 1] = _FASTEST_CLOCK
        return [Message(True, content)]

    def frame(self, image: Image) -> list[Message]:
        self._driver.display(image)
        return self._recorder.take()

    def blank_frame(self) -> list[Message]:
        self._driver.clear()
        return self._recorder.take()

    def light(self, brightness: Brightness) -> list[Message]:
        if brightness is Brightness.OFF:
            self._driver.hide()
        else:
            self._driver.contrast(_CONTRAST[brightness])
            self._driver.show()
        return self._recorder.take()


class _MessageRecorder:
    """A serial interface for luma that keeps what it is sent."""

    def __init__(self) -> None:
        self._messages: list[Message] = []

    def command(self, *content: int) -> None:
        self._messages.append(Message(True, content))

    def data(self, content: Sequence[int]) -> None:
        for start in range(0, len(content), _PAGE_BYTES):
            self._messages.append(Message(False, content[start : start + _PAGE_BYTES]))

    def cleanup(self) -> None:
        """There is nothing to let go of."""

    def take(self) -> list[Message]:
        messages, self._messages = self._messages, []
        return messages
