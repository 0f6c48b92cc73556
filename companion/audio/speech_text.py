"""The texts that the parts of a sentence are read as, and the names of their clips."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Sequence

from companion.core.language import Language
from companion.core.text import fold, printable, straighten

PAUSES = {",": 0.04, ";": 0.14, ":": 0.14, ".": 0.2, "!": 0.2, "?": 0.2}
"""Seconds of silence after each mark."""

NUMBERS = tuple(map(str, range(141)))
"""Ten sevens, doubled, are the most seconds that a sentence names."""

TUNES = {".": "", ",": ".more", "?": ".ask"}
"""What a clip's name ends in, by the mark that gives the text its tune."""

_LONGEST_STEM = 60
_MARKS = "".join(PAUSES)
_HARMLESS = _MARKS + "'-+&%"
_LONGEST = 300
_FIGURES = re.compile(r"(?<![^ ])[1-9][0-9]?(?=[,.]?( |$))")


def plain(part: str) -> str:
    """Words and punctuation alone. Engines obey control characters, [[phonemes]] and markup."""
    text = straighten(printable(" ".join(part[:_LONGEST].split())))
    if not any(letter.isalnum() for letter in text):
        return ""
    kept = (
        letter if letter in _HARMLESS or unicodedata.category(letter)[0] in "LMN" else " "
        for letter in text
    )
    return " ".join("".join(kept).split()).lstrip(_MARKS + " ")


def readings(part: str) -> tuple[str, ...]:
    """Each way that a part may be read: closing a sentence, and with more to come.

    An engine takes its tune from the last mark, and a voice that fell after every part would
    sound like a list of words.
    """
    text = plain(part)
    if not text:
        return ()
    return (text,) if text[-1] in PAUSES else (f"{text}.", f"{text},")


def file_stem(text: str) -> str:
    """Its words as a file's name on any system. A long one ends in a checksum of them all."""
    stem = "-".join(re.findall(r"[\w+&%]+", fold(text).replace("'", "")))
    if len(stem) <= _LONGEST_STEM:
        return stem
    return f"{stem[: _LONGEST_STEM - 9].rstrip('-')}-{zlib.crc32(stem.encode()):08x}"


def clip_name(text: str) -> str:
    """For one reading of a part."""
    return file_stem(text) + TUNES.get("," if text[-1] in ";:" else text[-1], "")


def among(names: Iterable[str]) -> Callable[[str], bool]:
    """A test of whether a text is one of these names, with or without a number after it."""
    stems = {file_stem(plain(name)) for name in names}
    return lambda text: bool(stems & {(stem := file_stem(text)), re.sub(r"-\d+$", "", stem)})


def number_text(number: int) -> str:
    return f"{number}."


def is_number(text: str) -> bool:
    """Whether a count may use this text, so that it has to fit in a second."""
    return text[:-1].isdecimal() and text[-1] == "." and len(text) <= 3


def in_words(text: str, language: Language) -> str:
    """With its numbers as the language's folder spells them."""
    return _FIGURES.sub(lambda found: language.spoken_number(int(found[0])), text)


def speech_steps(parts: Sequence[str]) -> list[str | float]:
    """Texts to splice, and seconds of silence between them."""
    steps: list[str | float] = []
    for part, following in zip(parts, [*parts[1:], "."], strict=False):
        if part in PAUSES:
            if steps and isinstance(steps[-1], str):
                steps.append(PAUSES[part])
        elif ways := readings(part):
            steps.append(ways[0] if following in (".", "!", "?") else ways[-1])
            if len(ways) == 1:
                steps.append(PAUSES[ways[0][-1]])
    return steps
