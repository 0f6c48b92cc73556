"""GPIO pins, claimed through gpiozero, and the debouncing of their edges."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, Protocol

from gpiozero import Factory, InputDevice, OutputDevice, PinFixedPull

from companion.core.errors import UserError

Edge = Callable[[float, bool], None]
"""A callback that takes when a pin changed, by the back end's clock, and whether it is high."""

_log = logging.getLogger(__name__)

WATCHED_PIN_HOLDER = "table-companion"
"""The name by which the kernel knows the holder of a pin that is watched."""

BOUNCE_SECONDS = 0.011
"""The time after which a contact has settled. It may rattle for 10 ms."""


class Pin(Protocol):
    """The part of gpiozero's `Pin` that is used."""

    function: str
    pull: str
    state: float
    frequency: float | None
    when_changed: Callable[[float, int], None] | None


class Pins:
    """The pins that the box has claimed, which `close` gives back.

    gpiozero's `Button` and `Buzzer` bring threads that follow the wall clock, so the parts use its
    plain input and output devices, and keep time by the loop.
    """

    def __init__(self, factory: Factory | None) -> None:
        self._factory = factory
        self._claimed = ExitStack()

    def output(self, number: int, setting: str) -> Pin:
        """An output that starts low, and is left pulled down."""
        device = self._claim(OutputDevice, number, setting)
        pin: Pin = device.pin
        self._claimed.callback(_pull_down, pin)
        self._claimed.callback(device.close)
        return pin

    def input(self, number: int, setting: str) -> Pin:
        """An input that is pulled up."""
        device = self._claim(InputDevice, number, setting, pull_up=True)
        self._claimed.callback(device.close)
        pin: Pin = device.pin
        return pin

    def watch(self, pin: Pin, edge: Edge) -> None:
        def changed(ticks: float, state: int) -> None:
            # An exception would end the pin's thread, and leave its keys dead.
            try:
                edge(ticks, bool(state))
            except Exception:
                _log.exception("A change on %s was not handled; the box carries on.", pin)

        pin.when_changed = changed
        # gpiozero holds a callback weakly, so the clean-up holds on to it too.
        self._claimed.callback(lambda _: setattr(pin, "when_changed", None), changed)

    def close(self) -> None:
        self._claimed.close()

    def _claim(self, kind: Callable[..., Any], number: int, setting: str, **how: bool) -> Any:
        assert self._factory, "given no factory, gpiozero would pick a back end by itself"
        try:
            return kind(number, pin_factory=self._factory, **how)
        except Exception as error:  # lgpio's errors have no narrower base
            raise UserError(
                f"Cannot use pin {number} for {setting}: {error}. Stop whatever has it (another "
                "copy of the box, or SPI or an overlay in config.txt), or choose another pin."
            ) from error


def _pull_down(pin: Pin) -> None:
    """Pull a closed pin down. gpiozero leaves it floating, where noise could sound the buzzer."""
    with suppress(PinFixedPull):
        pin.pull = "down"


class Debouncer:
    """A filter that tells a press from a rattle, on a pin that a contact pulls low.

    It goes by the time that the kernel stamped on each edge, so it is right however late they are
    delivered. The kernel reads a level only after the edge, so only a burst's last can be trusted.
    """

    def __init__(self, high: bool) -> None:
        self.high = high
        self._at = -math.inf
        self._rested = high

    def is_press(self, at: float, high: bool) -> bool:
        """Take an edge. True for the first fall after the pin has rested high."""
        if at - self._at > BOUNCE_SECONDS:
            self._rested = self.high
        self._at, self.high = at, high
        if high or not self._rested:
            return False
        self._rested = False
        return True
