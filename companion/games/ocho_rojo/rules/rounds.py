"""O1, O12 and O15: a round begins, loses players and ends."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from companion.engine.rules import Step
from companion.engine.table import after, deal
from companion.games.ocho_rojo.rules.state import OchoRojo, Round, Turn

_V = TypeVar("_V")


def start(game: OchoRojo, step: Step) -> OchoRojo:
    seats = step.table.ids
    dealt = deal(int(step.house["deck-size"]), after(seats, step.table.dealer))
    round = Round(step.house, {who: dealt[who] for who in seats})
    step.happen("dealt", amounts=[round.last_turn], by=step.table.dealer)
    return replace(game, round=round, rounds=game.rounds + 1)


def end(game: OchoRojo, step: Step) -> OchoRojo:
    """O12: every token still held costs its holder, in one count."""
    round = game.playing
    step.happen("round-over", [who for who in round.piles if who in round.tokens], [round.turns])
    price = round.number("leftover-token-seconds")
    owed = {who: held * price for who, held in round.tokens.items()}
    return game.with_round(replace(round, over=True, tokens={})).counted(step, owed, "leftover")


def left(game: OchoRojo, step: Step, who: int) -> OchoRojo:
    """O15: their pile is set aside, their tokens go back, and what they owed is dropped."""
    round = game.latest
    round = replace(
        round,
        piles=_without(round.piles, who),
        tokens=_without(round.tokens, who),
        turn=_turn_without(round.turn, who),
    )
    if not round.over and len(round.piles) < 2:
        step.happen("abandoned")
        round = replace(round, over=True, tokens={}, turn=Turn())
    return game.with_round(round)


def _turn_without(turn: Turn, who: int) -> Turn:
    if turn.splitter == who:
        turn = replace(turn, splitter=None, unshared=0)
    return replace(
        turn,
        owed=_without(turn.owed, who),
        drank=_without(turn.drank, who),
        excused=turn.excused - {who},
        movable=tuple(other for other in turn.movable if other != who),
        finishers=tuple(other for other in turn.finishers if other != who),
        lone_red_eight=None if turn.lone_red_eight == who else turn.lone_red_eight,
    )


def limit(game: OchoRojo, step: Step, name: str, seconds: str) -> OchoRojo:
    """One player's own maximum, from the next count on."""
    who = step.table.seated(name).id
    if seconds == "off":
        return replace(game, limits=game.limits.discard(who))
    return replace(game, limits=game.limits.insert(who, int(seconds)))


def _without(mapping: Mapping[int, _V], who: int) -> dict[int, _V]:
    return {other: value for other, value in mapping.items() if other != who}
