"""The kinds of word that a line of the record is made of.

A field takes its words from the front of a queue, and gives them back in the standard spelling.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from companion.core.errors import UserError, did_you_mean
from companion.core.text import excerpt, keyword, printable, tidy
from companion.core.words import Text, why

LONGEST_NAME = 40
_LONGEST_SPELLING = 40
_JOINT = re.compile(r"(?<=[^-0-9])-(?=[^-])|(?<=[0-9])-(?=[^-0-9])")

Words = deque[str]
Field = Callable[[Words], list[str]]


class SetApart(str):
    """A word with a comma after it, so "wild, draw 4" is two cards and "wild draw 4" is one."""


class Quoted(str):
    """A word that was typed in quotes, so `"21"` may be somebody's words where `21` could not."""


class Malformed(UserError):
    """A line that cannot be read, whatever the state of the game.

    The message is for whoever wrote a record. `reason` is for a table, in its own language.
    """

    def __init__(self, message: str = "", reason: Text | None = None) -> None:
        super().__init__(message)
        self.reason = reason or why("not-a-choice")


class TooFewWords(Malformed):
    """The parser answers this one with the line's usage."""


def take(words: Words) -> str:
    if not words:
        raise TooFewWords
    return words.popleft()


def text(what: str, longest: int) -> Field:
    """Somebody's own words, kept as they are but for spacing."""

    def read(words: Words) -> list[str]:
        word = tidy(take(words))
        if not printable(word).strip():
            raise Malformed(f"A {what} cannot be empty.", why("blank"))
        if len(word) > longest:
            raise Malformed(
                f"A {what} has at most {longest} characters: {excerpt(word)}.",
                why("too-long", n=longest),
            )
        return [word]

    return read


name = text("name", LONGEST_NAME)


def whole_number(word: str, least: int, most: int) -> int | None:
    if re.fullmatch(r"[0-9]{1,9}", word) and least <= int(word) <= most:
        return int(word)
    return None


def number(what: str, least: int, most: int) -> Field:
    def read(words: Words) -> list[str]:
        word = take(words)
        value = whole_number(word, least, most)
        if value is None:
            raise Malformed(
                f"{what} must be a whole number from {least} to {most}, not {excerpt(word)}.",
                why("out-of-range", least=least, most=most),
            )
        return [str(value)]

    return read


def _spelling(word: str) -> str:
    """What "Max 8", "max-8" and "Max8" have in common. "1-0" is not "10"."""
    return _JOINT.sub("", keyword(word[:_LONGEST_SPELLING]))


def choice(
    what: str, options: Iterable[str], also: Mapping[str, str] | None = None, *, use: str = ""
) -> Field:
    """One of `options`, or of the spellings in `also`, which may run to several words."""
    standard = tuple(options)
    spellings = {**{option: option for option in standard}, **(also or {})}
    meanings = {_spelling(written): meant for written, meant in spellings.items()}
    phrases = [keyword(written).split("-") for written in spellings]
    longest = max(map(len, phrases))
    openings = {phrase[0] for phrase in phrases if len(phrase) > 1}

    def read(words: Words) -> list[str]:
        word = take(words)
        ahead = [_spelling(word)]
        if ahead[0] in openings and not (isinstance(word, SetApart) and ahead[0] in meanings):
            ahead += map(_spelling, islice(words, longest - 1))
        for size in range(len(ahead), 0, -1):
            meant = meanings.get("".join(ahead[:size]))
            # Words that each mean something are never joined: "wild 4" is two cards.
            if meant and (size == 1 or not all(part in meanings for part in ahead[:size])):
                for _ in range(size - 1):
                    words.popleft()
                return [meant]
        # Every short word is near some other, so a guess would mislead.
        near = did_you_mean(keyword(word), spellings) if len(word) > 3 else ""
        advice = near or f" Use {use or ', '.join(standard)}."
        raise Malformed(f"{excerpt(word)} is not a {what}.{advice}")

    return read


def several(field: Field, most: int, too_many: str) -> Field:
    """The field, once or more, to the end of the line."""

    def read(words: Words) -> list[str]:
        found = field(words)
        while words:
            if len(found) == most:
                raise Malformed(too_many)
            found += field(words)
        return found

    return read


def optional(field: Field) -> Field:
    return lambda words: field(words) if words else []


names = several(name, 10, "The table has at most 10 seats.")
