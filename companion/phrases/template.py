"""The lines of a pack, such as "{names} {names:drinks|drink} for {n:a second|{n} seconds}".

A choice after a colon goes by a number. One after a tilde goes by the form of title that a player
has chosen, as in "{name~Rey|Reina}". "{names,}" is a list with no "and", which is
quicker to say.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

BY_TITLE = "~"

_SLOT = re.compile(r"\{([a-z]+,?)\}")
_FORM = r"(?:[^{}|]|\{[a-z]+,?\})*"
_CHOICE = re.compile(rf"\{{([a-z]+)([:~])({_FORM}(?:\|{_FORM})+)\}}")


@dataclass(frozen=True, slots=True)
class Slot:
    """The place in a line where a value goes."""

    name: str
    without_and: bool = False


def placeholders(line: str) -> set[str]:
    """The values that the line needs. A title needs no `name`: it then takes its first form."""
    return slots(line) | {
        name for name, mark in choices(line) if (name, mark) != ("name", BY_TITLE)
    }


def choices(line: str) -> set[tuple[str, str]]:
    """The placeholder and the mark of each choice."""
    return {(found[1], found[2]) for found in _CHOICE.finditer(line)}


def slots(line: str) -> set[str]:
    """The placeholders whose values appear, and do not only choose a form."""
    return {slot.rstrip(",") for slot in _SLOT.findall(line)}


def has_stray_braces(line: str) -> bool:
    return bool(re.search("[{}]", _SLOT.sub("", _CHOICE.sub("", line))))


def most_forms(line: str) -> int:
    """How many forms the longest choice in the line has."""
    return max((found[3].count("|") + 1 for found in _CHOICE.finditer(line)), default=1)


def pieces(line: str, form_for: Callable[[tuple[str, str]], int]) -> Iterator[str | Slot]:
    """Runs of words, and the slots between them. A choice's last form serves for any later one."""

    def chosen(found: re.Match[str]) -> str:
        forms = found[3].split("|")
        return forms[min(form_for((found[1], found[2])), len(forms) - 1)]

    for place, piece in enumerate(_SLOT.split(_CHOICE.sub(chosen, line))):
        if piece:
            yield Slot(piece.rstrip(","), piece.endswith(",")) if place % 2 else piece
