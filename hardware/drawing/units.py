"""From settings to the units that they call for.

Each unit has supply pins of its own, so that no jumper wire has to share one.
"""

from companion.settings.model import DisplaySettings, DomeSettings, KeypadSettings, Settings
from hardware.drawing import buzzer, seats
from hardware.drawing.markdown import paragraph
from hardware.drawing.model import Colour, Item, Lead, Load, Unit, signal, supply

_ROW_COLOURS = (Colour.YELLOW, Colour.GREEN, Colour.BLUE, Colour.VIOLET)
_PANELS = {"ssd1306": ("0.96", 30), "sh1106": ("1.3", 50), "ssd1309": ("2.42", 200)}
"""By controller: the usual size in inches, and the milliamps to allow."""

AMPLIFIER = Unit(
    "Amplifier",
    "MAX98357A board",
    items=(
        Item(1, "MAX98357A I2S amplifier board", "You may have to solder its pins on"),
        Item(1, "Speaker, 4 Ω, 3 W, 50 mm", "8 Ω works too, and is quieter"),
    ),
    leads=(
        signal(19, "LRC", Colour.BLUE),
        signal(18, "BCLK", Colour.YELLOW),
        signal(21, "DIN", Colour.GREEN),
        signal(4, "SD", Colour.VIOLET),
        supply(6, "GND"),
        supply(2, "VIN"),
    ),
    load=Load("5 V", 800, "3.2 W into 4 Ω by its data sheet, at an assumed 80% efficiency"),
    caption="Leave GAIN open.",
    advice=paragraph(
        "The speaker goes to the two screw terminals, either way round. Both are driven, so "
        "neither may touch ground. Leave GAIN unconnected. SD lets the Pi mute the amplifier "
        "while nothing is playing."
    ),
)
USB_SPEAKER = Unit(
    "Speaker",
    "USB",
    items=(Item(1, "USB speaker", "With its own sound card: one USB plug, and no 3.5 mm jack"),),
    load=Load("USB", 500, "The most that a USB 2.0 device may ask for"),
)
NUMBER_PAD = Unit(
    "Number pad",
    "USB",
    items=(Item(1, "USB number pad", "With Backspace or Tab, since some never send Num Lock"),),
    load=Load("USB", 100, "The most that a low-power USB device may ask for"),
)


def units_of(settings: Settings) -> list[Unit]:
    """In the order in which to wire them."""
    units = [_display(settings.display)]
    units.append(AMPLIFIER if settings.sound.board == "i2s" else USB_SPEAKER)
    if settings.numpad.enabled:
        units.append(NUMBER_PAD)
    if settings.dome.enabled:
        units.append(_dome(settings.dome))
    if settings.buzzer.enabled:
        units.append(buzzer.unit(settings.buzzer))
    if settings.keypad.enabled:
        units.append(_keypad(settings.keypad))
    if settings.seats.enabled:
        units.append(seats.buttons(settings))
    if settings.lights.enabled:
        units.append(seats.lights(settings))
    return units


def _display(display: DisplaySettings) -> Unit:
    inches, milliamps = _PANELS[display.controller]
    controller = display.controller.upper()
    leads: tuple[Lead, ...] = (supply(9, "GND"), supply(1, "VCC"))
    advice = (
        "Go by the names printed beside the pins: some panels start with GND and some with VCC, "
        "and swapping those two can destroy one. SCL may be marked SCK. The Pi has the bus's "
        "pull-up resistors already."
    )
    if display.bus == 1:
        leads += (signal(3, "SCL", Colour.YELLOW), signal(2, "SDA", Colour.BLUE))
    else:
        advice = (
            f"SCL and SDA are not drawn: they go to the pins that your overlay gives I2C bus "
            f"{display.bus}, and may need pull-up resistors. Go by the names printed on the panel."
        )
    return Unit(
        "Display",
        f"{controller} OLED",
        items=(
            Item(
                1,
                f"OLED display, 128×64, {controller}, {inches} inch",
                "I2C, with four pins already soldered on. The seven-pin kind is SPI. Choose one "
                "colour: the gap across a yellow-and-blue panel breaks the QR code",
            ),
        ),
        leads=leads,
        load=Load("3.3 V", milliamps, "An allowance, for every pixel lit"),
        caption="Go by the printed names:\ntheir order varies.",
        advice=paragraph(advice),
    )


def _dome(dome: DomeSettings) -> Unit:
    return Unit(
        "Dome",
        "microswitch",
        items=(
            Item(1, "Dome arcade button, 60 mm", "With its microswitch. Its lamp is not used"),
            Item(2, "Spade connector", "To fit the microswitch; or solder the wires on"),
        ),
        leads=(signal(dome.pin, "NO", Colour.WHITE, "dome.pin"), supply(14, "COM")),
        advice=paragraph(
            "Use the lugs marked COM and NO (normally open), and leave NC and the lamp alone. "
            "It needs no resistor, because the Pi's own pull-up is used."
        ),
    )


def _keypad(keypad: KeypadSettings) -> Unit:
    rows = [
        signal(pin, f"row {index + 1}", _ROW_COLOURS[index], "keypad.rows")
        for index, pin in enumerate(keypad.rows)
    ]
    columns = [
        signal(pin, f"column {index + 1}", seats.COLUMN_COLOURS[index], "keypad.columns")
        for index, pin in enumerate(keypad.columns)
    ]
    return Unit(
        "Keypad",
        "4×4 membrane",
        items=(
            Item(1, "Membrane keypad, 4×4", "The self-adhesive kind, 69 × 76 mm"),
            Item(1, "Pin header, 8 pins, long on both sides", "Joins its socket to the jumpers"),
        ),
        leads=(*rows, *columns),
        caption="Keys up, ribbon down:\nrow 1 is the leftmost wire.",
        advice=paragraph(
            "With the keys facing you and the ribbon hanging down, its wires are rows 1 to 4 and "
            "then columns 1 to 4, from the left. It needs no resistors or diodes. A wrong order "
            "harms nothing, and the self-test says which setting mends it."
        ),
    )
