"""gpiozero's lgpio back end, with edges that come straight from the kernel.

While it watches any pin, lgpio wakes every half a millisecond, and it holds each edge back for as
long. So a pin that is watched is handed to libgpiod, and costs nothing until it changes.

Importing this imports lgpio, which `board.open_pins` must do first.
"""

from pathlib import Path

import gpiod
import lgpio
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

from companion.devices.pins import WATCHED_PIN_HOLDER
from companion.devices.watcher import Watcher

_BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}


class PiPinFactory(LGPIOFactory):  # type: ignore[misc]
    """The pins of the chip with this number, whose device is at `path`."""

    def __init__(self, chip: int, path: Path) -> None:
        super().__init__(chip)
        self.path = path
        self.pin_class = _PiPin


class _PiPin(LGPIOPin):  # type: ignore[misc]
    """A pin that is lgpio's, except while it has a `when_changed`. It may then only be read."""

    _line: gpiod.LineRequest | None = None

    def _get_state(self) -> float:
        if self._line is None:
            return float(super()._get_state())
        return self._line.get_value(self._number) is Value.ACTIVE

    def _enable_event_detect(self) -> None:
        wanted = gpiod.LineSettings(Direction.INPUT, Edge.BOTH, _BIASES[self.pull])
        lgpio.gpio_free(self.factory._handle, self._number)
        self._line = line = gpiod.request_lines(
            str(self.factory.path), config={self._number: wanted}, consumer=WATCHED_PIN_HOLDER
        )
        self._watcher = Watcher(f"pin-{self._number}", line.fd, lambda: self._pass_edges_on(line))
        self._watcher.start()

    def _disable_event_detect(self) -> None:
        if line := self._line:
            self._watcher.stop()
            self._watcher.join()  # the kernel keeps the pin for as long as a thread waits on it
            self._line = None
            line.release()
            lgpio.gpio_claim_input(self.factory._handle, self._number)

    def _pass_edges_on(self, line: gpiod.LineRequest) -> None:
        for edge in line.read_edge_events():
            high = edge.event_type is edge.Type.RISING_EDGE
            self._call_when_changed(self.factory.chip, self._number, high, edge.timestamp_ns)
