"""The key matrix, which holds the keypad and the seat buttons, and its scanner."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from companion.core.keys import KEYPAD, SEAT_BUTTONS, Key
from companion.core.loop import Loop, Timer
from companion.devices.pins import BOUNCE_SECONDS, Debouncer, Pins
from companion.devices.presses import PressTracker
from companion.settings.model import Settings

Reading = tuple[int, ...]
"""For each row, a bit for each column that it reaches."""

# A column rises through its pull-up, which takes tens of microseconds on the long seat wires.
_READS_TO_RISE = 40

# A tap of 30 ms is steady for 20 ms after its bounce, and so is the gap before a second one.
_POLL_SECONDS = 0.015
_CROWDED_POLL_SECONDS = 0.004
_RETRY_SECONDS = 0.1


class Row(NamedTuple):
    """A row of the matrix, with its keys in the order of `keypad.columns`."""

    pin: int
    setting: str
    keys: tuple[Key, ...]


def matrix_rows(settings: Settings) -> list[Row]:
    rows = []
    if settings.keypad.enabled:
        for pin, keys in zip(settings.keypad.rows, KEYPAD, strict=True):
            rows.append(Row(pin, "keypad.rows", keys))
    if settings.seats.enabled:
        for index, pin in enumerate(settings.seats.rows):
            rows.append(Row(pin, "seats.rows", SEAT_BUTTONS[4 * index : 4 * index + 4]))
    return rows


class Matrix:
    """A key matrix that has no diodes.

    The columns are pulled up. A row is either driven low or left as an input, and never driven
    high, so no set of keys can join two outputs that disagree. At rest every row is low, and a key
    shows as an edge on its column.
    """

    def __init__(self, rows: Sequence[Row], columns: Sequence[int], pins: Pins) -> None:
        self._pins = pins
        self._keys = [row.keys for row in rows]
        self._rows = [pins.input(row.pin, row.setting) for row in rows]
        self._columns = [pins.input(pin, "keypad.columns") for pin in columns]
        self.empty: Reading = (0,) * len(rows)
        self.grounded = 0
        """A bit for each column that was low with no row driven: it is shorted to ground."""
        self.rest()

    def watch(self, edge: Callable[[int, float, bool], None]) -> None:
        """Call `edge` with the column at each change, even one that a scan makes."""
        for column, pin in enumerate(self._columns):
            self._pins.watch(pin, partial(edge, column))

    def rest(self) -> None:
        # lgpio claims an output low, so the row is never high on the way.
        for row in self._rows:
            row.function = "output"

    def low_columns(self) -> int:
        """A bit for each column that is low, found without disturbing them."""
        low = 0
        for column, pin in enumerate(self._columns):
            if not pin.state:
                low |= 1 << column
        return low

    def read(self, last: Reading) -> Reading:
        low = self.low_columns()
        self.grounded &= low
        if not low:
            return self.empty
        return last if self._is_unchanged(last, low) else self.scan()

    def scan(self) -> Reading:
        """Drive each row by itself."""
        for row in self._rows:
            row.function = "input"
        self.grounded = self._wait_for_rise(self.grounded)
        reading = []
        for row in self._rows:
            row.function = "output"
            reached = self.low_columns() & ~self.grounded
            row.function = "input"
            if reached:
                # A column that does not rise again was pulled down by something else.
                reached &= ~self._wait_for_rise(self.grounded)
            reading.append(reached)
        self.rest()
        return tuple(reading)

    def keys(self, reading: Reading) -> set[Key]:
        """The keys that seem to be down, ghosts included."""
        return {key for row, reached in enumerate(reading) for key in self._keys_at(row, reached)}

    def certain_keys(self, reading: Reading) -> set[Key]:
        """The keys that cannot be ghosts. Three corners of a rectangle read as all four."""
        certain: set[Key] = set()
        for row, reached in enumerate(reading):
            if reached:
                joined = [other for other in reading if other & reached]
                if len(joined) == 1 or columns_of(joined).bit_count() == 1:
                    certain.update(self._keys_at(row, reached))
        return certain

    def column_keys(self, columns: int) -> set[Key]:
        """Every key in the columns whose bits are set."""
        return self.keys((columns,) * len(self._rows))

    def _keys_at(self, row: int, reached: int) -> Iterator[Key]:
        if reached:
            yield from (key for column, key in enumerate(self._keys[row]) if reached >> column & 1)

    def _is_unchanged(self, last: Reading, low: int) -> bool:
        """Whether nothing has changed, found by letting go of only the rows with a key down."""
        # Where two rows share a column, the sum differs, and one of them could hide the other.
        if not low == columns_of(last) == sum(last):
            return False
        busy = [(row, reached) for row, reached in zip(self._rows, last, strict=True) if reached]
        same = True
        for row, reached in busy:
            row.function = "input"
            low &= ~reached
            same = same and self._wait_for_rise(low) == low
        for row, _ in busy:
            row.function = "output"
        return same

    def _wait_for_rise(self, but: int = 0) -> int:
        """Give all columns `but` these the time to rise, and return those that are low."""
        for _ in range(_READS_TO_RISE):
            low = self.low_columns()
            if not low & ~but:
                break
        return low


def columns_of(reading: Sequence[int]) -> int:
    return reduce(or_, reading, 0)


class KeypadScanner:
    """The scanner that decides when to read the matrix, and which of its readings are presses.

    A key counts as soon as it is seen, and again only after it has been open for longer than a
    bounce. With no key down, nothing runs until a column changes. A key that is down hides the
    others in its column, so then the matrix is polled as well.
    """

    def __init__(self, matrix: Matrix, worker: Loop, presses: PressTracker) -> None:
        self._matrix = matrix
        self._worker = worker
        self._presses = presses
        # Re-entrant, because mock pins call back from inside the scan that moved them.
        self._lock = threading.RLock()
        self._scanning = self._failed = self._closed = False
        self._debouncers: defaultdict[int, Debouncer] = defaultdict(lambda: Debouncer(high=True))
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
            if self._debouncers[column].is_press(at, high) and self._open_since:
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
                self._scan(only_if_changed)
            except Exception as error:  # lgpio's errors have no narrower base
                if not self._failed:
                    self._presses.fault(f"The keypad cannot be read ({error}). Restart the box.")
                self._failed = True
                self._poll_in(_RETRY_SECONDS)
            finally:
                self._scanning = False

    def _scan(self, only_if_changed: bool) -> None:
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
        # A read may stall, so a key is open from the end of one read to the start of another.
        for key in tuple(self._down):
            if key in self._seen:
                self._open_since.pop(key, None)
            else:
                self._open_since.setdefault(key, self._worker.now())
                self._release_if_settled(key, started)

    def _follow_shorts(self) -> None:
        """Report a column that is shorted to ground as a column of stuck keys."""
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
