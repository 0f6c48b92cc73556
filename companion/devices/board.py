"""What the devices are plugged into: a Pi here, or the simulated wires."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from companion.devices.gpio_chip import open_pins
from companion.devices.inputs import EvdevInputs, Inputs
from companion.settings.model import Settings
from companion.settings.pins import PinUse, pin_uses

if TYPE_CHECKING:
    from gpiozero import Factory


class Bus(Protocol):
    """The part of smbus2's `SMBus` that luma writes to."""

    def write_i2c_block_data(self, address: int, register: int, data: list[int], /) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Board:
    pins: Factory | None
    """None if the build uses no pins."""
    open_bus: Callable[[int], Bus]
    """Opens the I2C bus of that number, or raises `OSError`."""
    inputs: Inputs

    def close(self) -> None:
        if self.pins:
            self.pins.close()


def claimed_pins(settings: Settings) -> list[PinUse]:
    """The pins that the box drives itself, and not through one of the kernel's drivers."""
    return [use for use in pin_uses(settings) if not use.fixed]


def on_a_pi(root: Path = Path("/")) -> bool:
    try:
        return b"Raspberry Pi" in (root / "proc/device-tree/model").read_bytes()
    except OSError:
        return False


def pi_board(settings: Settings, root: Path = Path("/")) -> Board:
    """The Pi's own pins, bus and input devices, or a `UserError` with the remedy.

    The working directory changes for a moment, so call it before other threads open files.
    """
    pins = open_pins(settings.gpio.chip, root / "dev") if claimed_pins(settings) else None
    return Board(pins, partial(open_i2c, root / "dev"), EvdevInputs(root / "dev/input"))


def open_i2c(dev: Path, number: int) -> Bus:
    from smbus2 import SMBus

    bus = SMBus()
    try:
        bus.open(str(dev / f"i2c-{number}"))
    except OSError:
        bus.close()  # it leaves the file open if the first request fails
        raise
    return bus
