"""When to read the matrix, and which of its readings are presses.

A key counts as soon as it is seen, and again only after it has been open for longer than a bounce.
With no key down, nothing runs until a column changes. A key that is down hides the others in its
column, so then the matrix is polled as well.
"""

import threading
from collections import defaultdict

from companion.base.keys import Key
from companion.base.loop import Loop, Timer
from companion.devices.bounce import BOUNCE_SECONDS, Edges
from companion.devices.matrix import Matrix, Reading, columns_of
from companion.devices.presses import Presses

# A tap of 30 ms is steady for 20 ms after its bounce, and so is the gap before a second one.
_POLL_SECONDS = 0.015
_CROWDED_POLL_SECONDS = 0.004
_RETRY_SECONDS = 0.1


class Keypad:
    def __init__(self, matrix: Matrix, worker: Loop, presses: Presses) -> None:
        self._matrix = matrix
        self._worker = worker
        self._presses = presses
        # Re-entrant, because mock pins call back from inside the scan that moved them.
        self._lock = threading.RLock()
        self._scanning = self._failed = self._closed = False
        self._edges: defaultdict[int, Edges] = defaultdict(lambda: Edges(high=True))
        self._timer: Timer | None = None
        self._reading = matrix.read(matrix.empty)
        self._seen = matrix.keys(self._reading)
        self._down = set(self._seen)
        self._open_since: dict[Key, float] = {}
        self._grounded = 0
        for key in self._down:
            presses.found_down(key)
        matrix.watch(self._edge)
        self._poll()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._poll_in(None)

    def _edge(self, column: int, at: float, high: bool) -> None:
        with self._lock:
            if self._scanning or self._closed:
                return
            if self._edges[column].is_press(at, high) and self._open_since:
                # The column has rested, so its keys are up even if our timer is running late.
                for key in self._open_since.keys() & self._matrix.column_keys(1 << column):
                    self._release_if_settled(key, self._worker.now())
            self._poll(only_if_changed=True)

    def _poll(self, only_if_changed: bool = False) -> None:
        with self._lock:
            if self._closed:
                return
            self._scanning = True
            try:
                self._look(only_if_changed)
            except Exception as error:  # lgpio's errors have no narrower base
                if not self._failed:
                    self._presses.fault(f"The keypad cannot be read ({error}). Restart the box.")
                self._failed = True
                self._poll_in(_RETRY_SECONDS)
            finally:
                self._scanning = False

    def _look(self, only_if_changed: bool) -> None:
        expected = columns_of(self._reading) | self._matrix.grounded
        if self._failed:
            self._matrix.rest()
        elif only_if_changed and self._matrix.low_columns() == expected:
            return  # an edge from our own scan: to scan for it would make another
        started = self._worker.now()
        reading = self._matrix.read(self._reading)
        if reading != self._reading:
            self._reading, self._seen = reading, self._matrix.keys(reading)
        self._follow_releases(started)
        self._follow_shorts()
        for key in self._new_keys(reading):
            self._down.add(key)
            self._presses.down(key)
        self._poll_in(self._interval())
        if self._failed:
            self._failed = False
            self._presses.fault(None)

    def _new_keys(self, reading: Reading) -> list[Key]:
        if self._seen <= self._down:
            return []
        new = self._matrix.certain_keys(reading) - self._down
        if new and columns_of(reading).bit_count() > 1:
            # A key that moves in the middle of a scan can hide the rectangle around a ghost.
            new &= self._matrix.certain_keys(self._matrix.scan())
        return sorted(new)

    def _follow_releases(self, started: float) -> None:
        """A read may stall, so a key is open from the end of one read to the start of another."""
        for key in tuple(self._down):
            if key in self._seen:
                self._open_since.pop(key, None)
            else:
                self._open_since.setdefault(key, self._worker.now())
                self._release_if_settled(key, started)

    def _follow_shorts(self) -> None:
        """To the table, a column that is shorted to ground is a column of stuck keys."""
        before, self._grounded = self._grounded, self._matrix.grounded
        if before != self._grounded:
            for key in self._matrix.column_keys(self._grounded & ~before):
                self._presses.found_down(key)
            for key in self._matrix.column_keys(before & ~self._grounded):
                self._presses.up(key)

    def _release_if_settled(self, key: Key, open_until: float) -> None:
        if open_until >= self._open_since[key] + BOUNCE_SECONDS:
            self._down.remove(key)
            del self._open_since[key]
            self._presses.up(key)

    def _interval(self) -> float | None:
        active = self._down | self._seen
        if self._open_since or (len(active) > 1 and not self._down <= self._presses.stuck):
            return _CROWDED_POLL_SECONDS
        return _POLL_SECONDS if active or self._matrix.low_columns() else None

    def _poll_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else self._worker.call_later(seconds, self._poll)
