"""Asshole in the written account, where an event's kind is not enough to choose its line."""

from collections.abc import Iterator

from companion.base.text import keyword
from companion.base.words import Text, tell, term
from companion.engine.action import Event
from companion.engine.table import Table
from companion.games.asshole.rules.cards import set_of
from companion.games.asshole.rules.state import Asshole, titles


def title_of(title: str) -> Text:
    """A title in the phrase pack's wording."""
    return term(f"title-{keyword(title)}")


def cards_of(event: Event) -> Text:
    """The cards that were played, or that cleared the trick."""
    size, *wild = event.amounts
    return set_of(size, event.note, *wild)


def describe(event: Event, table: Table) -> Text | None:
    if event.kind in ("ranked", "ranks-set"):
        return tell(event.kind, ladder=_ladder(event.who, table))
    if event.by is None:
        return None
    by = table.player(event.by)
    if event.kind == "played":
        return tell("played", by=by, cards=cards_of(event))
    if event.kind == "cleared":
        return tell("cleared", cards=cards_of(event))
    if event.kind == "opened" and not event.who:
        return tell("opened-to-anyone", by=by)
    if event.kind == "trick-won" and event.who == (event.by,):
        return tell("trick-won-and-led", by=by)
    if event.kind == "veto":
        return tell(f"veto-{event.note}", by=by, title=title_of("Asshole"))
    return None


def standing(state: Asshole, table: Table) -> Iterator[Text]:
    if state.game:
        holders = tuple(player for player in table.players if player.id in state.game.hands)
        yield tell("game-unfinished", names=holders)
        if state.game.turn is not None:
            yield tell("to-play", name=table.player(state.game.turn))
        elif state.game.refereed:
            yield tell("anyone-to-lead")
    if state.ranks:
        yield tell("ladder", ladder=_ladder(state.ranks, table))


def _ladder(ranks: tuple[int, ...], table: Table) -> tuple[Text, ...]:
    rungs = zip(table.each(ranks), titles(len(ranks)), strict=True)
    return tuple(tell("rung", name=player, title=title_of(title)) for player, title in rungs)
