"""The buzzer, which any thread may sound."""

import threading
from collections.abc import Callable

from companion.base.loop import Loop
from companion.devices.pins import Pins
from companion.settings import parts

# Small passive buzzers are loudest near this pitch.
_PASSIVE_HZ = 2000


class Buzzer:
    def __init__(
        self, settings: parts.Buzzer, pins: Pins, worker: Loop, on_buzz: Callable[[], None]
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
