"""The night told for people: a line for each thing that happened, and how things stand."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.core.action import COUNT, Event
from companion.core.history import History
from companion.core.night import Night
from companion.core.words import Player, Text, Value, tell, term

WARNING = "warning"
STANDING = "standing"


@dataclass(frozen=True, slots=True)
class Told:
    line: int | None
    """None for what comes after the record's last line."""
    kind: str
    """An event's kind, or `WARNING`, or `STANDING` for the heading of the closing lines."""
    text: Text


def account(history: History) -> Iterator[Told]:
    for entry in history:
        for event in entry.events:
            yield Told(entry.line, event.kind, describe(event, entry.night))
        for warning in entry.warnings:
            yield Told(entry.line, WARNING, tell(WARNING, why=warning))
    end = history.night.close()
    night = end.night
    for event in end.events:
        yield Told(None, event.kind, describe(event, night))
    closing = [
        t for game in night.book.games for t in game.standing(night.state(game), night.seats)
    ]
    if closing:
        yield Told(None, STANDING, tell(STANDING))
        yield from (Told(None, "", text) for text in closing)


def describe(event: Event, night: Night) -> Text:
    for game in night.book.games:
        if text := game.describe(event, night.seats):
            return text
    players = night.seats.each(event.who)
    if event.kind == COUNT:
        return tell(COUNT, shares=_shares(players, event.amounts))
    values: dict[str, Value] = {
        "names": players,
        "note": event.note,
        "what": term(event.note),
        "n": event.amounts[0] if event.amounts else 0,
    }
    if event.by is not None:
        values["by"] = night.seats.player(event.by)
    return tell(event.kind, **values)


def _shares(players: tuple[Player, ...], seconds: tuple[int, ...]) -> tuple[Text, ...]:
    """Those who drink for as long as each other are named together."""
    together: dict[int, tuple[Player, ...]] = {}
    for player, n in zip(players, seconds, strict=True):
        together[n] = (*together.get(n, ()), player)
    return tuple(tell("share", names=names, n=n) for n, names in together.items())
