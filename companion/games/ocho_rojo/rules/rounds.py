"""O1, O12, O15 and O16: a round begins, players come, go and step away, and it ends."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from companion.core.action import NotBeforeTheNextDeal, Refusal
from companion.core.rules import Step
from companion.core.seats import after, deal
from companion.games.ocho_rojo.rules.state import OchoRojo, Round, Turn

_V = TypeVar("_V")


def start(game: OchoRojo, step: Step) -> OchoRojo:
    round = _dealt(Round(step.house, {}, step.seats.dealer), step)
    return replace(game, round=round, rounds=game.rounds + 1)


def _dealt(round: Round, step: Step) -> Round:
    seats = step.seats.ids
    dealer = round.dealer if round.dealer in seats else step.seats.dealer
    dealt = deal(round.number("deck-size"), after(seats, dealer))
    round = replace(round, piles={who: dealt[who] for who in seats}, dealer=dealer)
    step.happen("dealt", amounts=[round.last_turn], by=dealer)
    return round


def joined(game: OchoRojo, step: Step, who: int) -> OchoRojo:
    """T2: between rounds, or before the first flip, when the cards are dealt again."""
    round = game.latest
    if round.over:  # with no cards, but at the table, where a penalty can still reach them
        return game.with_round(replace(round, piles={**round.piles, who: 0}))
    if round.turns:
        raise NotBeforeTheNextDeal("join-between-rounds")
    return game.with_round(_dealt(round, step))


def reseated(game: OchoRojo, step: Step) -> OchoRojo:
    """T1: each pile stays with its player."""
    round = game.latest
    return game.with_round(replace(round, piles={who: round.piles[who] for who in step.seats.ids}))


def away(game: OchoRojo, step: Step, name: str) -> OchoRojo:
    """O16. They keep their seat and tokens, and need not finish a drink for somebody's Red 8."""
    round, player = game.playing, step.seats.seated(name)
    if player.id in round.away:
        raise Refusal("already-away", name=player)
    if len(round.piles) - len(round.away) <= 2:
        raise Refusal("two-must-stay")
    step.happen("away", [player.id])
    turn = round.turn
    if turn.to_finish and turn.lone_red_eight is None:
        turn = replace(turn, finishers=tuple(who for who in turn.finishers if who != player.id))
    return game.with_round(replace(round, away=round.away | {player.id}, turn=turn))


def back(game: OchoRojo, step: Step, name: str) -> OchoRojo:
    round, player = game.latest, step.seats.seated(name)
    if player.id not in round.away:
        raise Refusal("not-away", name=player)
    step.happen("back", [player.id])
    return game.with_round(replace(round, away=round.away - {player.id}))


def end(game: OchoRojo, step: Step) -> OchoRojo:
    """O12: every token still held costs its holder, in one count, unless they are away."""
    round = game.playing
    caught = [who for who in round.piles if who in round.tokens and who not in round.away]
    step.happen("round-over", caught, [round.turns])
    owed = {who: round.tokens[who] * round.number("leftover-token-seconds") for who in caught}
    return game.with_round(replace(round, over=True, tokens={})).counted(step, owed, "leftover")


def left(game: OchoRojo, step: Step, who: int) -> OchoRojo:
    """O15: their pile is set aside, their tokens go back, and what they owed is dropped."""
    round = game.latest
    round = replace(
        round,
        piles=_without(round.piles, who),
        tokens=_without(round.tokens, who),
        turn=_turn_without(round.turn, who),
        away=round.away - {who},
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
    who = step.seats.seated(name).id
    if seconds == "off":
        return replace(game, limits=_without(game.limits, who))
    return replace(game, limits={**game.limits, who: int(seconds)})


def _without(mapping: Mapping[int, _V], who: int) -> dict[int, _V]:
    return {other: value for other, value in mapping.items() if other != who}
