"""O2 to O11: a turn, from the flip to the last drink finished."""

from collections import Counter
from dataclasses import replace

from companion.core.action import Refusal
from companion.core.rules import Step
from companion.core.words import Player, term
from companion.games.ocho_rojo.rules.cards import (
    DRAW_FOUR,
    LIVE,
    PRIMES,
    RED_EIGHT,
    WILD,
    in_the_deck,
)
from companion.games.ocho_rojo.rules.state import OchoRojo, Round, Turn


def flip(game: OchoRojo, step: Step, *cards: str) -> OchoRojo:
    round = game.playing
    seats = step.seats.ids
    if len(cards) != len(seats):
        raise Refusal("a-card-each", players=len(seats), cards=len(cards))
    step.happen("flip", seats, [round.turns + 1], note=" ".join(cards))
    turn = Turn(dict(zip(seats, cards, strict=True)), open=True)
    if back := [who for who in seats if who in round.away and turn.cards[who] in LIVE]:  # O16
        step.happen("back", back)
        round = replace(round, away=round.away.difference(back))
    turn = _red_eights(_seconds(turn, round), round, step)
    round = replace(round, turns=round.turns + 1, turn=turn, seen=_tally(round, cards, step))
    for who in turn.showing(WILD):
        round = _take_token(round, step, who)
    return game.with_round(round)


def _seconds(turn: Turn, round: Round) -> Turn:
    x, drawers = turn.total, turn.showing(DRAW_FOUR)
    if x == 0:
        return turn
    if not drawers:  # O2: everyone with a prime drinks the sum.
        primes = tuple(who for who, card in turn.cards.items() if card in PRIMES)
        return replace(turn, owed=dict.fromkeys(primes, x), movable=primes)
    if len(drawers) == 1:  # O6: the drawer hands out twice the sum.
        return replace(turn, splitter=drawers[0], unshared=2 * x)
    # O7: the drawers drink twice the sum, each or between them.
    share = 2 * x if round.house["several-wdf"] == "each" else -(-2 * x // len(drawers))
    return replace(turn, owed=dict.fromkeys(drawers, share))


def _red_eights(turn: Turn, round: Round, step: Step) -> Turn:
    drawers = turn.showing(RED_EIGHT)
    if not drawers:
        return turn
    # O10 and O9: together, or twice running, it is everyone else's drink.
    if len(drawers) > 1 or drawers[0] in round.turn.showing(RED_EIGHT):
        step.happen("red-eight", drawers, note="together" if len(drawers) > 1 else "again")
        spared = round.away.union(drawers)
        return replace(turn, finishers=tuple([who for who in turn.cards if who not in spared]))
    step.happen("red-eight", drawers)
    return replace(turn, finishers=drawers, lone_red_eight=drawers[0])  # O8


def _tally(round: Round, cards: tuple[str, ...], step: Step) -> dict[str, int]:
    seen, deck_size = dict(round.seen), round.number("deck-size")
    for card in dict.fromkeys(cards):
        if most := in_the_deck(card, deck_size):
            seen[card] = seen.get(card, 0) + cards.count(card)
            if seen[card] > most:
                step.warn("too-many-cards", card=term(f"uno-{card}"), most=most)
    return seen


def _take_token(round: Round, step: Step, who: int) -> Round:
    """O5: none if all six are held."""
    if not round.in_the_centre:
        step.happen("no-token-left", [who])
        return round
    step.happen("token-taken", [who])
    return replace(round, tokens={**round.tokens, who: round.tokens.get(who, 0) + 1})


def token(game: OchoRojo, step: Step, giver_name: str, victim_name: str) -> OchoRojo:
    """O11: move the seconds for one's own prime to another player."""
    round = game.playing
    giver, victim = step.seats.seated(giver_name), step.seats.seated(victim_name)
    turn = _open_turn(round)
    if giver.id not in round.tokens:
        raise Refusal("no-token", name=giver)
    if turn.has_draw_four:
        raise Refusal("token-under-draw-four")
    if giver.id not in turn.movable:
        spent = turn.cards[giver.id] in PRIMES
        raise Refusal("one-token-a-turn" if spent else "nothing-to-move", name=giver)
    _check_victim(round, giver.id, victim)
    step.happen("token-spent", [victim.id], [turn.total], by=giver.id)
    turn = turn.owing(giver.id, -turn.total).owing(victim.id, turn.total)
    turn = replace(turn, movable=tuple(who for who in turn.movable if who != giver.id))
    tokens = Counter(round.tokens) - Counter([giver.id])
    return game.with_round(replace(round, turn=turn, tokens=tokens))


def give(game: OchoRojo, step: Step, victim_name: str, share: str) -> OchoRojo:
    """O6: one share of a Wild Draw Four."""
    victim, seconds = step.seats.seated(victim_name), int(share)
    turn = _open_turn(game.playing)
    if turn.splitter is None:
        raise Refusal("nothing-to-give")
    _check_victim(game.playing, turn.splitter, victim)
    if seconds > turn.unshared:
        raise Refusal("share-too-large", left=turn.unshared)
    step.happen("share-given", [victim.id], [seconds], by=turn.splitter)
    return game.with_turn(replace(turn.owing(victim.id, seconds), unshared=turn.unshared - seconds))


def _check_victim(round: Round, giver: int, victim: Player) -> None:
    if victim.id == giver:
        raise Refusal("not-yourself")
    if victim.id in round.away:
        raise Refusal("is-away", name=victim)


def count(game: OchoRojo, step: Step) -> OchoRojo:
    _open_turn(game.playing)
    return close(game, step)


def close(game: OchoRojo, step: Step) -> OchoRojo:
    """Run the turn's count, if the turn is open. Seconds not handed out are dropped."""
    turn = game.latest.turn
    if not turn.open:
        return game
    closed = replace(turn, open=False, owed={}, movable=(), splitter=None, unshared=0)
    return game.with_turn(closed).counted(step, turn.owed, "turn")


def shot(game: OchoRojo, step: Step, name: str) -> OchoRojo:
    """O8: a shot in place of the drink."""
    round, player = game.playing, step.seats.seated(name)
    if round.house["shot-option"] == "off":
        raise Refusal("shots-off")
    if player.id != round.turn.lone_red_eight:
        raise Refusal("no-shot-due", name=player)
    if round.turn.shot:
        raise Refusal("one-shot", name=player)
    step.happen("shot", [player.id])
    return finish(game.with_turn(replace(round.turn, shot=True)), step)


def finished(game: OchoRojo, step: Step) -> OchoRojo:
    if not game.playing.turn.showing(RED_EIGHT):
        raise Refusal("nothing-to-finish")
    return finish(game, step)


def finish(game: OchoRojo, step: Step) -> OchoRojo:
    """The drinks are finished, if any were due, and a lone Red 8 earns its token."""
    round, turn = game.latest, game.latest.turn
    if not turn.to_finish:
        return game
    step.happen("finished", turn.finishers, note="shot" if turn.shot else "")
    if turn.lone_red_eight is not None:
        round = _take_token(round, step, turn.lone_red_eight)
    return game.with_round(replace(round, turn=replace(turn, finished=True)))


def _open_turn(round: Round) -> Turn:
    if not round.turn.open:
        raise Refusal("no-open-turn")
    return round.turn
