"""Asshole in the written account, where an event's kind is not enough to choose its line."""

from collections.abc import Iterator

from companion.core.action import Event
from companion.core.seats import Seats
from companion.core.text import keyword
from companion.core.words import Player, Text, tell, term
from companion.games.asshole.rules.cards import set_of
from companion.games.asshole.rules.state import Asshole, titles


def title_of(title: str, holder: Player | None = None) -> Text:
    """A title in the phrase pack's wording, and in the form that its holder has chosen."""
    return term(f"title-{keyword(title)}", **({"name": holder} if holder else {}))


def cards_of(event: Event) -> Text:
    """The cards that were played, or that cleared the trick."""
    size, *wild = event.amounts
    return set_of(size, event.note, *wild)


def describe(event: Event, seats: Seats) -> Text | None:
    if event.kind in ("ranked", "ranks-set"):
        return tell(event.kind, ladder=_ladder(event.who, seats))
    if event.by is None:
        return None
    by = seats.player(event.by)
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


def standing(state: Asshole, seats: Seats) -> Iterator[Text]:
    if state.game:
        holders = tuple(player for player in seats.players if player.id in state.game.hands)
        yield tell("game-unfinished", names=holders)
        if state.game.turn is not None:
            yield tell("to-play", name=seats.player(state.game.turn))
        elif state.game.refereed:
            yield tell("anyone-to-lead")
    if state.ranks:
        yield tell("ladder", ladder=_ladder(state.ranks, seats))


def _ladder(ranks: tuple[int, ...], seats: Seats) -> tuple[Text, ...]:
    rungs = zip(seats.each(ranks), titles(len(ranks)), strict=True)
    return tuple(
        tell("rung", name=player, title=title_of(title, player)) for player, title in rungs
    )
