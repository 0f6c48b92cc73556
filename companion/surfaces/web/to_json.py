"""From what a page shows to what it is sent."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass

from companion.core.keys import SEAT_COLOURS
from companion.core.pictures import Card, Icon, Picture, Tokens
from companion.core.text import printable
from companion.core.words import Date, Player, Text, Value, page
from companion.phrases import Wording

_LONGEST_NAME = 16
"""Ten long names would not fit a screen, and a table knows its own from the start of one."""


def written(value: Value) -> Text | str:
    """A player or a list as words, where a page would otherwise be sent their parts."""
    return value if isinstance(value, Text | str) else page("name", name=value)


def drawn(picture: Picture) -> dict[str, object]:
    """Any picture, as the card that shared/stage.js draws."""
    if isinstance(picture, Card):
        face = picture.face if picture.printed is None else picture.printed
        return {
            "face": face,
            "name": picture.name or face,
            "look": picture.look,
            "over": picture.over,
        }
    if isinstance(picture, Tokens | Icon):
        name = "token" if isinstance(picture, Tokens) else picture.name.lower()
        return {"face": "", "name": page(f"icon-{name}"), "look": f"icon-{name}", "over": ""}
    return {"face": picture, "name": picture, "look": "sign", "over": ""}


def _in_full(text: Text) -> Text:
    """A page has room for what the display must shorten."""
    if not text.key.startswith("show."):
        return text
    return Text(f"page.full-{text.key.removeprefix('show.')}", text.values)


def to_json(view: object, wording: Wording) -> object:
    """Plain values, in the pack's words. Safe on any thread."""

    def name(player: Player) -> str:
        return printable(wording.roster.written(player, _LONGEST_NAME))

    if isinstance(view, str):
        return view and printable(view)
    if isinstance(view, Text) and (full := _in_full(view)).key in wording.pack.lines:
        view = full
    if isinstance(view, Text | Date):
        return printable(wording.written(view, name))
    if isinstance(view, Player):
        return {"id": view.id, "name": name(view), "colour": SEAT_COLOURS[view.seat - 1]}
    if isinstance(view, tuple | list):
        return [to_json(item, wording) for item in view]
    if isinstance(view, Mapping):
        return {key: to_json(value, wording) for key, value in view.items()}
    if is_dataclass(view):
        return {f.name: to_json(getattr(view, f.name), wording) for f in fields(view) if f.compare}
    return view
