"""A dialogue as a group of controls on a page, and a tap on one as its answer."""

from collections.abc import Iterator
from itertools import takewhile

from companion.core.action import Refusal
from companion.core.grammar import whole_number
from companion.core.keys import Key
from companion.core.text import printable
from companion.core.words import Player, Value, page
from companion.live.asks import Answer, Ask, Number, Option, Players, Words
from companion.live.dialogue import TURN, Dialogue
from companion.live.table import LiveTable
from companion.surfaces.web.to_json import drawn, written

Json = dict[str, object]
"""With its words still to be put into the reader's language."""

FIELD, BACK, CLOSE = "field", "back", "close"
_PLAYER, _OPTION, _NUMBER = "player ", "option ", "number "
_MOST_IN_TWOS = 6
_MOST_NUMBERS = 20
"""A button for each of so many fits a small phone. A wider range is typed."""
_PLACES = {TURN: "main", "menu": "host", "dome": "main", "hold": "main", "slides": "main"}


def moment(dialogue: Dialogue) -> list[object]:
    """What a tap gives back to name its question. A page tells which news is new by it too."""
    news = dialogue.root.moment if dialogue.root.where == "news" else None
    return list(news) if isinstance(news, tuple) else [f"{hash(dialogue.question):x}"]


def _picks(dialogue: Dialogue) -> int:
    """How many of the latest answers only changed what is chosen, in the ask that is showing."""
    same = takewhile(lambda ask: ask.id == dialogue.ask.id, reversed(dialogue.asks))
    return len(list(same)) - 1


def go_back(table: LiveTable, viewer: str, dialogue: Dialogue) -> None:
    """To the ask before this one, whatever has been picked in it."""
    for _ in range(_picks(dialogue) + 1):
        table.back(viewer, dialogue.slot)


def group(dialogue: Dialogue, *, headed: bool) -> Json:
    """One that is not `headed` leaves its words and pictures to the stage."""
    ask, root, depth = dialogue.ask, dialogue.root, len(dialogue.answers) - _picks(dialogue)
    controls = list(_controls(ask, in_a_menu=root.where == "menu" and bool(depth)))
    if depth:
        controls.append(_button(BACK, page("shell-back"), 1))
    return {
        "name": root.name,
        "place": _PLACES.get(root.where, root.where),
        "moment": moment(dialogue),
        "sheet": f"{hash((root.id, ask.id, depth)):x}",
        "begun": bool(dialogue.answers),
        "opener": written(root.prompt),
        "title": written(_title(dialogue, depth)) if headed else "",
        "lines": [*map(written, filter(None, _lines(ask)))] if headed else [],
        "cards": list(map(drawn, ask.pictures)) if headed else [],
        "code": ask.code,
        "controls": controls,
    }


def _title(dialogue: Dialogue, depth: int) -> Value:
    """An ask with no prompt goes by the option that led to it."""
    if dialogue.ask.prompt or not depth:
        return dialogue.ask.prompt
    led_here = dialogue.answers[depth - 1].option
    options = (each for each in dialogue.asks[depth - 1].options if each.id == led_here)
    return next((each.label for each in options if each.id != "next"), "")


def _lines(ask: Ask) -> Iterator[Value]:
    yield from (ask.big, *ask.lines)
    yield from (page("row", label=row.label, value=row.value or row.badge) for row in ask.rows)


def _controls(ask: Ask, *, in_a_menu: bool) -> Iterator[Json]:
    """Numbers come first, since they qualify the tap that follows. A sheet has its own Close."""
    listed = [option for option in ask.options if option.label not in ("", page("tour-skip"))]
    numbers = [option for option in listed if isinstance(option.label, int)]
    yield from (_option(option, 5) for option in numbers)
    yield from _input(ask)
    alone = len(listed) == 1 and not ask.input and ask.where in (TURN, "main") and not in_a_menu
    ready = ask.input is None or (isinstance(ask.input, Players) and bool(ask.input.chosen))
    plain = [each for each in listed if not (each.card or each in numbers or Key.GO in each.keys)]
    wordy = any(each.about for each in plain) or isinstance(ask.input, Words) or ask.where == "more"
    for option in (option for option in listed if option not in numbers):
        if option.card:  # a suit's thirteen ranks need five to a row
            yield _option(option, 5 if option.card.look == "paper" else 3)
        else:
            in_twos = (
                option in plain and plain[1:] and (isinstance(option.label, Player) or not wordy)
            )
            strong = (alone or (ready and Key.GO in option.keys)) and not option.hold
            yield _option(option, 2 if in_twos else 1) | {"strong": strong}


def _input(ask: Ask) -> Iterator[Json]:
    match ask.input:
        case Players(among, _, notes, chosen):
            across = 1 if len(among) == 1 else 3 if len(among) > _MOST_IN_TWOS else 2
            for player in among:
                yield _button(f"{_PLAYER}{player.id}", player, across) | {
                    "player": player,
                    "note": written(notes.get(player.id, "")),
                    "chosen": player.id in chosen or None,
                }
        case Number(allowed) if len(allowed) <= _MOST_NUMBERS:
            yield from (_button(f"{_NUMBER}{n}", n, 5) for n in allowed)
        case Number(allowed):
            label = ask.label or page("number", least=allowed[0], most=allowed[-1])
            yield _field(label, len(str(allowed[-1]))) | {"digits": True}
        case Words(longest=longest):
            yield _field(ask.label or page("type-it"), longest)


def _button(name: str, label: Value, across: int) -> Json:
    """So many like it fit `across` the page."""
    return {"kind": "button", "name": name, "label": written(label), "across": across}


def _option(option: Option, across: int) -> Json:
    return _button(f"{_OPTION}{option.id}", option.label, across) | {
        "note": written(option.value),
        "about": written(option.about),
        "card": drawn(option.card) if option.card else None,
        "chosen": option.chosen,
        "confirm": page("tap-again") if option.hold else "",
        "again": option.again,
    }


def _field(label: object, longest: int) -> Json:
    return {
        "kind": "field",
        "name": FIELD,
        "label": label,
        "send": page("save"),
        "longest": longest,
    }


def answer(ask: Ask, control: str, value: object) -> Answer:
    """Raises `Refusal` if no page of ours would have sent it."""
    if control.startswith(_OPTION):
        # An id may be somebody's own words, of which a page is sent only what is printable.
        ids = (o.id for o in ask.options if control == printable(f"{_OPTION}{o.id}"))
        return Answer(next(ids, None))
    match ask.input:
        case Players(among):
            who = (player.id for player in among if control == f"{_PLAYER}{player.id}")
            return Answer(value=next(who, None))
        case Number(allowed) if control.startswith(_NUMBER):
            return Answer(value=next((n for n in allowed if control == f"{_NUMBER}{n}"), None))
        case Number(allowed) if control == FIELD and isinstance(value, str):
            if (number := whole_number(value.strip(), allowed[0], allowed[-1])) is None:
                raise Refusal("out-of-range", least=allowed[0], most=allowed[-1])
            return Answer(value=number)
        case Words() if control == FIELD and isinstance(value, str):
            return Answer(value=value)
    raise Refusal("not-understood")
