"""The pins that a build uses, and the check that none has two uses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from companion.core.errors import UserError
from companion.settings.model import Settings

_ID_EEPROM = {0: "data", 1: "clock"}
_I2C_1 = {2: "data", 3: "clock"}
# The amplifier's overlay takes 20 although nothing is wired to it, and 4 unless told otherwise.
_I2S = {4: "shutdown", 18: "bit clock", 19: "word clock", 20: "data in", 21: "data out"}


@dataclass(frozen=True, slots=True)
class PinUse:
    """One use of a pin: the `setting` that assigns it, and its `role`.

    No setting can move a `fixed` pin.
    """

    pin: int
    setting: str
    role: str
    fixed: bool = False

    def __str__(self) -> str:
        return f"{self.setting} ({self.role})" if self.setting else self.role


def pin_uses(settings: Settings) -> list[PinUse]:
    """Every use of a pin, in the order of their BCM numbers."""
    return sorted([*_fixed(settings), *_chosen(settings)], key=lambda use: use.pin)


def check_pins(settings: Settings) -> None:
    """Refuse a build in which one pin has two uses."""
    uses = pin_uses(settings)
    taken: dict[int, PinUse] = {}
    for use in uses:
        first = taken.setdefault(use.pin, use)
        if first is not use:
            free = sorted(set(range(28)) - {each.pin for each in uses})
            mover = use.setting if first.fixed else "one of them"
            raise UserError(
                f"Pin {use.pin} has two uses: {first} and {use}. "
                f"Move {mover} to a free pin: {', '.join(map(str, free))}."
            )


def _fixed(settings: Settings) -> Iterator[PinUse]:
    for pin, role in _ID_EEPROM.items():
        yield PinUse(pin, "", f"the Pi's ID EEPROM {role}", fixed=True)
    if settings.display.bus == 1:
        for pin, role in _I2C_1.items():
            yield PinUse(pin, "display.bus", f"I2C {role}", fixed=True)
    if settings.sound.board == "i2s":
        for pin, role in _I2S.items():
            yield PinUse(pin, "sound.board", f"I2S {role}", fixed=True)


def _chosen(settings: Settings) -> Iterator[PinUse]:
    if settings.keypad.enabled:
        yield from _numbered(settings.keypad.rows, "keypad.rows", "row")
    if settings.keypad.enabled or settings.seats.enabled:
        yield from _numbered(settings.keypad.columns, "keypad.columns", "column")
    if settings.seats.enabled:
        yield from _numbered(settings.seats.rows, "seats.rows", "seat row")
    if settings.dome.enabled:
        yield PinUse(settings.dome.pin, "dome.pin", "the dome")
    if settings.buzzer.enabled:
        yield PinUse(settings.buzzer.pin, "buzzer.pin", "the buzzer")
    if settings.lights.enabled:
        yield PinUse(settings.lights.data, "lights.data", "shift register data")
        yield PinUse(settings.lights.clock, "lights.clock", "shift register clock")
        yield PinUse(settings.lights.latch, "lights.latch", "shift register latch")


def _numbered(pins: Iterable[int], setting: str, noun: str) -> Iterator[PinUse]:
    for number, pin in enumerate(pins, start=1):
        yield PinUse(pin, setting, f"{noun} {number}")
