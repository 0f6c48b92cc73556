"""Where each key sits: in the matrix, and on a USB number pad."""

from typing import NamedTuple

from companion.base.keys import KEYPAD, SEAT_BUTTONS, Key
from companion.settings.model import Settings


class Row(NamedTuple):
    """A row of the matrix, with its keys in the order of `keypad.columns`."""

    pin: int
    setting: str
    keys: tuple[Key, ...]


def matrix_rows(settings: Settings) -> list[Row]:
    rows = []
    if settings.keypad.enabled:
        for pin, keys in zip(settings.keypad.rows, KEYPAD, strict=True):
            rows.append(Row(pin, "keypad.rows", keys))
    if settings.seats.enabled:
        for index, pin in enumerate(settings.seats.rows):
            rows.append(Row(pin, "seats.rows", SEAT_BUTTONS[4 * index : 4 * index + 4]))
    return rows


class PadKey(NamedTuple):
    """What is printed on a pad's key, what it does, and the Linux key codes that it may send."""

    label: str
    key: Key
    codes: tuple[int, ...]


NUM_LOCK = 69

# Codes are from linux/input-event-codes.h. The first is the number pad's own. Some pads send the
# main keyboard's instead, and some keep Num Lock to themselves and send cursor keys when it is off.
NUMPAD = (
    PadKey("0", Key.ZERO, (82, 11, 110)),
    PadKey("1", Key.ONE, (79, 2, 107)),
    PadKey("2", Key.TWO, (80, 3, 108)),
    PadKey("3", Key.THREE, (81, 4, 109)),
    PadKey("4", Key.FOUR, (75, 5, 105)),
    PadKey("5", Key.FIVE, (76, 6)),
    PadKey("6", Key.SIX, (77, 7, 106)),
    PadKey("7", Key.SEVEN, (71, 8, 102)),
    PadKey("8", Key.EIGHT, (72, 9, 103)),
    PadKey("9", Key.NINE, (73, 10, 104)),
    PadKey("/", Key.WILD, (98,)),
    PadKey("+", Key.PLUS4, (78,)),
    PadKey("*", Key.TOKEN, (55,)),
    PadKey("-", Key.UNDO, (74,)),
    PadKey("Num Lock", Key.MENU, (NUM_LOCK,)),
    PadKey("Enter", Key.GO, (96, 28)),
    PadKey(".", Key.DOME, (83, 52, 111, 121)),
)
"""The 17 keys that every pad has."""

NUMPAD_EXTRAS = (
    PadKey("Backspace", Key.MENU, (14,)),
    PadKey("Tab", Key.MENU, (15,)),
    PadKey("Esc", Key.MENU, (1,)),
    PadKey("=", Key.MENU, (117,)),
    PadKey("Space", Key.DOME, (57,)),
)
"""Keys that only some pads have. One that keeps Num Lock to itself needs another for MENU."""
