"""The keys of the box, by their names in key scripts and the trace."""

from enum import StrEnum

SEATS = range(1, 11)


class Key(StrEnum):
    ZERO = "0"
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    WILD = "wild"
    PLUS4 = "plus4"
    TOKEN = "token"
    UNDO = "undo"
    MENU = "menu"
    GO = "go"
    DOME = "dome"
    SEAT1 = "seat1"
    SEAT2 = "seat2"
    SEAT3 = "seat3"
    SEAT4 = "seat4"
    SEAT5 = "seat5"
    SEAT6 = "seat6"
    SEAT7 = "seat7"
    SEAT8 = "seat8"
    SEAT9 = "seat9"
    SEAT10 = "seat10"

    @property
    def digit(self) -> int | None:
        return int(self.value) if self.value.isdigit() else None

    @property
    def button(self) -> int | None:
        """The seat whose button this is."""
        return int(self.value[4:]) if self.value.startswith("seat") else None

    @property
    def seat(self) -> int | None:
        """The seat that this key picks, on a screen where digits are not cards."""
        return 10 if self is Key.ZERO else self.digit or self.button


KEYPAD = (
    (Key.ONE, Key.TWO, Key.THREE, Key.WILD),
    (Key.FOUR, Key.FIVE, Key.SIX, Key.PLUS4),
    (Key.SEVEN, Key.EIGHT, Key.NINE, Key.TOKEN),
    (Key.UNDO, Key.ZERO, Key.MENU, Key.GO),
)
RANK_KEYS = {
    **{Key(digit): digit for digit in "3456789"},
    Key.ZERO: "10",
    Key.WILD: "j",
    Key.PLUS4: "q",
    Key.TOKEN: "k",
    Key.ONE: "a",
    Key.TWO: "2",
}
"""The ranks of a French deck, as the keys are labelled."""
SEAT_BUTTONS = tuple(Key(f"seat{seat}") for seat in SEATS)
SEAT_COLOURS = (
    "Red", "Orange", "Yellow", "Green", "Teal", "Blue", "Purple", "Pink", "White", "Brown",
)  # fmt: skip
SEAT_INKS = (
    "#ff5449", "#ff9a2e", "#ffe14a", "#54d75c", "#22d3c5",
    "#559bff", "#b583ff", "#ff8ccb", "#f7f7f2", "#bd8552",
)  # fmt: skip
"""Each of those colours, as the pages and the printed overlay show it."""
