"""The ten seat buttons, and the shift registers that light them."""

from math import ceil
from typing import NamedTuple

from companion.core.keys import SEAT_COLOURS, SEATS
from companion.devices.keypad import matrix_rows
from companion.settings.model import Settings
from hardware.drawing.markdown import blocks, paragraph, table
from hardware.drawing.model import Colour, Item, Load, Unit, signal, supply

COLUMN_COLOURS = (Colour.GREY, Colour.WHITE, Colour.BROWN, Colour.YELLOW)
_ROW_COLOURS = (Colour.GREEN, Colour.BLUE, Colour.VIOLET)

LIGHTS_SHEET = "lights"
LED_OHMS = 270
LED_MILLIAMPS = 1000 * (3.3 - 1.8) / LED_OHMS
"""Through a red LED, which drops the least and so draws the most."""

LEGS = {
    "VCC": 16, "SRCLR": 10, "SRCLK": 11, "RCLK": 12, "SER": 14, "OE": 13, "GND": 8,
    "QA": 15, "QB": 1, "QC": 2, "QD": 3, "QE": 4, "QF": 5, "QG": 6, "QH": 7, "QH′": 9,
}  # fmt: skip
"""The 74HC595's legs, by their names in Texas Instruments' data sheet."""


class Output(NamedTuple):
    chip: str
    leg: str


def output_of(seat: int) -> Output:
    chip, bit = divmod(seat - 1, 8)
    return Output(f"U{chip + 1}", f"Q{'ABCDEFGH'[bit]}")


def buttons(settings: Settings) -> Unit:
    rows = [row for row in matrix_rows(settings) if row.setting == "seats.rows"]
    leads = []
    for index, pin in enumerate(settings.keypad.columns):
        seats = [row.keys[index].button for row in rows if index < len(row.keys)]
        terminal = f"lug A of {_listed(seats)}"
        leads.append(signal(pin, terminal, COLUMN_COLOURS[index], "keypad.columns"))
    for row, colour in zip(rows, _ROW_COLOURS, strict=True):
        terminal = f"lug B of {_listed([key.button for key in row.keys])}"
        leads.append(signal(row.pin, terminal, colour, row.setting))
    advice = (
        "Call either of a button's two switch lugs A, and the other B. Each wire runs from button "
        "to button, joining the lugs that the diagram names. Seats go clockwise."
    )
    if settings.keypad.enabled:
        advice += (
            " The four A wires share their header pins with the keypad's columns. For each, join "
            "three header pins on the perfboard: one each for the Pi, the keypad and the seats."
        )
    lit = settings.lights.enabled
    button = Item(
        len(SEATS),
        f"{'Lit arcade' if lit else 'Arcade'} button, 24 mm",
        "Momentary and translucent, with a bare LED on lugs of its own" if lit else "Momentary",
    )
    return Unit(
        "Seats",
        "ten switches",
        items=(button, Item(1, "Stranded wire, 24 AWG, 6 m")),
        leads=tuple(leads),
        caption="A and B are a switch's\ntwo lugs, either way round.",
        advice=paragraph(advice),
    )


def lights(settings: Settings) -> Unit:
    pins = settings.lights
    loose_leds = () if settings.seats.enabled else (Item(len(SEATS), "LED, 5 mm"),)
    outputs = [
        (seat, colour, f"{out.chip} leg {LEGS[out.leg]} ({out.leg})")
        for seat, colour in zip(SEATS, SEAT_COLOURS, strict=True)
        for out in [output_of(seat)]
    ]
    return Unit(
        "Lights",
        "two 74HC595s",
        items=(
            Item(2, "Shift register, 74HC595, DIP-16", "U1 and U2, with sockets. Not the HCT kind"),
            Item(2, "Ceramic capacitor, 100 nF", "One across legs 16 and 8 of each chip"),
            Item(len(SEATS), f"Resistor, {LED_OHMS} Ω", "One for each LED"),
            *loose_leds,
        ),
        leads=(
            supply(17, "VCC"),
            signal(pins.clock, "SRCLK", Colour.YELLOW, "lights.clock"),
            signal(pins.latch, "RCLK", Colour.GREEN, "lights.latch"),
            signal(pins.data, "SER", Colour.BLUE, "lights.data"),
            supply(20, "GND"),
        ),
        load=Load(
            "3.3 V",
            ceil(len(SEATS) * LED_MILLIAMPS),
            f"Ten red LEDs at (3.3 V − 1.8 V) / {LED_OHMS} Ω, or {LED_MILLIAMPS:.1f} mA each",
        ),
        caption="See their own diagram.",
        advice=blocks(
            paragraph(
                "Build this on the perfboard. The chips run on 3.3 V, because on 5 V they could "
                "miss the Pi's signals. With the notch at the top, leg 1 is top left, and the "
                "numbers run down that side and up the other."
            ),
            f"![The lights' shift registers]({LIGHTS_SHEET}.svg)",
            table(("Seat", "Its colour until named", "LED + through its resistor to"), outputs),
            paragraph(
                "Blue, green and white LEDs need nearly 3 V, so they get less current than red "
                "ones. A button sold for 5 V has its resistor inside: leave yours out, and expect "
                "a dimmer light. One sold for 12 V is of no use. Try one before you buy ten."
            ),
        ),
    )


def _listed(seats: list[int | None]) -> str:
    return ", ".join(map(str, seats))
