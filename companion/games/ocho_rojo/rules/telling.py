"""Ocho Rojo in the written account, where an event's kind is not enough to choose its line."""

from collections.abc import Iterator

from companion.core.action import Event
from companion.core.seats import Seats
from companion.core.words import Text, tell, term
from companion.games.ocho_rojo.rules.cards import DRAW_FOUR, LIVE
from companion.games.ocho_rojo.rules.state import OchoRojo, Turn


def describe(event: Event, seats: Seats) -> Text | None:
    if event.kind == "flip":
        cards = dict(zip(event.who, event.note.split(), strict=True))
        return _flip(event.amounts[0], Turn(cards), seats)
    if event.kind in ("red-eight", "finished") and event.note:
        return tell(f"{event.kind}-{event.note}", names=seats.each(event.who))
    if event.kind == "round-over" and event.who:
        return tell("round-over-with-tokens", n=event.amounts[0], names=seats.each(event.who))
    return None


def _flip(n: int, turn: Turn, seats: Seats) -> Text:
    shown = tuple(
        tell("flipped", name=seats.player(who), card=term(f"uno-{card}"))
        for who, card in turn.cards.items()
        if card in LIVE
    )
    if not shown:
        return tell("flip-dead", n=n)
    if turn.has_draw_four and turn.total:
        drawers = seats.each(turn.showing(DRAW_FOUR))
        return tell("flip-doubled", n=n, cards=shown, names=drawers, seconds=2 * turn.total)
    return tell("flip", n=n, cards=shown)


def standing(state: OchoRojo, seats: Seats) -> Iterator[Text]:
    if state.round and not state.round.over:
        yield tell("round-unfinished", n=state.round.turns, last=state.round.last_turn)
        for who, held in state.round.tokens.items():
            yield tell("holds-tokens", name=seats.player(who), n=held)
