"""The dome: a button between a pin of its own and ground."""

import threading

from companion.core.keys import Key
from companion.core.loop import Loop, Timer
from companion.devices.pins import BOUNCE_SECONDS, Debouncer, Pins
from companion.devices.presses import PressTracker
from companion.settings.model import DomeSettings


class Dome:
    """The dome's reader, which passes a press on from the pin's own callback.

    That way the buzzer waits for no other thread.
    """

    def __init__(
        self, settings: DomeSettings, pins: Pins, worker: Loop, presses: PressTracker
    ) -> None:
        self._worker = worker
        self._presses = presses
        self._lock = threading.Lock()
        self._release: Timer | None = None
        self._closed = False
        pin = pins.input(settings.pin, "dome.pin")
        with self._lock:  # watch first, so that no change falls between the look and the watch
            pins.watch(pin, self._edge)
            self._debouncer = Debouncer(high=bool(pin.state))
            if not self._debouncer.high:
                presses.found_down(Key.DOME)

    def close(self) -> None:
        with self._lock:
            self._closed = True

    def _edge(self, at: float, high: bool) -> None:
        with self._lock:
            if self._release:
                self._release.cancel()
            if self._closed:
                return
            if self._debouncer.is_press(at, high):
                self._presses.down(Key.DOME)
            if high:
                self._release = self._worker.call_later(BOUNCE_SECONDS, self._released)

    def _released(self) -> None:
        with self._lock:
            if self._debouncer.high:
                self._presses.up(Key.DOME)
