"""A whole box on simulated wires, as a person at the table meets it."""

from collections.abc import Callable

from PIL.Image import Image, Transpose

from companion.core.keys import Key
from companion.core.loop import Loop, VirtualLoop
from companion.devices.board import Board
from companion.devices.keypad import matrix_rows
from companion.devices.simulated.circuit import (
    GROUND,
    Circuit,
    ShiftRegisters,
    SimulatedBuzzer,
    Switch,
)
from companion.devices.simulated.display import CONTROLLERS, I2cBus
from companion.devices.simulated.numpad import UsbPad
from companion.settings.model import Settings


class Wires:
    """A simulated box, wired as the settings say. Any thread may call any method.

    With `bus_hz`, the display's bus takes its true time, unless the clock is virtual. `fitted` is
    the controller that the display really has, if it is not the one in the settings.
    """

    def __init__(
        self,
        settings: Settings,
        loop: Loop,
        *,
        bus_hz: int | None = None,
        fitted: str | None = None,
    ) -> None:
        self._watchers: list[Callable[[], None]] = []
        self._upside_down = settings.display.upside_down
        self._switches = _switches(settings)
        self.circuit = Circuit(loop.now)
        self.pad = UsbPad(plugged=settings.numpad.enabled, name=settings.numpad.device)
        self.bus = I2cBus(
            settings.display,
            CONTROLLERS[fitted or settings.display.controller],
            None if isinstance(loop, VirtualLoop) else bus_hz,
            self._changed,
        )
        self._buzzer = SimulatedBuzzer(settings.buzzer, self.circuit, self._changed)
        self._registers = ShiftRegisters(settings.lights, self.circuit, self._changed)
        self.board = Board(self.circuit.factory, self.bus.open, self.pad)

    def press(self, key: Key) -> None:
        """Close the key's contact, for 30 ms or more. A key that the build lacks does nothing."""
        self._move(key, down=True)

    def release(self, key: Key) -> None:
        """Open it. To close it again within 11 ms is a bounce, and no second press."""
        self._move(key, down=False)

    def picture(self) -> Image:
        """The last whole frame, as a person sees it: black if the panel is off."""
        picture = self.bus.visible.picture()
        return picture.transpose(Transpose.ROTATE_180) if self._upside_down else picture

    @property
    def contrast(self) -> int:
        return self.bus.visible.contrast

    def lights(self) -> frozenset[int]:
        return self._registers.lit

    @property
    def buzzing(self) -> bool:
        return self._buzzer.sounding

    @property
    def shorted(self) -> bool:
        """Whether an output that was high has ever been joined to one that was low, or ground."""
        return self.circuit.shorted

    def watch(self, callback: Callable[[], None]) -> None:
        """Call it, on any thread, after the picture, contrast, lights or buzzer changed."""
        self._watchers.append(callback)

    def unplug_display(self, after_bytes: int = 0) -> None:
        """Pull it out now, or once that many more bytes have reached it."""
        self.bus.unplug(after_bytes)

    def plug_display(self) -> None:
        self.bus.plug()

    def _move(self, key: Key, down: bool) -> None:
        if switch := self._switches.get(key):
            self.circuit.set_switch(switch, closed=down)
        else:
            self.pad.move(key, down)

    def _changed(self) -> None:
        for callback in self._watchers:
            callback()


def _switches(settings: Settings) -> dict[Key, Switch]:
    switches = {
        key: (row.pin, column)
        for row in matrix_rows(settings)
        for key, column in zip(row.keys, settings.keypad.columns, strict=False)
    }
    if settings.dome.enabled:
        switches[Key.DOME] = (settings.dome.pin, GROUND)
    return switches
