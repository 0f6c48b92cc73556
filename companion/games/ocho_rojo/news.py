"""What a line of Ocho Rojo has done to each player, for their phone."""

from collections.abc import Iterator

from companion.base.words import Text, term
from companion.engine.action import Event
from companion.engine.history import Entry
from companion.engine.table import Table
from companion.games.ocho_rojo.rules import penalties
from companion.phones.news import News
from companion.phones.views import page


def news(entry: Entry) -> Iterator[News]:
    for event in entry.events:
        if text := _text(event, entry.night.table):
            yield from (News(who, text) for who in event.who)
        elif event.kind == "flip":
            for who, card in zip(event.who, entry.action.words, strict=True):
                about_it = (w for w in entry.warnings if w.values["card"] == term(f"uno-{card}"))
                yield from (News(who, warning) for warning in about_it)


def _text(event: Event, seats: Table) -> Text | None:
    if event.kind in ("token-spent", "share-given") and event.by is not None:
        return page(f"news-{event.kind}", name=seats.player(event.by), n=event.amounts[0])
    if event.kind in ("token-taken", "no-token-left", "excused", "let-off"):
        return page(f"news-{event.kind}", what=term("tcb"))
    return page("news-penalty", what=term(event.kind)) if event.kind in penalties.KINDS else None
