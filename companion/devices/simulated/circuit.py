"""The simulated pins, and the switches, buzzer and shift registers that are wired to them."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from typing import Any

from gpiozero.exc import PinFixedPull, PinInvalidFunction, PinSetInput
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.core.keys import SEATS
from companion.settings.model import BuzzerSettings, LightsSettings

GROUND = -1
Switch = tuple[int, int]
"""A switch, as the two pins that it joins."""

_PI_4B = "c03111"


class Circuit:
    """gpiozero's mock pins, joined by switches. With no diodes, current flows either way."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.factory = _Factory(self)
        self.shorted = False
        self.pins: dict[int, WiredPin] = {}
        self.loads: dict[int, Callable[[float], None]] = {}
        """By pin, a part that is told each new level: 0, 1, or the duty of a wave."""
        self._lock = threading.Lock()
        self._closed: set[Switch] = set()
        self._nets: dict[int, frozenset[int]] = {}

    def set_switch(self, switch: Switch, closed: bool) -> None:
        with self._lock:
            (self._closed.add if closed else self._closed.discard)(switch)
            self._nets = _nets(self._closed)
            changes = [change for end in switch for change in self._level(end)]
        self._announce(changes)

    def settle(self, number: int) -> None:
        """Work the levels out again, after this pin's drive or pull has changed."""
        with self._lock:
            changes = self._level(number)
        if changes:
            self._announce(changes)

    def _level(self, number: int) -> list[tuple[WiredPin, float]]:
        """Bring all that is joined to this pin to one level, and return what moved."""
        net = self._nets.get(number)
        if net is None:
            pin = self.pins.get(number)
            if pin is None:
                return []
            pins = [pin]
            level = pin.pulled if pin.drive is None else pin.drive
        else:
            pins = [self.pins[each] for each in net if each in self.pins]
            drives = {pin.drive for pin in pins if pin.drive is not None}
            if GROUND in net:
                drives.add(0)
            self.shorted |= len(drives) > 1
            level = min(drives) if drives else max((pin.pulled for pin in pins), default=0)
        changes = []
        for pin in pins:
            if pin.level != level:
                pin.level = level
                changes.append((pin, level))
        return changes

    def _announce(self, changes: list[tuple[WiredPin, float]]) -> None:
        # Outside the lock, because whoever hears of a change may well move another pin.
        for pin, level in changes:
            pin.announce(level)


def _nets(switches: Iterable[Switch]) -> dict[int, frozenset[int]]:
    nets: dict[int, frozenset[int]] = {}
    for one, other in switches:
        net = nets.get(one, frozenset({one})) | nets.get(other, {other})
        nets.update(dict.fromkeys(net, net))
    return nets


class WiredPin(MockPWMPin):  # type: ignore[misc]
    """A mock pin that takes its level from the circuit, and keeps no history of it."""

    def __init__(self, factory: _Factory, info: Any) -> None:
        super().__init__(factory, info)
        self._circuit = factory.circuit
        self.drive: float | None = None
        self.pulled: float = self._pull == "up"
        self.level: float = self.pulled
        self._circuit.pins[self._number] = self
        self._circuit.settle(self._number)

    def announce(self, level: float) -> None:
        if load := self._circuit.loads.get(self._number):
            load(level)
        if self._when_changed and self.drive is None and (edge := self.when_changed):
            edge(self._circuit.clock(), level)

    def _get_state(self) -> float:
        return self.level

    def _set_state(self, value: float) -> None:
        if self.drive is None:
            raise PinSetInput(f"cannot set state of pin {self!r}")
        self._change_state(value if self._frequency else bool(value))

    def _change_state(self, value: float) -> None:
        if self.drive is not None and self.drive != value:
            self.drive = value
            self._circuit.settle(self._number)

    def _set_function(self, value: str) -> None:
        if value not in ("input", "output"):
            raise PinInvalidFunction("function must be input or output")
        self._function = value
        self.drive = 0 if value == "output" else None  # lgpio, too, claims an output low
        self._circuit.settle(self._number)

    def _set_pull(self, value: str) -> None:
        if self.drive is not None or self.info.pull not in ("", value):
            raise PinFixedPull(f"cannot set the pull of pin {self!r}")
        self._pull = value
        self.pulled = value == "up"  # a floating pin reads low, so a forgotten pull-up shows
        self._circuit.settle(self._number)


class _Factory(MockFactory):  # type: ignore[misc]
    def __init__(self, circuit: Circuit) -> None:
        super().__init__(revision=_PI_4B, pin_class=WiredPin)
        self.circuit = circuit


class SimulatedBuzzer:
    """A buzzer on a pin. An active one sounds on a steady level, and a passive one on a wave."""

    def __init__(
        self, settings: BuzzerSettings, circuit: Circuit, changed: Callable[[], None]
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
        self, settings: LightsSettings, circuit: Circuit, changed: Callable[[], None]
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
