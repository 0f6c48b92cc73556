"""O13 and O14: penalties, and being excused from them."""

from dataclasses import replace

from companion.core.action import Refusal
from companion.core.rules import Step
from companion.core.text import fold
from companion.core.words import Player
from companion.games.ocho_rojo.rules.state import OchoRojo, Round, Turn

LAZY = "lazy"
LITTLE_BITCH = "little-bitch"
NTCB = "ntcb"
DELAY = "delay"
DISORDERLY = "disorderly"
KINDS = (LAZY, LITTLE_BITCH, NTCB, DELAY, DISORDERLY)
CLOSE_THE_TURN = (LAZY, DELAY)
REST_OF_THE_NAME = {LAZY: ("bitch",), DELAY: ("of", "game"), DISORDERLY: ("conduct",)}

COUNT_ALONG_BY = 3


def penalty(game: OchoRojo, step: Step, kind: str, *names: str) -> OchoRojo:
    round, turn = game.latest, game.latest.turn
    called = {step.seats.seated(name) for name in _only_names(kind, names, step)}
    players = [player for player in step.seats.players if player in called]
    if kind == DISORDERLY:
        step.happen(kind, [player.id for player in players])
        step.leavers += [player.id for player in players]
        return game
    if excused := [player.id for player in players if player.id in round.excused]:
        step.happen("let-off", excused)
    costs = {p.id: _cost(kind, p, round) for p in players if p.id not in round.excused}
    if costs:
        step.happen(kind, costs)
    if not turn.open:
        return game.counted(step, costs, kind)
    # Before the turn's count the extra goes into that count, so that nobody drinks the time twice.
    for who, seconds in costs.items():
        turn = turn.owing(who, seconds)
    return game.with_turn(turn)


def _only_names(kind: str, words: tuple[str, ...], step: Step) -> tuple[str, ...]:
    """People type `penalty delay of game Ana`. A player's name always comes first."""
    rest = REST_OF_THE_NAME.get(kind, ())
    spelt_out = tuple(map(fold, words[: len(rest)])) == rest and len(words) > len(rest)
    return words[len(rest) :] if spelt_out and not step.seats.called(words[0]) else words


def _cost(kind: str, player: Player, round: Round) -> int:
    turn = round.turn
    if kind == DELAY:
        return round.number("delay-seconds")
    if kind == LAZY:
        _check_lazy(player, turn)
        return round.number("lazy-seconds")
    if not (turn.owed.get(player.id) or player.id in turn.drank or player.id in turn.finishers):
        raise Refusal("owed-nothing", name=player)
    return turn.drank.get(player.id, 0) + round.number("extra-seconds")


def _check_lazy(player: Player, turn: Turn) -> None:
    if not turn.latest_count:
        raise Refusal("no-count-yet")
    if max(turn.latest_count.values()) < COUNT_ALONG_BY:
        raise Refusal("count-too-short")
    if player.id in turn.latest_count:
        raise Refusal("was-drinking", name=player)
    if player.id in turn.finishers:
        raise Refusal("was-finishing", name=player)


def tcb(game: OchoRojo, step: Step, name: str) -> OchoRojo:
    turn, who = game.latest.turn, step.seats.seated(name).id
    step.happen("excused", [who])
    return game.with_turn(replace(turn, excused=turn.excused | {who}))
