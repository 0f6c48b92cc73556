"""Making words fit. Names give way first, since a table knows its own names from a few letters."""

import textwrap
from functools import lru_cache

from companion.base.text import fold, visible
from companion.base.words import Player, Value
from companion.keypad.drawing.font import can_draw
from companion.phrases import Wording
from companion.phrases.labels import Roster, base_letter

_NAME_LENGTHS = (40, 21, 16, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2)


def _as_drawn(name: str) -> str:
    """The spelling of the OLED: what the font has of a name, if that is a name still."""
    seen = visible(name)
    drawn = " ".join("".join(filter(can_draw, _in_the_font(seen))).split())
    return drawn if drawn == seen or any(letter.isalnum() for letter in drawn) else ""


def _in_the_font(text: str) -> str:
    return "".join(letter if can_draw(letter) else base_letter(letter) for letter in text)


@lru_cache(maxsize=4)
def _with_strangers(roster: Roster, strangers: tuple[Player, ...]) -> Roster:
    names = {fold(player.name) for player in strangers}
    return Roster((*strangers, *(p for p in roster.players if fold(p.name) not in names)))


class Fitter:
    """Keeps the `words` that it gave out, and notes if any but a name had to be `clipped`."""

    def __init__(self, wording: Wording, strangers: tuple[Player, ...] = ()) -> None:
        roster = _with_strangers(wording.roster, strangers) if strangers else wording.roster
        self._labels = roster.labels(_as_drawn)
        self._wording = wording
        self.words: list[str] = []
        self.clipped = False

    def whole(self, value: Value, name_length: int = 40, separator: str = ", ") -> str:
        text = self._wording.written(
            value, lambda player: self._labels.of(player, name_length), separator
        )
        return "".join(letter if can_draw(letter) else "?" for letter in _in_the_font(text))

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
