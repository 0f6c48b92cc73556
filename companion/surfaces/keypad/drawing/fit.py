"""Making words fit. Names give way first, since a table knows its own names from a few letters."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from companion.core.text import fold, visible
from companion.core.words import Player, Value
from companion.phrases import Wording
from companion.phrases.labels import Labels, Roster, base_letter
from companion.surfaces.keypad.drawing.canvas import Line
from companion.surfaces.keypad.drawing.font import PLAIN, Font, can_draw, width

_NAME_LENGTHS = (44, 21, 16, 14, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2)
_BETWEEN = "\0,"
"""Stands between the items of a list until it is known whether commas fit."""

_Runs = tuple[str | Player, ...]


def as_drawn(name: str) -> str:
    """The spelling of the OLED: what the font has of a name, if that is a name still."""
    seen = visible(name)
    drawn = " ".join("".join(filter(can_draw, _in_the_font(seen))).split())
    return drawn if drawn == seen or any(letter.isalnum() for letter in drawn) else ""


def _in_the_font(text: str) -> str:
    return "".join(letter if can_draw(letter) else base_letter(letter) for letter in text)


@lru_cache(maxsize=4)
def _with_strangers(roster: Roster, strangers: tuple[Player, ...]) -> Roster:
    names = {fold(player.name) for player in strangers}
    others = (player for player in roster.players if fold(player.name) not in names)
    return Roster((*strangers, *others), roster.language)


class Fitter:
    """Keeps the `words` that it gave out, and notes if any but a name had to be `clipped`.

    Widths are in pixels. Each of the `fonts` is tried before a name is made any shorter.
    """

    def __init__(self, wording: Wording, strangers: tuple[Player, ...] = ()) -> None:
        roster = _with_strangers(wording.roster, strangers) if strangers else wording.roster
        self._labels = roster.labels(as_drawn)
        self._wording = wording
        self.words: list[str] = []
        self.clipped = False

    def whole(self, value: Value) -> str:
        return _joined(self._runs(value), self._labels, _NAME_LENGTHS[0])

    def shortest(self, value: Value) -> str:
        """With its names cut as far as they can be and still be told apart."""
        return _joined(self._runs(value), self._labels, _NAME_LENGTHS[-1])

    def line(self, value: Value, room: int, fonts: Sequence[Font] = PLAIN) -> Line:
        lines = self.lines(value, room, 1, fonts)
        return lines[0] if lines else Line("", fonts[0])

    def lines(
        self, value: Value, room: int, rows: int, fonts: Sequence[Font] = PLAIN
    ) -> tuple[Line, ...]:
        runs = self._runs(value)
        lines, clipped = _fitted(runs, self._labels, room, rows, tuple(fonts))
        self.clipped |= clipped
        if words := " ".join(line.text for line in lines):
            self.words.append(" ".join(words.split()) if _BETWEEN in runs else words)
        return lines

    def join_last(self, count: int) -> None:
        """The latest words belong together, as a name does with its card."""
        self.words[-count:] = [" ".join(self.words[-count:])]

    def _runs(self, value: Value) -> _Runs:
        return (value,) if isinstance(value, str | Player) else self._wording.runs(value, _BETWEEN)


def share(wants: Sequence[int], room: int) -> list[int]:
    """Widths that fill the room: even if that will do, or else the modest give to the rest."""
    widths = [room // len(wants)] * len(wants)
    if max(wants) <= widths[0]:
        return widths
    for done, place in enumerate(sorted(range(len(wants)), key=wants.__getitem__)):
        widths[place] = min(wants[place], room // (len(wants) - done))
        room -= widths[place]
    return [width + room // len(wants) for width in widths]


@lru_cache(maxsize=512)
def _fitted(
    runs: _Runs, labels: Labels, room: int, rows: int, fonts: tuple[Font, ...]
) -> tuple[tuple[Line, ...], bool]:
    """The lines, and whether they had to be clipped."""
    for text, _ in groupby(_joined(runs, labels, length) for length in _NAME_LENGTHS):
        for font in fonts:
            if width(text, font) > (room + font.size) * rows:  # a break saves only a space
                continue
            if len(lines := _wrapped(text, font, room)) <= rows:
                return tuple(Line(line, font) for line in lines), False
    lines, whole = _filled(text, font, room), max(0, rows - 1)
    last = _start(" ".join(lines[whole:]), font, room - width("…", font) - font.gap)
    return tuple(Line(line, font) for line in (*lines[:whole], f"{last}…")), True


@lru_cache(maxsize=512)
def _joined(runs: _Runs, labels: Labels, name_length: int) -> str:
    between = ", " if name_length > 5 else "  "
    texts = (labels.of(run, name_length) if isinstance(run, Player) else run for run in runs)
    text = "".join(between if text == _BETWEEN else text for text in texts)
    if text.isascii() and text.isprintable():
        return text
    return "".join(letter if can_draw(letter) else "?" for letter in _in_the_font(text))


def _wrapped(text: str, font: Font, room: int) -> tuple[str, ...]:
    """In as few lines as it takes. Two are evened out, so that no word is left alone."""
    lines = _filled(text, font, room)
    if len(lines) == 2:
        longest = max(width(word, font) for word in text.split())
        even = _filled(text, font, min(room, max(longest, width(text, font) * 3 // 5)))
        return even if len(even) == 2 else lines
    return lines


def _filled(text: str, font: Font, room: int) -> tuple[str, ...]:
    lines = []
    while text:
        start = _start(text, font, room)
        if start != text and " " in text[: len(start) + 1]:
            start = text[: len(start) + 1].rpartition(" ")[0] or start
        lines.append(start.rstrip())
        text = text[len(start) :].lstrip()
    return tuple(lines)


def _start(text: str, font: Font, room: int) -> str:
    """As much as fits, and never less than a letter."""
    if width(text, font) <= room:
        return text
    for end, letter in enumerate(text):
        room -= width(letter, font) + font.gap
        if room < -font.gap:
            return text[: max(1, end)]
    return text
