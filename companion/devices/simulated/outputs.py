"""What hangs on the output pins: the buzzer, and the lights' shift registers."""

from collections.abc import Callable

from companion.base.keys import SEATS
from companion.devices.simulated.circuit import Circuit
from companion.settings import parts


class Buzzer:
    """An active buzzer sounds on a steady level. A passive one needs a wave."""

    def __init__(
        self, settings: parts.Buzzer, circuit: Circuit, changed: Callable[[], None]
    ) -> None:
        self.sounding = False
        self._passive = settings.kind == "passive"
        self._changed = changed
        if settings.enabled:
            circuit.loads[settings.pin] = self._driven

    def _driven(self, level: float) -> None:
        sounding = 0 < level < 1 if self._passive else level > 0
        if sounding != self.sounding:
            self.sounding = sounding
            self._changed()


class ShiftRegisters:
    """Two chained 74HC595s, which shift and latch on rising edges, and wake up holding anything."""

    def __init__(
        self, settings: parts.Lights, circuit: Circuit, changed: Callable[[], None]
    ) -> None:
        self._changed = changed
        self._data = False
        self._bits = 0xA5A5 if settings.enabled else 0
        self.lit = self._seats()
        if settings.enabled:
            circuit.loads[settings.data] = self._on_data
            circuit.loads[settings.clock] = self._on_clock
            circuit.loads[settings.latch] = self._on_latch

    def _on_data(self, level: float) -> None:
        self._data = bool(level)

    def _on_clock(self, level: float) -> None:
        if level:
            self._bits = (self._bits << 1 | self._data) & 0xFFFF

    def _on_latch(self, level: float) -> None:
        if level and (seats := self._seats()) != self.lit:
            self.lit = seats
            self._changed()

    def _seats(self) -> frozenset[int]:
        return frozenset(seat for seat in SEATS if self._bits >> (seat - 1) & 1)
