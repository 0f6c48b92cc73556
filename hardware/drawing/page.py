"""A build's page: what to order, where each wire goes, and what it all draws."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.settings.model import Settings
from hardware.drawing.header import NAMES
from hardware.drawing.markdown import blocks, paragraph, table
from hardware.drawing.model import Item, Unit


class Pi(NamedTuple):
    """Milliamps: the supply that Raspberry Pi recommends, and the board's own highest figure."""

    name: str
    supply: int
    draws: int
    when: str


PIS = (
    Pi("Zero 2 W", 2000, 350, "typical"),
    Pi("3 B", 2500, 1340, "under stress"),
    Pi("4 B", 3000, 1250, "under stress"),
    Pi("5", 5000, 800, "typical"),
)


def page(title: str, origin: str, settings: Settings, units: Sequence[Unit]) -> str:
    """`origin` is Markdown that names the settings file."""
    text = blocks(
        f"# {title}",
        paragraph(
            f"`scripts/draw-hardware` wrote this page from {origin}, so change that and run it "
            "again. None of this wiring has been built or tried on a real Pi."
        ),
        "## Parts",
        table(("Qty", "Part", "Notes"), parts_list(settings, units)),
        "## Pins",
        "Unplug the Pi before you wire anything. The numbers in the circles are header pins.",
        "![The header, with each wire](header.svg)",
        _pin_table(units),
        "## Wiring",
        "![The wiring diagram](wiring.svg)",
        *(blocks(f"### {unit.name}", unit.advice) for unit in units if unit.advice),
        "## Current budget",
        _budget(units),
    )
    return text + "\n"


def parts_list(settings: Settings, units: Sequence[Unit]) -> list[Item]:
    on_usb = any(not unit.leads for unit in units)
    which_pi = "With its header fitted, as on a Zero 2 WH"
    if on_usb:
        which_pi += ". Choose a 4: USB sound behind a hub may crackle on a Zero 2 W or a 3"
    items = [
        Item(1, "Raspberry Pi: Zero 2 W, 3, 4 or 5", which_pi),
        Item(1, "Power supply", "The official one for your Pi"),
        Item(1, "microSD card, 16 GB or more"),
        *(item for unit in units for item in unit.items),
    ]
    if on_usb:
        items.append(Item(1, "Micro-USB OTG hub", "Only for a Zero 2 W, which has one data socket"))
    if settings.buzzer.enabled or settings.seats.enabled or settings.lights.enabled:
        items.append(Item(1, "Perfboard, 50 × 70 mm", "For the small parts"))
        items.append(Item(1, "Pin header, 40 pins, to snap", "For the perfboard's jumper wires"))
    places = [lead.place for unit in units for lead in unit.leads]
    # A pin with two leads needs a third wire, to the place where they part.
    jumpers = len(places) + len(places) - len(set(places))
    return [*items, Item(jumpers, "Jumper wire, female to female, 20 cm", "Sold in ribbons of 40")]


def _pin_table(units: Sequence[Unit]) -> str:
    rows = [
        (
            unit.name,
            lead.terminal,
            f"**{lead.place}**",
            NAMES[lead.place],
            lead.colour.name.lower(),
            f"`{lead.setting}`" if lead.setting else "",
        )
        for unit in units
        for lead in unit.leads
    ]
    return table(("Part", "Terminal", "Header pin", "Pi's name", "Wire", "Setting"), rows)


def _budget(units: Sequence[Unit]) -> str:
    loads = [(unit.name, unit.load) for unit in units if unit.load]
    total = sum(load.milliamps for _, load in loads)
    rows = [(name, load.rail, f"{load.milliamps} mA", load.basis) for name, load in loads]
    spare = [
        (
            pi.name,
            f"{pi.supply} mA",
            f"{pi.draws} mA, {pi.when}",
            f"{pi.supply - pi.draws - total} mA",
        )
        for pi in PIS
    ]
    return blocks(
        "Worked out, not measured, with everything at its loudest and brightest at once.",
        table(
            ("Part", "From", "At most", "Basis"), [*rows, ("**All**", "", f"**{total} mA**", "")]
        ),
        table(("Pi", "Recommended supply", "The Pi itself", "To spare"), spare),
    )
