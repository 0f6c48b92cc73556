"""The lines of a pack, such as "{names} {names:drinks|drink} for {n:a second|{n} seconds}"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

_SLOT = re.compile(r"\{([a-z]+)\}")
_FORM = r"(?:[^{}|]|\{[a-z]+\})*"
_PLURAL = re.compile(rf"\{{([a-z]+):({_FORM}(?:\|{_FORM})+)\}}")


@dataclass(frozen=True, slots=True)
class Slot:
    """The place in a line where a value goes."""

    name: str


def placeholders(line: str) -> set[str]:
    return {found[1] for pattern in (_SLOT, _PLURAL) for found in pattern.finditer(line)}


def slots(line: str) -> set[str]:
    """The placeholders whose values appear, and do not only choose a form."""
    return set(_SLOT.findall(line))


def has_stray_braces(line: str) -> bool:
    return bool(re.search("[{}]", _SLOT.sub("", _PLURAL.sub("", line))))


def most_forms(line: str) -> int:
    """How many forms the longest choice in the line has."""
    return max((found[2].count("|") + 1 for found in _PLURAL.finditer(line)), default=1)


def pieces(line: str, form_for: Callable[[str], int]) -> Iterator[str | Slot]:
    """Runs of words, and the slots between them. A choice's last form serves for any later one."""

    def chosen(found: re.Match[str]) -> str:
        forms = found[2].split("|")
        return forms[min(form_for(found[1]), len(forms) - 1)]

    for place, piece in enumerate(_SLOT.split(_PLURAL.sub(chosen, line))):
        if piece:
            yield Slot(piece) if place % 2 else piece
