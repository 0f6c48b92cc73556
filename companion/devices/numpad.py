"""A USB number pad, which may come and go.

One pad often shows up as several devices, so all that have the keys are taken. Each is grabbed, or
the game would also be typed at the Pi's login prompt.
"""

import math
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from companion.base.keys import Key
from companion.base.loop import Loop, Timer
from companion.base.ports import Part, Report
from companion.devices.inputs import (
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
from companion.devices.layout import NUM_LOCK, NUMPAD, NUMPAD_EXTRAS
from companion.devices.pad_search import describe_missing, is_pad
from companion.devices.presses import Presses
from companion.settings import parts

SEARCH_SECONDS = 1.0
# Some pads tap Num Lock themselves around every digit, faster than a finger can.
_FINGER_SECONDS = 0.025

_KEYS = {code: each.key for each in NUMPAD + NUMPAD_EXTRAS for code in each.codes}


@dataclass(slots=True)
class _Pad:
    device: InputDevice
    down: set[int]
    menu_at: float = math.inf
    """When Num Lock will have been down for long enough to be a press."""
    unwatch: Callable[[], None] = field(init=False)


class Numpad:
    def __init__(
        self, settings: parts.Numpad, inputs: Inputs, loop: Loop, presses: Presses, report: Report
    ) -> None:
        self._wanted = settings.device
        self._inputs = inputs
        self._loop = loop
        self._presses = presses
        self._report = report
        self._lock = threading.RLock()
        self._pads: dict[str, _Pad] = {}
        self._others: set[str] = set()
        self._missing = False
        self._timer: Timer | None = None
        self._worker = loop.worker("numpad")
        self._search()  # here and now, so that the pad works as soon as the box is ready

    def close(self) -> None:
        self._worker.finish(self._let_go)

    def _let_go(self) -> None:
        if self._timer:
            self._timer.cancel()
        with self._lock:
            for path in list(self._pads):
                self._drop(path)

    def _search(self) -> None:
        self._timer = self._worker.call_later(SEARCH_SECONDS, self._search)
        paths = self._inputs.paths()
        # A path is used again by whatever is plugged in next, so look afresh while we have no pad.
        self._others &= set(paths) if self._pads else set()
        trouble: Exception | None = None
        for path in paths:
            if path not in self._pads and path not in self._others:
                try:
                    self._consider(path)
                except (OSError, ImportError) as error:
                    trouble = error
        if self._missing != (not self._pads):
            self._missing = not self._missing
            fault = describe_missing(self._wanted, trouble) if self._missing else None
            self._loop.post(lambda: self._report(Part.NUMPAD, fault))

    def _consider(self, path: str) -> None:
        device = self._inputs.open(path)
        try:
            if is_pad(self._wanted, device, path):
                self._take(device, path)
                return
        except OSError:
            device.close()
            raise
        self._others.add(path)
        device.close()

    def _take(self, device: InputDevice, path: str) -> None:
        device.grab()
        # A pad that follows the light sends digits only while it is on.
        with suppress(Exception):  # evdev has an error of its own for a read-only device
            device.set_led(LED_NUM_LOCK, 1)
        pad = _Pad(device, down=_KEYS.keys() & device.active_keys())
        for code in pad.down:
            self._presses.found_down(_KEYS[code])
        with self._lock:
            pad.unwatch = self._inputs.watch(device, lambda: self._read(path, pad))
            self._pads[path] = pad

    def _read(self, path: str, pad: _Pad) -> None:
        with self._lock:
            if self._pads.get(path) is not pad:
                return
            try:
                for event in pad.device.read():
                    self._follow(pad, event)
            except BlockingIOError:
                pass
            except OSError:
                self._drop(path)

    def _follow(self, pad: _Pad, event: InputEvent) -> None:
        if event.type == EV_SYN and event.code == SYN_DROPPED:
            self._release(pad, pad.down - set(pad.device.active_keys()))
        elif event.type == EV_KEY and event.code in _KEYS:
            if event.value == KEY_DOWN:
                self._press(pad, event.code)
            elif event.value == KEY_UP:
                self._release(pad, {event.code})

    def _press(self, pad: _Pad, code: int) -> None:
        pad.down.add(code)
        if code == NUM_LOCK:
            pad.menu_at = self._worker.now() + _FINGER_SECONDS
            self._worker.call_at(pad.menu_at, lambda: self._open_menu(pad))
        else:
            pad.menu_at = math.inf
            self._presses.down(_KEYS[code])

    def _open_menu(self, pad: _Pad) -> None:
        with self._lock:
            if self._worker.now() >= pad.menu_at:
                pad.menu_at = math.inf
                self._presses.down(Key.MENU)

    def _release(self, pad: _Pad, codes: set[int]) -> None:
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
