"""From a view to what a page is sent."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from companion.base.keys import SEAT_COLOURS
from companion.base.text import printable
from companion.base.words import Player, Text
from companion.phrases import Wording

_LONGEST_NAME = 16
"""Ten long names would not fit a screen, and a table knows its own from the start of one."""


def to_json(view: object, wording: Wording) -> object:
    """Plain values for JSON, in the pack's words. Safe on any thread."""
    if isinstance(view, str):
        return view and printable(view)
    if view is None or isinstance(view, int):
        return view
    if isinstance(view, Text):
        return printable(wording.written(view, lambda p: wording.roster.written(p, _LONGEST_NAME)))
    if isinstance(view, Player):
        name = printable(wording.roster.written(view, _LONGEST_NAME))
        return {"id": view.id, "name": name, "colour": SEAT_COLOURS[view.seat - 1]}
    if isinstance(view, tuple):
        return [to_json(item, wording) for item in view]
    kind: type = type(view)
    return {name: to_json(getattr(view, name), wording) for name in _shown(kind)}


def updated_json(view: object, wording: Wording, earlier: object, made: Any) -> object:
    """As `to_json`, given what it `made` of an `earlier` view. A tap changes little of a page."""
    if type(view) is not type(earlier):
        return to_json(view, wording)
    if view is earlier or view == earlier:
        return made
    if isinstance(view, tuple) and isinstance(earlier, tuple) and len(view) == len(earlier):
        parts = zip(view, earlier, made, strict=True)
        return [updated_json(part, wording, was, its) for part, was, its in parts]
    if not is_dataclass(view) or isinstance(view, Text | Player):
        return to_json(view, wording)
    return {
        name: updated_json(getattr(view, name), wording, getattr(earlier, name), its)
        for name, its in made.items()
    }


@cache
def _shown(kind: type) -> tuple[str, ...]:
    assert is_dataclass(kind)
    return tuple(field.name for field in fields(kind) if field.compare)  # not what a control does
