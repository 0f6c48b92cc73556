"""An I2C bus with a display on it, which fails as Linux's does."""

from __future__ import annotations

import errno
import os
import threading
import time
from collections.abc import Callable

from companion.devices.simulated.controller import Controller, Glass, Model
from companion.settings import parts

_DATA = 0x40
_MOST_BYTES = 32
_CLOCKS_A_BYTE = 9
# A sleep overshoots. A write that comes this soon after the last makes up for that.
_CATCH_UP_SECONDS = 0.002


class I2cBus:
    def __init__(
        self, settings: parts.Display, model: Model, hz: int | None, changed: Callable[[], None]
    ) -> None:
        self.glass = Glass()
        self.bytes_carried = 0
        self.times_open = 0
        self._settings = settings
        self._model = model
        self._hz = hz
        self._changed = changed
        self._lock = threading.Lock()
        self._controller: Controller | None = Controller(model)
        self._unplug_at: int | None = None
        self._busy_until = 0.0

    def open(self, number: int) -> I2cBus:
        if number != self._settings.bus:
            raise _failure(errno.ENOENT)
        self.times_open += 1
        return self

    def close(self) -> None:
        self.times_open -= 1

    def write_i2c_block_data(self, address: int, register: int, data: list[int], /) -> None:
        if len(data) > _MOST_BYTES:
            raise ValueError(f"Data length cannot exceed {_MOST_BYTES} bytes")
        if self._hz:
            self._take_time((len(data) + 2) * _CLOCKS_A_BYTE / self._hz)
        with self._lock:
            if self._unplug_at is not None and self.bytes_carried + len(data) > self._unplug_at:
                self._controller = self._unplug_at = None
            controller = self._controller if address == self._settings.address else None
            if controller:
                self.bytes_carried += len(data)
                (controller.data if register & _DATA else controller.commands)(data)
            changed = self._look()
        if changed:
            self._changed()
        if not controller:
            raise _failure(errno.EREMOTEIO)

    def unplug(self, after_bytes: int) -> None:
        with self._lock:
            if after_bytes:
                self._unplug_at = self.bytes_carried + after_bytes
            else:
                self._controller = None
            changed = self._look()
        if changed:
            self._changed()

    def plug(self) -> None:
        with self._lock:
            self._unplug_at = None
            self._controller = self._controller or Controller(self._model)

    def _look(self) -> bool:
        before, self.glass = self.glass, self._controller.glass if self._controller else Glass()
        return self.glass is not before and self.glass != before

    def _take_time(self, seconds: float) -> None:
        now = time.monotonic()
        start = self._busy_until if now - self._busy_until < _CATCH_UP_SECONDS else now
        self._busy_until = start + seconds
        time.sleep(max(0.0, self._busy_until - now))


def _failure(code: int) -> OSError:
    return OSError(code, os.strerror(code))
