"""Reading a key matrix that has no diodes.

The columns are pulled up. A row is either driven low or left as an input, and never driven high,
so no set of keys can join two outputs that disagree. At rest every row is low, and a key shows as
an edge on its column.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from operator import or_

from companion.base.keys import Key
from companion.devices.layout import Row
from companion.devices.pins import Pins

Reading = tuple[int, ...]
"""For each row, a bit for each column that it reaches."""

# A column rises through its pull-up, which takes tens of microseconds on the long seat wires.
_READS_TO_RISE = 40


class Matrix:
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
        """`edge` is told the column as well. Reading the matrix makes edges too."""
        for column, pin in enumerate(self._columns):
            self._pins.watch(pin, partial(edge, column))

    def rest(self) -> None:
        # lgpio claims an output low, so the row is never high on the way.
        for row in self._rows:
            row.function = "output"

    def low_columns(self) -> int:
        """Look at the columns without disturbing them."""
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
        return last if self._still(last, low) else self.scan()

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
        return {key for row, reached in enumerate(reading) for key in self._at(row, reached)}

    def certain_keys(self, reading: Reading) -> set[Key]:
        """Three corners of a rectangle read as all four, and any of them may be the ghost."""
        certain: set[Key] = set()
        for row, reached in enumerate(reading):
            if reached:
                joined = [other for other in reading if other & reached]
                if len(joined) == 1 or columns_of(joined).bit_count() == 1:
                    certain.update(self._at(row, reached))
        return certain

    def column_keys(self, columns: int) -> set[Key]:
        """Every key in the columns whose bits are set."""
        return self.keys((columns,) * len(self._rows))

    def _at(self, row: int, reached: int) -> Iterator[Key]:
        if reached:
            yield from (key for column, key in enumerate(self._keys[row]) if reached >> column & 1)

    def _still(self, last: Reading, low: int) -> bool:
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
