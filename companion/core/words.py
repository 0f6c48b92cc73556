"""Things to say or show, before a phrase pack has put them into words."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Player:
    """`id` lasts all night, through a rename or an absence. `seat` is their button and digit."""

    id: int
    name: str
    seat: int
    named: bool = True
    """False while they go by a seat's colour, which is recorded in English and is translated."""


@dataclass(frozen=True, slots=True)
class Text:
    """A line of a phrase pack, as `section.key`, and the values for its placeholders."""

    key: str
    values: Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Stock(Text):
    """Words of a record, which are translated if they are one of a phrase's list of lines."""

    words: str

    def __hash__(self) -> int:
        return hash((self.key, self.words))


@dataclass(frozen=True, slots=True)
class Phrased(Text):
    """A phrase for which one of its lines has been chosen."""

    line: str


@dataclass(frozen=True, slots=True)
class Date:
    """A date in ISO form, with the fields to write of it as a Unicode skeleton, such as `MMMd`."""

    iso: str
    fields: str


Value: TypeAlias = "str | int | Player | Text | Date | tuple[Value, ...]"
"""A tuple reads as a list: "Ana, Ben and Cy"."""


def say(key: str, /, **values: Value) -> Text:
    """A sentence for the voice."""
    return Text(f"say.{key}", values)


def show(key: str, /, **values: Value) -> Text:
    """A line for the screen."""
    return Text(f"show.{key}", values)


def why(key: str, /, **values: Value) -> Text:
    """The reason for a refusal or a warning, which is both said and shown."""
    return Text(f"why.{key}", values)


def tell(key: str, /, **values: Value) -> Text:
    """A line of the written account of a night."""
    return Text(f"tell.{key}", values)


def term(key: str, /, **values: Value) -> Text:
    """The name of a thing, such as a card, a title or a penalty."""
    return Text(f"term.{key}", values)


def page(key: str, /, **values: Value) -> Text:
    """A line for phones and the TV, which have more room than the screen."""
    return Text(f"page.{key}", values)
