"""The parts on output pins: the buzzer and the seat lights."""

import threading
from collections.abc import Callable

from companion.core.loop import Loop
from companion.devices.pins import Pins
from companion.settings.model import BuzzerSettings, LightsSettings

# Small passive buzzers are loudest near this pitch.
_PASSIVE_HZ = 2000

_OUTPUTS = 16


class Buzzer:
    """The buzzer, which any thread may sound."""

    def __init__(
        self, settings: BuzzerSettings, pins: Pins, worker: Loop, on_buzz: Callable[[], None]
    ) -> None:
        self._pin = pins.output(settings.pin, "buzzer.pin")
        self._passive = settings.kind == "passive"
        self._worker = worker
        self._on_buzz = on_buzz
        self._lock = threading.Lock()
        self._until = 0.0
        self._closed = False

    def buzz(self, seconds: float) -> None:
        """Sound for at least this long: a tick of the count does not cut the dome short."""
        with self._lock:
            if self._closed:
                return
            until = self._until = max(self._until, self._worker.now() + seconds)
            try:
                self._sound()
            finally:
                self._worker.call_at(until, lambda: self._end(until))
        self._on_buzz()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._silence()

    def _end(self, until: float) -> None:
        with self._lock:
            if until == self._until and not self._closed:
                self._silence()

    def _sound(self) -> None:
        if not self._passive:
            self._pin.state = True
        elif self._pin.frequency is None:
            # lgpio makes the wave in software, so it runs only while it is heard.
            self._pin.frequency = _PASSIVE_HZ
            self._pin.state = 0.5

    def _silence(self) -> None:
        if self._passive:
            self._pin.frequency = None
        self._pin.state = False


class Lights:
    """The seat lights, on two chained 74HC595 shift registers.

    Seats 1 to 8 are QA to QH of the register that the Pi feeds, and 9 and 10 are QA and QB of the
    next.
    """

    def __init__(self, settings: LightsSettings, pins: Pins, worker: Loop) -> None:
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
