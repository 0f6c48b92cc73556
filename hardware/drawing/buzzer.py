"""The buzzer and the transistor that drives it: its parts, and its circuit diagram."""

from companion.settings.model import BuzzerSettings
from hardware.drawing import svg
from hardware.drawing.header import place_of
from hardware.drawing.markdown import blocks, paragraph
from hardware.drawing.model import Colour, Item, Load, Unit, signal, supply

CIRCUIT = "buzzer.svg"
BASE_OHMS = 1000
HOLD_OFF_OHMS = 4700
"""Low enough to beat the pull-up that BCM 0 to 8 have while the Pi starts."""
_SERIES_OHMS = 100
_COIL_OHMS = 15
_FIVE_VOLTS, _GROUND = 4, 34


def unit(buzzer: BuzzerSettings) -> Unit:
    if buzzer.kind == "active":
        sounder = [Item(1, "Active buzzer, 5 V, 12 mm", "Active means that it has its own tone")]
        load = Load("5 V", 30, "The data sheet of a 5 V magnetic buzzer")
    else:
        sounder = [
            Item(1, "Passive magnetic buzzer, 12 mm", "A coil, not a piezo disc"),
            Item(1, f"Resistor, {_SERIES_OHMS} Ω, ¼ W", "R3: limits the coil's current"),
        ]
        milliamps = round(5000 / (_SERIES_OHMS + _COIL_OHMS))
        load = Load("5 V", milliamps, f"5 V across R3 and a {_COIL_OHMS} Ω coil")
    return Unit(
        "Buzzer",
        "transistor driver",
        items=(
            *sounder,
            Item(1, "NPN transistor, BC337", "Q1. A 2N2222 does too, but check its legs"),
            Item(1, f"Resistor, {_kilohms(BASE_OHMS)}", "R1: limits the base current"),
            Item(1, f"Resistor, {_kilohms(HOLD_OFF_OHMS)}", "R2: keeps it quiet during start-up"),
            Item(1, "Diode, 1N4148", "D1: takes the coil's kick"),
        ),
        leads=(
            supply(_FIVE_VOLTS, "5V"),
            signal(buzzer.pin, "IN", Colour.GREEN, "buzzer.pin"),
            supply(_GROUND, "GND"),
        ),
        load=load,
        caption="See its circuit diagram.",
        advice=blocks(
            paragraph(
                "A buzzer takes more current than a pin may give, so a transistor switches it. "
                "Build this on the perfboard. A ready-made module does instead if it sounds on a "
                "high input; many sound on a low one, and those will not do."
            ),
            f"![The buzzer's driver]({CIRCUIT})",
        ),
    )


def circuit(buzzer: BuzzerSettings) -> str:
    wires = (
        "M170 50H470V90M470 160V195H370M370 50V112M370 134V222L340 240"  # supply, load, collector
        "M170 250H200M260 250H340M340 260L370 278V370H170M290 250V280M290 340V370"
    )
    shapes = [
        _line(wires),
        svg.tag("circle", cx=355, cy=250, r=32, fill="none", stroke=svg.INK, stroke_width=1.5),
        svg.tag("path", d="M340 230V270", stroke=svg.INK, stroke_width=4),
        svg.tag("path", d="M370 278l-15 -2.5l6 -10z"),
        svg.tag("path", d="M370 112l-12 22h24z"),
        _line("M357 112h26"),
        _box(200, 240, 60, 20),
        _box(280, 280, 20, 60),
        _line("M470 90v20h18M470 160v-20h18M488 97v56a28 28 0 0 0 0 -56z"),
        *(
            svg.tag("circle", cx=x, cy=y, r=4)
            for x, y in ((370, 50), (370, 195), (290, 250), (290, 370))
        ),
        *_terminal(50, "5V", f"header pin {_FIVE_VOLTS}", Colour.RED),
        *_terminal(250, "IN", f"header pin {place_of(buzzer.pin)}", Colour.GREEN),
        *_terminal(370, "GND", f"header pin {_GROUND}", Colour.BLACK),
        svg.text(f"R1 {_kilohms(BASE_OHMS)}", 230, 230, 15, text_anchor="middle"),
        svg.text(f"R2 {_kilohms(HOLD_OFF_OHMS)}", 270, 316, 15, text_anchor="end"),
        svg.text("D1 1N4148", 348, 120, 15, text_anchor="end"),
        svg.text("stripe towards 5V", 348, 138, 13, text_anchor="end", fill=svg.FAINT),
        svg.text("Q1 BC337", 396, 255, 15),
        svg.text("C", 378, 216, 13, fill=svg.FAINT),
        svg.text("B", 306, 243, 13, fill=svg.FAINT),
        svg.text("E", 378, 296, 13, fill=svg.FAINT),
        svg.text("+", 452, 112, 18),
        svg.text(f"{buzzer.kind.capitalize()} buzzer", 526, 130, 15),
        *_legs(570, 250),
    ]
    if buzzer.kind == "passive":
        shapes.append(_box(395, 40, 50, 20))
        shapes.append(svg.text(f"R3 {_SERIES_OHMS} Ω", 420, 30, 15, text_anchor="middle"))
    return svg.document(660, 410, shapes)


def _legs(x: int, y: int) -> list[str]:
    """The transistor as it looks in the hand."""
    centred = {"text_anchor": "middle"}
    return [
        svg.tag("rect", x=x - 26, y=y, width=52, height=44, rx=4),
        svg.text("BC337", x, y + 27, 13, fill="white", **centred),
        _line("".join(f"M{x + dx} {y + 44}v40" for dx in (-17, 0, 17))),
        *(svg.text(leg, x + 17 * at, y + 101, 14, **centred) for at, leg in enumerate("CBE", -1)),
        svg.text("flat face towards you", x, y + 122, 13, fill=svg.FAINT, **centred),
    ]


def _terminal(y: int, name: str, source: str, colour: Colour) -> list[str]:
    return [
        svg.tag("circle", cx=162, cy=y, r=8, fill=colour.ink, stroke=svg.INK),
        svg.text(name, 144, y - 2, 16, text_anchor="end", font_weight=700),
        svg.text(source, 144, y + 15, 13, text_anchor="end", fill=svg.FAINT),
    ]


def _line(path: str) -> str:
    return svg.tag("path", d=path, fill="none", stroke=svg.INK, stroke_width=2)


def _box(x: int, y: int, width: int, height: int) -> str:
    return svg.tag(
        "rect", x=x, y=y, width=width, height=height, fill="white", stroke=svg.INK, stroke_width=2
    )


def _kilohms(ohms: int) -> str:
    return f"{ohms / 1000:g} kΩ"
