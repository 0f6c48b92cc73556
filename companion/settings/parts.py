"""The sections that describe how a box is wired. Pins are BCM numbers."""

from typing import Annotated, Literal

from pydantic import Field

from companion.settings.section import AnyCase, Section, Switch

Pin = Annotated[int, Field(strict=True, ge=0, le=27)]


class Gpio(Section):
    chip: Annotated[int, Field(strict=True, ge=0, le=999)] | None = None
    """The number of /dev/gpiochipN. Left out, the chip is found by its label."""


class Keypad(Section):
    enabled: Switch = True
    rows: Annotated[tuple[Pin, ...], Field(min_length=4, max_length=4)] = (5, 6, 13, 26)
    columns: Annotated[tuple[Pin, ...], Field(min_length=4, max_length=4)] = (22, 23, 16, 27)


class Dome(Section):
    enabled: Switch = True
    pin: Pin = 17


class Buzzer(Section):
    enabled: Switch = True
    pin: Pin = 12
    kind: Annotated[Literal["active", "passive"], AnyCase] = "active"


class Seats(Section):
    """Ten buttons on three more rows of the keypad's matrix, four to a row."""

    enabled: Switch = False
    rows: Annotated[tuple[Pin, ...], Field(min_length=3, max_length=3)] = (7, 8, 9)


class Lights(Section):
    """Ten seat lights on two chained 74HC595 shift registers."""

    enabled: Switch = False
    data: Pin = 10
    clock: Pin = 11
    latch: Pin = 25


class Numpad(Section):
    """A USB number pad, read through evdev."""

    enabled: Switch = False
    device: str = ""
    """Part of its name or path. Empty takes any keyboard that has a number pad."""


class Display(Section):
    controller: Annotated[Literal["ssd1306", "sh1106", "ssd1309"], AnyCase] = "ssd1306"
    bus: Annotated[int, Field(strict=True, ge=0, le=99)] = 1
    address: Annotated[int, Field(strict=True, ge=0x03, le=0x77)] = 0x3C
    upside_down: Switch = False
