"""The board that the devices are plugged into, and how a real Pi's is opened."""

from __future__ import annotations

import importlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Protocol

from companion.core.errors import UserError
from companion.devices.linux_input import EvdevInputs, Inputs
from companion.settings.model import Settings
from companion.settings.pins import PinUse, pin_uses

if TYPE_CHECKING:
    from gpiozero import Factory

# Up to the Pi 3 and the Zero 2 W; the Pi 4; the Pi 5. Their numbers vary with the kernel.
_HEADER_LABELS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")
_IN_USE = 1
_INSTALL = (
    "Run `sudo apt install python3-lgpio`, and use a venv that was made with "
    "--system-site-packages and has no lgpio of its own."
)
_JOIN_GROUP = "Run `sudo adduser $USER gpio`, then log in again."


class Bus(Protocol):
    """The part of smbus2's `SMBus` that luma writes to."""

    def write_i2c_block_data(self, address: int, register: int, data: list[int], /) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Board:
    """The pins, the I2C bus and the input devices of a Pi or of the simulated wires."""

    pins: Factory | None
    """gpiozero's pin factory, or None if the build uses no pins."""
    open_bus: Callable[[int], Bus]
    """A function that opens the I2C bus of that number, or raises `OSError`."""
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


def open_pins(chip: int | None, dev: Path) -> Factory:
    """gpiozero on lgpio, on the chip that has the header's pins. There is no fall-back."""
    lgpio = _import_lgpio()
    from gpiozero.exc import PinUnknownPi

    from companion.devices.pi_pins import PiPinFactory

    if chip is None:
        chip = _find_chip(lgpio, dev)
    path = dev / f"gpiochip{chip}"
    try:
        factory = PiPinFactory(chip, path)
    except lgpio.error as error:
        remedy = _JOIN_GROUP if path.exists() else "Correct or remove gpio.chip in the settings."
        raise UserError(f"Cannot open {path}. {remedy}") from error
    try:
        _ = factory.board_info
    except PinUnknownPi as error:
        factory.close()
        raise UserError(
            "gpiozero cannot tell which Raspberry Pi this is. Use Raspberry Pi OS, or --simulate."
        ) from error
    return factory


def pin_holder(factory: Factory, pin: int) -> str | None:
    """The name under which a program or a driver has the pin, found without claiming it."""
    import lgpio

    # gpiozero has no way to ask, and to claim a pin could snatch it from a running box.
    _, _, flags, _, holder = lgpio.gpio_get_line_info(factory._handle, pin)
    return str(holder) if flags & _IN_USE else None


def _import_lgpio() -> ModuleType:
    try:
        lgpio = _import_from_a_writable_folder("lgpio")
    except ImportError as error:
        raise UserError(f"The pins need lgpio, which is not installed. {_INSTALL}") from error
    except OSError as error:
        raise UserError(
            f"lgpio could not make its working file ({error.strerror}). "
            "Set TMPDIR to a writable folder, and unset LG_WD."
        ) from error
    if not hasattr(lgpio, "gpiochip_open"):
        raise UserError(f"The lgpio that is installed is an empty placeholder. {_INSTALL}")
    return lgpio


def _import_from_a_writable_folder(name: str) -> ModuleType:
    """Import lgpio, which makes a pipe in the working directory and needs only its open ends."""
    home = Path("/")
    with suppress(OSError):
        home = Path.cwd()
    with tempfile.TemporaryDirectory(prefix="companion-") as scratch:
        os.chdir(scratch)
        try:
            return importlib.import_module(name)
        finally:
            with suppress(OSError):  # a folder that we may not enter was of no use anyway
                os.chdir(home)


def _find_chip(lgpio: ModuleType, dev: Path) -> int:
    numbers = (path.name.removeprefix("gpiochip") for path in dev.glob("gpiochip*"))
    others, locked = [], []
    for number in sorted(int(number) for number in numbers if number.isdigit()):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            locked.append(number)
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        if label in _HEADER_LABELS:
            # Closing a handle sleeps for 0.1 s, and one that has claimed no pin is in nobody's way.
            return number
        lgpio.gpiochip_close(handle)
        others.append(f"{number} ({label})")
    if locked:
        raise UserError(f"Cannot open {dev}/gpiochip{locked[0]}. {_JOIN_GROUP}")
    if not others:
        raise UserError(f"There is no GPIO chip in {dev}. Off a Raspberry Pi, use --simulate.")
    raise UserError(
        f"No GPIO chip has a Raspberry Pi's label. Set gpio.chip to one of: {', '.join(others)}."
    )
