"""The pins, the display and the number pad."""

from collections.abc import Callable
from contextlib import closing

from companion.base.errors import UserError
from companion.base.text import excerpt
from companion.devices.board import Bus, claimed_pins
from companion.devices.display import describe_fault
from companion.devices.gpio_chip import open_pins, pin_holder
from companion.devices.inputs import Inputs
from companion.devices.pad_search import describe_missing, is_pad
from companion.doctor.machine import Machine
from companion.settings import parts
from companion.settings.model import Settings

NO_PINS = "This build uses none."

_LGPIO_USER = "lg"
_OLED_ADDRESSES = (0x3C, 0x3D)
_COMMAND, _DO_NOTHING = 0x00, 0xE3
_FAST_HZ = 400_000


def check_pins(settings: Settings, machine: Machine) -> str:
    uses = claimed_pins(settings)
    if not uses:
        return NO_PINS
    with closing(open_pins(settings.gpio.chip, machine.dev)) as factory:
        chip = f"lgpio on gpiochip{factory.chip}"
        holders = {use: pin_holder(factory, use.pin) for use in uses}
    taken = {use: holder for use, holder in holders.items() if holder is not None}
    ours = _LGPIO_USER if machine.box_is_running() else None
    for use, holder in taken.items():
        if holder != ours:
            who = "another program" if holder in ("", _LGPIO_USER) else excerpt(holder)
            raise UserError(
                f"Pin {use.pin}, for {use}, is held by {who}. Stop that program, "
                "or turn SPI or the overlay off in config.txt, or choose another pin."
            )
    if taken:
        return f"{chip}. The running box holds its pins."
    return f"{chip}. The {len(uses)} that this build uses are free."


def check_display(display: parts.Display, open_bus: Callable[[int], Bus], machine: Machine) -> str:
    found = probe_display(display, open_bus)
    hz = machine.bus_hz(display.bus)
    if hz and hz < _FAST_HZ:
        return (
            f"{found} The bus runs at only {hz // 1000} kHz, so the screen will lag: "
            f"put dtparam=i2c_arm_baudrate={_FAST_HZ} in config.txt, and restart."
        )
    return found


def probe_display(display: parts.Display, open_bus: Callable[[int], Bus]) -> str:
    try:
        with closing(open_bus(display.bus)) as bus:
            others = (address for address in _OLED_ADDRESSES if address != display.address)
            found = next((at for at in (display.address, *others) if _answers(bus, at)), None)
    except OSError as error:
        raise UserError(describe_fault(display, error)) from error
    if found is None:
        raise UserError(describe_fault(display, None))
    if found != display.address:
        raise UserError(
            f"The display answers at 0x{found:02X}, not 0x{display.address:02X}. "
            f"Set address = 0x{found:02X} under [display]."
        )
    return f"It answers at 0x{found:02X} on I2C bus {display.bus}, set as an {display.controller}."


def _answers(bus: Bus, address: int) -> bool:
    """The command that does nothing is harmless even in the middle of a running box's frame."""
    try:
        bus.write_i2c_block_data(address, _COMMAND, [_DO_NOTHING])
    except OSError:
        return False
    return True


def check_numpad(numpad: parts.Numpad, inputs: Inputs, machine: Machine | None = None) -> str:
    # To grab the pad is the only way to learn if it is free, and would shut out a running box.
    running = machine is not None and machine.box_is_running()
    trouble: Exception | None = None
    for path in inputs.paths():
        try:
            with closing(inputs.open(path)) as device:
                if is_pad(numpad.device, device, path):
                    if not running:
                        device.grab()
                    return f"{excerpt(device.name)} at {path}."
        except (OSError, ImportError) as error:
            trouble = error
    raise UserError(describe_missing(numpad.device, trouble))
