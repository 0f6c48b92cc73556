"""A USB number pad: what its keys do, how it is found, and how it is read."""

import errno
import math
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.core.keys import Key
from companion.core.loop import Loop, Timer
from companion.core.ports import Part, Report
from companion.core.text import excerpt, fold
from companion.devices.linux_input import (
    EV_KEY,
    EV_SYN,
    KEY_DOWN,
    KEY_UP,
    LED_NUM_LOCK,
    SYN_DROPPED,
    InputDevice,
    InputEvent,
    Inputs,
)
from companion.devices.presses import PressTracker
from companion.settings.model import NumpadSettings

SEARCH_SECONDS = 1.0
# Some pads tap Num Lock themselves around every digit, faster than a finger can.
_FINGER_SECONDS = 0.025


class PadKey(NamedTuple):
    """What is printed on a pad's key, what it does, and the Linux key codes that it may send."""

    label: str
    key: Key
    codes: tuple[int, ...]


NUM_LOCK = 69

# Codes are from linux/input-event-codes.h. The first is the number pad's own. Some pads send the
# main keyboard's instead, and some keep Num Lock to themselves and send cursor keys when it is off.
NUMPAD = (
    PadKey("0", Key.ZERO, (82, 11, 110)),
    PadKey("1", Key.ONE, (79, 2, 107)),
    PadKey("2", Key.TWO, (80, 3, 108)),
    PadKey("3", Key.THREE, (81, 4, 109)),
    PadKey("4", Key.FOUR, (75, 5, 105)),
    PadKey("5", Key.FIVE, (76, 6)),
    PadKey("6", Key.SIX, (77, 7, 106)),
    PadKey("7", Key.SEVEN, (71, 8, 102)),
    PadKey("8", Key.EIGHT, (72, 9, 103)),
    PadKey("9", Key.NINE, (73, 10, 104)),
    PadKey("/", Key.WILD, (98,)),
    PadKey("+", Key.PLUS4, (78,)),
    PadKey("*", Key.TOKEN, (55,)),
    PadKey("-", Key.UNDO, (74,)),
    PadKey("Num Lock", Key.MENU, (NUM_LOCK,)),
    PadKey("Enter", Key.GO, (96, 28)),
    PadKey(".", Key.DOME, (83, 52, 111, 121)),
)
"""The 17 keys that every pad has."""

NUMPAD_EXTRAS = (
    PadKey("Backspace", Key.MENU, (14,)),
    PadKey("Tab", Key.MENU, (15,)),
    PadKey("Esc", Key.MENU, (1,)),
    PadKey("=", Key.MENU, (117,)),
    PadKey("Space", Key.DOME, (57,)),
)
"""Keys that only some pads have. One that keeps Num Lock to itself needs another for MENU."""

_KEYS = {code: each.key for each in NUMPAD + NUMPAD_EXTRAS for code in each.codes}
_DIGITS = {each.codes[0] for each in NUMPAD if each.key.digit is not None}


@dataclass(slots=True)
class _OpenPad:
    """An input device that has been grabbed, and the codes of its keys that are down."""

    device: InputDevice
    down: set[int]
    menu_at: float = math.inf
    """When Num Lock will have been down for long enough to be a press."""
    unwatch: Callable[[], None] = field(init=False)


class Numpad:
    """The reader of a USB number pad, which may come and go.

    One pad often shows up as several devices, so all that have the keys are taken. Each is grabbed,
    or the game would also be typed at the Pi's login prompt.
    """

    def __init__(
        self,
        settings: NumpadSettings,
        inputs: Inputs,
        loop: Loop,
        presses: PressTracker,
        report: Report,
    ) -> None:
        self._wanted = settings.device
        self._inputs = inputs
        self._loop = loop
        self._presses = presses
        self._report = report
        self._lock = threading.RLock()
        self._pads: dict[str, _OpenPad] = {}
        self._other_devices: set[str] = set()
        self._missing = False
        self._timer: Timer | None = None
        self._worker = loop.worker("numpad")
        self._search()  # here and now, so that the pad works as soon as the box is ready

    def close(self) -> None:
        self._worker.finish(self._close_pads)

    def _close_pads(self) -> None:
        if self._timer:
            self._timer.cancel()
        with self._lock:
            for path in list(self._pads):
                self._drop(path)

    def _search(self) -> None:
        self._timer = self._worker.call_later(SEARCH_SECONDS, self._search)
        paths = self._inputs.paths()
        # A path is used again by whatever is plugged in next, so look afresh while we have no pad.
        self._other_devices &= set(paths) if self._pads else set()
        trouble: Exception | None = None
        for path in paths:
            if path not in self._pads and path not in self._other_devices:
                try:
                    self._open_if_pad(path)
                except (OSError, ImportError) as error:
                    trouble = error
        if self._missing != (not self._pads):
            self._missing = not self._missing
            fault = describe_missing(self._wanted, trouble) if self._missing else None
            self._loop.post(lambda: self._report(Part.NUMPAD, fault))

    def _open_if_pad(self, path: str) -> None:
        device = self._inputs.open(path)
        try:
            if is_pad(self._wanted, device, path):
                self._grab(device, path)
                return
        except OSError:
            device.close()
            raise
        self._other_devices.add(path)
        device.close()

    def _grab(self, device: InputDevice, path: str) -> None:
        device.grab()
        # A pad that follows the light sends digits only while it is on.
        with suppress(Exception):  # evdev has an error of its own for a read-only device
            device.set_led(LED_NUM_LOCK, 1)
        pad = _OpenPad(device, down=_KEYS.keys() & device.active_keys())
        for code in pad.down:
            self._presses.found_down(_KEYS[code])
        with self._lock:
            pad.unwatch = self._inputs.watch(device, lambda: self._read(path, pad))
            self._pads[path] = pad

    def _read(self, path: str, pad: _OpenPad) -> None:
        with self._lock:
            if self._pads.get(path) is not pad:
                return
            try:
                for event in pad.device.read():
                    self._handle_event(pad, event)
            except BlockingIOError:
                pass
            except OSError:
                self._drop(path)

    def _handle_event(self, pad: _OpenPad, event: InputEvent) -> None:
        if event.type == EV_SYN and event.code == SYN_DROPPED:
            self._release(pad, pad.down - set(pad.device.active_keys()))
        elif event.type == EV_KEY and event.code in _KEYS:
            if event.value == KEY_DOWN:
                self._press(pad, event.code)
            elif event.value == KEY_UP:
                self._release(pad, {event.code})

    def _press(self, pad: _OpenPad, code: int) -> None:
        pad.down.add(code)
        if code == NUM_LOCK:
            pad.menu_at = self._worker.now() + _FINGER_SECONDS
            self._worker.call_at(pad.menu_at, lambda: self._open_menu(pad))
        else:
            pad.menu_at = math.inf
            self._presses.down(_KEYS[code])

    def _open_menu(self, pad: _OpenPad) -> None:
        with self._lock:
            if self._worker.now() >= pad.menu_at:
                pad.menu_at = math.inf
                self._presses.down(Key.MENU)

    def _release(self, pad: _OpenPad, codes: set[int]) -> None:
        if NUM_LOCK in codes:
            self._open_menu(pad)  # in case the worker is running late
            pad.menu_at = math.inf
        for code in codes:
            self._presses.up(_KEYS[code])
        pad.down = pad.down - codes

    def _drop(self, path: str) -> None:
        pad = self._pads.pop(path)
        pad.unwatch()
        self._release(pad, pad.down)
        with suppress(OSError):
            pad.device.close()  # which also ends the grab


def is_pad(wanted: str, device: InputDevice, path: str) -> bool:
    named = any(fold(wanted) in fold(name) for name in (device.name, path))
    return named and _DIGITS.issubset(device.capabilities().get(EV_KEY, ()))


def describe_missing(wanted: str, trouble: Exception | None) -> str:
    """Why no pad was found, given the last error on the way, and the remedy."""
    if isinstance(trouble, ImportError):
        return (
            "The number pad needs evdev. Run `sudo apt install python3-evdev`, "
            "and use a venv that was made with --system-site-packages."
        )
    if isinstance(trouble, PermissionError):
        return "The number pad may not be read. Run `sudo adduser $USER input`, then log in again."
    if isinstance(trouble, OSError) and trouble.errno == errno.EBUSY:
        return "Another program has taken the number pad. Stop it."
    if wanted:
        return f"No number pad matches {excerpt(wanted)}. Plug it in, or correct numpad.device."
    return "The number pad is unplugged. Plug it in."
