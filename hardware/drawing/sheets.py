"""The two wiring diagrams: the Pi to every unit, and the inside of the lights' driver."""

from collections.abc import Sequence

from companion.core.keys import SEATS
from hardware.drawing.harness import Block, Bundle, Wire
from hardware.drawing.header import NAMES
from hardware.drawing.model import Colour, Lead, Unit
from hardware.drawing.seats import LED_OHMS, LEGS, output_of
from hardware.drawing.units import AMPLIFIER

_PI_GREEN = "#e0f3e0"
_TIED = {"VCC": ("VCC", "SRCLR"), "GND": ("OE", "GND")}
"""Clear is held off, and the outputs are held on."""
_SPEAKER = Bundle(
    Block("Amplifier", "screw terminals", {"+": "", "−": ""}),
    Block("Speaker", "4 Ω, 3 W", {"+": "", "−": ""}),
    [Wire("+", "+", Colour.RED), Wire("−", "−", Colour.BLACK)],
)


def wiring(units: Sequence[Unit]) -> list[Bundle]:
    """Each unit is drawn beside its own share of the Pi's header, so that no wires cross."""
    bundles = []
    for unit in units:
        if unit.leads:
            pi = _header(unit.leads)
            wires = [Wire(_pin(lead), lead.terminal, lead.colour) for lead in unit.leads]
        else:
            pi = Block("Pi", "", {"USB": "any socket"}, tint=_PI_GREEN)
            wires = [Wire("USB", "plug")]
        block = Block(unit.name, unit.kind, {wire.end: "" for wire in wires}, unit.caption)
        bundles.append(Bundle(pi, block, wires, "" if unit.leads else "its lead"))
        if unit is AMPLIFIER:
            bundles.append(_SPEAKER)
    return bundles[::-1]  # Graphviz stacks them from the bottom up


def light_driver(lights: Unit) -> list[Bundle]:
    fed = [
        (lead, leg) for lead in lights.leads for leg in _TIED.get(lead.terminal, [lead.terminal])
    ]
    inputs = [leg for _, leg in fed]
    after_data = inputs.index("SER") + 1
    pi = _header(lights.leads)
    first = _chip("U1", [*inputs[:after_data], "QH′", *inputs[after_data:]])
    second = _chip("U2", inputs)
    chained = [
        Wire(LEGS["QH′" if leg == "SER" else leg], LEGS[leg], lead.colour) for lead, leg in fed
    ]
    return [
        Bundle(pi, first, [Wire(_pin(lead), LEGS[leg], lead.colour) for lead, leg in fed]),
        Bundle(first, second, chained),
        _to_leds(first),
        _to_leds(second),
    ]


def _chip(name: str, legs: list[str]) -> Block:
    outputs = [out.leg for out in map(output_of, SEATS) if out.chip == name]
    return Block(
        name, "74HC595", {LEGS[leg]: leg for leg in legs + outputs}, "100 nF from\n16 to 8"
    )


def _to_leds(chip: Block) -> Bundle:
    wires = [
        Wire(LEGS[output_of(seat).leg], f"seat {seat} +")
        for seat in SEATS
        if output_of(seat).chip == chip.title
    ]
    leds = Block("LEDs", "", {wire.end: "" for wire in wires}, "Every −\nto GND")
    return Bundle(chip, leds, wires, f"{LED_OHMS} Ω in each wire")


def _header(leads: Sequence[Lead]) -> Block:
    return Block("Pi", "", {_pin(lead): NAMES[lead.place] for lead in leads}, tint=_PI_GREEN)


def _pin(lead: Lead) -> str:
    return f"pin {lead.place}"
