"""The seat lights, on two chained 74HC595 shift registers.

Seats 1 to 8 are QA to QH of the register that the Pi feeds, and 9 and 10 are QA and QB of the next.
"""

import threading

from companion.base.loop import Loop
from companion.devices.pins import Pins
from companion.settings import parts

_OUTPUTS = 16


class Lights:
    def __init__(self, settings: parts.Lights, pins: Pins, worker: Loop) -> None:
        self._data = pins.output(settings.data, "lights.data")
        self._clock = pins.output(settings.clock, "lights.clock")
        self._latch = pins.output(settings.latch, "lights.latch")
        self._worker = worker
        self._lock = threading.Lock()
        self._closed = False
        self._wanted: frozenset[int] = frozenset()
        self._lit: frozenset[int] | None = None  # a register wakes up holding anything
        self._update()

    def show(self, seats: frozenset[int]) -> None:
        if not seats == self._wanted == self._lit:
            self._wanted = seats
            self._worker.post(self._update)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._shift_out(frozenset())

    def _update(self) -> None:
        with self._lock:
            if not self._closed and self._wanted != self._lit:
                self._shift_out(self._wanted)

    def _shift_out(self, seats: frozenset[int]) -> None:
        # Each pulse starts from low, so one that failed halfway cannot swallow the next.
        for output in range(_OUTPUTS, 0, -1):
            self._clock.state = False
            self._data.state = output in seats
            self._clock.state = True
        self._latch.state = False
        self._latch.state = True
        self._lit = seats
