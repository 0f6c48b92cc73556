"""The checks of the pins, the display, the number pad and the Wi-Fi."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from companion.app.doctor.system_info import SystemInfo
from companion.core.errors import UserError
from companion.core.text import excerpt
from companion.devices.board import Bus, claimed_pins, open_i2c, open_pins, pin_holder
from companion.devices.display import describe_fault
from companion.devices.linux_input import EvdevInputs, Inputs
from companion.devices.numpad import describe_missing, is_pad
from companion.devices.pins import WATCHED_PIN_HOLDER
from companion.settings.hotspot import default_hotspot_path, hotspot_room, load_hotspot
from companion.settings.model import DisplaySettings, NumpadSettings, Settings

Check = Callable[[], str]
"""A function that says what it found, or raises `UserError` with the remedy."""

_BOX_HOLDERS = ("lg", WATCHED_PIN_HOLDER)
_OLED_ADDRESSES = (0x3C, 0x3D)
_COMMAND, _DO_NOTHING = 0x00, 0xE3
_FAST_HZ = 400_000

_UNBLOCK = "Set your country, as in: sudo raspi-config nonint do_wifi_country GB"


def pi_checks(settings: Settings, system: SystemInfo) -> dict[str, Check]:
    """The checks on a Pi, by subject."""
    open_bus, inputs = partial(open_i2c, system.dev), EvdevInputs(system.dev / "input")
    return {
        "Pins": partial(check_pins, settings, system),
        "Display": partial(check_display, settings.display, open_bus, system),
        "Number pad": partial(check_numpad, settings.numpad, inputs, system),
        "Wi-Fi": partial(check_wifi, system),
    }


def check_pins(settings: Settings, system: SystemInfo) -> str:
    uses = claimed_pins(settings)
    if not uses:
        return "This build uses none."
    with closing(open_pins(settings.gpio.chip, system.dev)) as factory:
        chip = f"lgpio on gpiochip{factory.chip}"
        holders = {use: pin_holder(factory, use.pin) for use in uses}
    taken = {use: holder for use, holder in holders.items() if holder is not None}
    ours = _BOX_HOLDERS if system.box_is_running() else ()
    for use, holder in taken.items():
        if holder not in ours:
            who = "another program" if holder in ("", *_BOX_HOLDERS) else excerpt(holder)
            raise UserError(
                f"Pin {use.pin}, for {use}, is held by {who}. Stop that program, "
                "or turn SPI or the overlay off in config.txt, or choose another pin."
            )
    if taken:
        return f"{chip}. The running box holds its pins."
    return f"{chip}. The {len(uses)} that this build uses are free."


def check_display(
    display: DisplaySettings, open_bus: Callable[[int], Bus], system: SystemInfo
) -> str:
    found = probe_display(display, open_bus)
    hz = system.bus_hz(display.bus)
    if hz and hz < _FAST_HZ:
        return (
            f"{found} The bus runs at only {hz // 1000} kHz, so the screen will lag: "
            f"put dtparam=i2c_arm_baudrate={_FAST_HZ} in config.txt, and restart."
        )
    return found


def probe_display(display: DisplaySettings, open_bus: Callable[[int], Bus]) -> str:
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
    """Whether a display takes the command that does nothing, which is safe even in mid-frame."""
    try:
        bus.write_i2c_block_data(address, _COMMAND, [_DO_NOTHING])
    except OSError:
        return False
    return True


def check_numpad(numpad: NumpadSettings, inputs: Inputs, system: SystemInfo) -> str:
    # To grab the pad is the only way to learn if it is free, and would shut out a running box.
    running = system.box_is_running()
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


def check_wifi(system: SystemInfo) -> str:
    """A box plays without Wi-Fi, so only one that is to make a hotspot fails for want of it."""
    hotspot, blocked = load_hotspot(default_hotspot_path()), system.wifi_is_blocked()
    if blocked and hotspot:
        raise UserError(f"It is blocked, so there will be no hotspot. {_UNBLOCK}")
    if blocked:
        return f"It is blocked, so phones can join only through a cable. {_UNBLOCK}"
    if hotspot:
        return f"It is not blocked. The hotspot has room for {hotspot_room(system.root)} devices."
    return "It is not blocked."
