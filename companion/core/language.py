"""A language: what its folder's language.toml declares. Its phrases are a pack's business."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from babel import Locale

from companion.core.errors import UserError, did_you_mean
from companion.core.keys import SEAT_COLOURS
from companion.core.text import excerpt
from companion.core.words import Player

ENGLISH = "en"
"""The language of records and the command line, and of any phrase that another language lacks."""
LANGUAGES_FOLDER = Path(__file__).parents[1] / "languages"
DEFAULT_PACK = "traditional"
SHIPPED_PACKS = (DEFAULT_PACK, "clean")
"""The folders of phrases that each language has."""

_FILE = "language.toml"
_PLURAL_ORDER = ("zero", "one", "two", "few", "many", "other")
_VOICE_NAME = re.compile(r"([a-z]{2,3})[_-][a-z]{2}-", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Language:
    """One language. `load_language` gives the same object each time."""

    code: str
    """The name of its folder, such as `es`."""
    name: str
    """What it calls itself."""
    tag: str
    """The `lang` of a page, and the locale of its dates."""
    espeak_voice: str
    piper_voice: str
    numbers: tuple[str, ...]
    """The words of a count, from zero up."""
    numbers_before_a_word: Mapping[int, str]
    """Those that change before a noun, as "veintiuno" does in "veintiún segundos"."""
    list_separator: str
    and_before: Mapping[str, str]
    """Other words for "and", each with a pattern for the start of what follows it."""
    seat_colours: tuple[str, ...]
    keypad_letters: tuple[str, ...]
    """What tapping each digit steps through, from 0 to 9."""

    def spoken_number(self, number: int) -> str:
        """A number for a speech engine."""
        return self.numbers[number] if 0 <= number < len(self.numbers) else str(number)

    def suits(self, voice: str) -> bool:
        """False for a voice whose name starts with another language, as de_DE-thorsten-low does."""
        found = _VOICE_NAME.match(voice)
        return not found or found[1].lower() == self.code

    def local_name(self, player: Player) -> str:
        """A player's name. A seat's default one is stored in English, and is translated."""
        colour, space, number = player.name.partition(" ")
        if player.named or colour not in SEAT_COLOURS:
            return player.name
        return self.seat_colours[SEAT_COLOURS.index(colour)] + space + number

    def plural_form(self, number: int) -> int:
        """Which of the forms in `{n:second|seconds}` goes with this number."""
        return self.plural_forms.index(self._plural_rule(min(number, 1000 + number % 1000)))

    @cached_property
    def first_names(self) -> tuple[str, ...]:
        """The commonest first."""
        path = LANGUAGES_FOLDER / self.code / "first-names.txt"
        return tuple(path.read_text("utf-8").split()) if path.exists() else ()

    @cached_property
    def plural_forms(self) -> tuple[str, ...]:
        """Unicode's names for the forms that whole numbers take, in the order of a line."""
        used = set(map(self._plural_rule, range(120)))
        return tuple(form for form in _PLURAL_ORDER if form in used)

    @cached_property
    def _plural_rule(self) -> Callable[[int], str]:
        return Locale(self.code).plural_form


@cache
def language_codes() -> tuple[str, ...]:
    """Those that have a folder, English first."""
    codes = (path.parent.name for path in LANGUAGES_FOLDER.glob(f"*/{_FILE}"))
    return tuple(sorted(codes, key=lambda code: (code != ENGLISH, code)))


@cache
def load_language(code: str) -> Language:
    """Raises `UserError` if there is no such language, or its file is at fault."""
    codes, path = language_codes(), LANGUAGES_FOLDER / code / _FILE
    if code not in codes:
        known = f"The languages are {', '.join(codes)}.{did_you_mean(code, codes)}"
        raise UserError(f"There is no language {excerpt(code)}. {known}")
    try:
        declared = tomllib.loads(path.read_text("utf-8"))
        voice, numbers, lists = declared["voice"], declared["numbers"], declared["lists"]
        return Language(
            code,
            name=declared["name"],
            tag=declared["tag"],
            espeak_voice=voice["espeak"],
            piper_voice=voice["piper"],
            numbers=tuple(numbers["words"]),
            numbers_before_a_word={int(n): w for n, w in numbers.get("before-a-word", {}).items()},
            list_separator=lists["separator"],
            and_before=lists.get("and-before", {}),
            seat_colours=tuple(declared["seat-colours"][each.lower()] for each in SEAT_COLOURS),
            keypad_letters=tuple(declared["keypad-letters"][str(digit)] for digit in range(10)),
        )
    except KeyError as error:
        raise UserError(f"{path} lacks {error.args[0]}.") from error
    except ValueError as error:
        raise UserError(f"{path}: {error}") from error
