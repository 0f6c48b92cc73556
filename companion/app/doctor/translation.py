"""What a language's folder lacks, or has wrong, beside the English."""

from collections.abc import Iterator
from dataclasses import replace

from babel import localedata

from companion.core.errors import UserError
from companion.core.language import ENGLISH, Language
from companion.core.words import Player, Text, Value, term
from companion.games import BOOK, PHRASE_FOLDERS
from companion.phrases import SHIPPED_PACKS, Pack, Wording, load_pack
from companion.phrases.pack import Lines, check_lines, is_respelling, translated_lines
from companion.phrases.template import placeholders, slots
from companion.surfaces.keypad.drawing.canvas import WIDTH
from companion.surfaces.keypad.drawing.fit import Fitter
from companion.surfaces.keypad.drawing.font import can_draw
from companion.surfaces.keypad.view import ROWS

_LONGEST_COUNT = 30
_STOCK = "term.stock-"
_ROWS = {
    "show.test-pattern": ROWS,
    "show.": 1,
    "why.": ROWS,
    "caption.": 2,
    "term.about-": 2,
    _STOCK: 1,
}
"""The room on the screen for a phrase, by the start of its key."""
_PLAYER = Player(0, "Bartholomew Wolfeschlegelsteinhausen", 1)
_LONG_VALUES: dict[str, Value] = {
    **dict.fromkeys(("name", "names", "giver", "victim", "other"), _PLAYER),
    **dict.fromkeys(("card", "cards", "others"), "one of the longest"),
}


def faults_of(language: Language) -> list[str]:
    """A line for each. Raises `UserError` if a file cannot be read at all."""
    faults = list(_declared(language))
    for name in SHIPPED_PACKS:
        own = translated_lines(name, PHRASE_FOLDERS, language.code)
        english = translated_lines(name, PHRASE_FOLDERS, ENGLISH)
        missing = (key for key in english if key not in own and not is_respelling(key))
        found = [f'{key} is missing. In English: "{english[key][0]}"' for key in missing]
        found += _written(own, load_pack(name, PHRASE_FOLDERS, language.code))
        faults += (f"{name}: {fault}" for fault in found)
    return faults


def _declared(language: Language) -> Iterator[str]:
    if len(language.numbers) <= _LONGEST_COUNT:
        yield f"language.toml: numbers.words must run from 0 to {_LONGEST_COUNT} at least."
    if not localedata.exists(language.tag.replace("-", "_")):
        yield "language.toml: tag must be a locale that Unicode knows, such as pt-BR."
    if "" in language.keypad_letters:
        yield "language.toml: each of the keypad-letters needs a character."
    shown = (language.name, *language.seat_colours, *language.keypad_letters)
    yield from (f"language.toml: {fault}" for fault in _undrawable("".join(shown)))


def _written(own: Lines, pack: Pack) -> Iterator[str]:
    english = load_pack(SHIPPED_PACKS[0], PHRASE_FOLDERS).lines
    sound = {}
    for key, lines in own.items():
        try:
            check_lines({key: lines}, english, pack.language)
        except UserError as error:
            yield str(error)
        else:
            sound[key] = lines
    # A faulty phrase may be quoted in another, and could not be filled.
    usable = replace(
        pack, lines={**pack.lines, **{k: english[k] for k in own if k in english}, **sound}
    )
    for key, lines in sound.items():
        if not is_respelling(key):
            yield from (f"{key} {fault}" for fault in _compared(key, lines, english[key]))
            yield from (f"{key}: {fault}" for fault in _on_the_screen(key, lines, usable))


def _compared(key: str, lines: tuple[str, ...], english: tuple[str, ...]) -> Iterator[str]:
    needed = set.intersection(*map(slots, english))
    for line in lines:
        yield from (f'leaves out {{{name}}}: "{line}"' for name in sorted(needed - slots(line)))
    if key.startswith(_STOCK) and len(lines) != len(english):
        yield f"needs {len(english)} lines, in the order of the English."
    elif len(set(lines)) < min(2, len(english)):
        yield "needs two lines or more, so that the box does not repeat itself."


def _on_the_screen(key: str, lines: tuple[str, ...], pack: Pack) -> Iterator[str]:
    rows = next((rows for start, rows in _ROWS.items() if key.startswith(start)), 0)
    if rows or key.startswith("term."):
        yield from _undrawable("".join(lines))
    for line in lines if rows else ():
        wording = Wording(replace(pack, lines={**pack.lines, key: (line,)}))
        fitter = Fitter(wording)
        fitter.lines(Text(key, _long_values(line, wording)), WIDTH - 2, rows)
        if fitter.clipped:
            yield f'too long for the screen: "{line}"'


def _long_values(line: str, wording: Wording) -> dict[str, Value]:
    terms = {"game": BOOK.modes, "what": [f"line-{verb}" for verb in BOOK.verbs]}
    return {
        name: max((wording.written(term(each)) for each in terms[name]), key=len)
        if name in terms
        else _LONG_VALUES.get(name, _LONGEST_COUNT)
        for name in placeholders(line)
    }


def _undrawable(text: str) -> Iterator[str]:
    if letters := sorted({letter for letter in text if not can_draw(letter)}):
        yield f"the screen's font has no {' '.join(letters)}"
