"""A USB number pad, as evdev presents one."""

from __future__ import annotations

import errno
import io
import os
import threading
from collections import deque
from collections.abc import Callable

from companion.core.keys import Key
from companion.devices.linux_input import EV_KEY, EV_SYN, KEY_DOWN, KEY_UP, InputDevice, InputEvent
from companion.devices.numpad import NUMPAD

_CODES = {each.key: each.codes[0] for each in NUMPAD}
_PATH = "/dev/input/event0"


class UsbPad:
    """The pad, and the folder of input devices in which it appears."""

    def __init__(self, plugged: bool, name: str) -> None:
        self.name = f"Simulated number pad {name}".strip()
        self.down: set[int] = set()
        self.handles: list[_Handle] = []
        self._plugged = plugged
        self._lock = threading.RLock()

    @property
    def grabbed(self) -> bool:
        return any(handle.grabbed for handle in self.handles)

    def move(self, key: Key, down: bool) -> None:
        code = _CODES.get(key)
        with self._lock:
            if code is None or (code in self.down) == down:
                return
            (self.down.add if down else self.down.discard)(code)
            self.send(
                InputEvent(EV_KEY, code, KEY_DOWN if down else KEY_UP), InputEvent(EV_SYN, 0, 0)
            )

    def send(self, *events: InputEvent) -> None:
        for handle in tuple(self.handles):
            handle.events.extend(events)
            handle.readable()

    def unplug(self) -> None:
        with self._lock:
            self._plugged = False
            handles, self.handles = self.handles, []
            for handle in handles:
                handle.readable()

    def plug(self) -> None:
        self._plugged = True

    def paths(self) -> list[str]:
        return [_PATH] if self._plugged else []

    def open(self, path: str) -> InputDevice:
        with self._lock:
            if path not in self.paths():
                raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
            handle = _Handle(self)
            self.handles.append(handle)
            return handle

    def watch(self, device: InputDevice, readable: Callable[[], None]) -> Callable[[], None]:
        assert isinstance(device, _Handle)
        device.readable = readable
        return lambda: setattr(device, "readable", _ignore)


class _Handle:
    """One opening of the device. It stays dead after an unplug, even if the pad comes back."""

    def __init__(self, pad: UsbPad) -> None:
        self.name = pad.name
        self.grabbed = False
        self.events: deque[InputEvent] = deque()
        self.readable: Callable[[], None] = _ignore
        self._pad = pad

    def capabilities(self) -> dict[int, list[int]]:
        return {EV_KEY: list(_CODES.values())}

    def active_keys(self) -> list[int]:
        self._check()
        return list(self._pad.down)

    def grab(self) -> None:
        self._check()
        if self._pad.grabbed:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        self.grabbed = True

    def set_led(self, led: int, value: int, /) -> None:
        self._check()

    def read(self) -> list[InputEvent]:
        self._check()
        if not self.events:
            raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN))
        return [self.events.popleft() for _ in range(len(self.events))]

    def fileno(self) -> int:
        raise io.UnsupportedOperation("a simulated device has no file")

    def close(self) -> None:
        self._pad.handles = [handle for handle in self._pad.handles if handle is not self]

    def _check(self) -> None:
        if self not in self._pad.handles:
            raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))


def _ignore() -> None:
    """Do nothing: events wait in the queue until somebody watches."""
