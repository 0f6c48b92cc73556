"""One line of a pack, such as "{names} {names:drinks|drink} for {n}"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

_FIELD = re.compile(r"\{([a-z]+)(?::([^{}|]*)\|([^{}|]*))?\}")


@dataclass(frozen=True, slots=True)
class Slot:
    """Where a value goes."""

    name: str


def placeholders(line: str) -> set[str]:
    return {found[1] for found in _FIELD.finditer(line)}


def has_stray_braces(line: str) -> bool:
    return bool(re.search("[{}]", _FIELD.sub("", line)))


def pieces(line: str, is_one: Callable[[str], bool]) -> Iterator[str | Slot]:
    """Runs of words, and the slots between them. `is_one` settles each singular or plural."""
    words, place = "", 0
    for found in _FIELD.finditer(line):
        words += line[place : found.start()]
        place = found.end()
        if found[2] is not None:
            words += found[2] if is_one(found[1]) else found[3]
            continue
        if words:
            yield words
        yield Slot(found[1])
        words = ""
    if words := words + line[place:]:
        yield words
