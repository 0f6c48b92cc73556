"""Making words fit. Names give way first, since a table knows its own names from a few letters."""

import textwrap

from companion.base.keys import SEAT_COLOURS
from companion.base.words import Player, Value
from companion.keypad.drawing.font import can_draw
from companion.phrases import Wording

_NAME_LENGTHS = (40, 21, 16, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2)


def drawn_name(player: Player) -> str:
    """What the font has of the name, or else the colour of the seat."""
    name = " ".join("".join(filter(can_draw, player.name)).split())
    whole = name == player.name or any(letter.isalnum() for letter in name)
    return name if whole else SEAT_COLOURS[player.seat - 1]


def _shortened(name: str, length: int) -> str:
    first, _, rest = name.partition(" ")
    if len(name) <= length:
        return name
    return f"{first} {rest[0]}" if len(first) + 2 <= length else first[:length]


class Fitter:
    """Keeps the `words` that it gave out, and notes if any but a name had to be `clipped`."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self.words: list[str] = []
        self.clipped = False

    def whole(self, value: Value, name_length: int = 40, separator: str = ", ") -> str:
        text = self._wording.written(
            value, lambda player: _shortened(drawn_name(player), name_length), separator
        )
        return "".join(letter if can_draw(letter) else "?" for letter in text)

    def line(self, value: Value, columns: int) -> str:
        return "".join(self.lines(value, columns, 1))

    def lines(self, value: Value, columns: int, rows: int) -> list[str]:
        lines = self._wrapped(value, max(1, columns), rows)
        if len(lines) > rows:
            self.clipped = True
            rest = " ".join(lines[rows - 1 :])
            lines = [*lines[: rows - 1], rest[: columns - 1] + "…"]
        if lines:
            self.words.append(" ".join(lines))
        return lines

    def join_last(self, count: int) -> None:
        """The latest words belong together, as a name does with its card."""
        self.words[-count:] = [" ".join(self.words[-count:])]

    def _wrapped(self, value: Value, columns: int, rows: int) -> list[str]:
        if isinstance(value, Player) and rows == 1:
            return [self.whole(value, columns)]
        for length in _NAME_LENGTHS:
            text = self.whole(value, min(length, columns), ", " if length > 5 else " ")
            lines = [text] if 0 < len(text) <= columns else textwrap.wrap(text, columns)
            if len(lines) <= rows:
                break
        return lines
