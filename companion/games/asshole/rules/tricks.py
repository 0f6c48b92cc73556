"""A2 to A8: refereed play."""

from collections import Counter
from dataclasses import replace

from companion.base.words import Player, Text, term
from companion.engine.action import Refusal
from companion.engine.rules import Step
from companion.engine.table import after
from companion.games.asshole.rules.cards import OF_A_RANK, RANKS, TWO
from companion.games.asshole.rules.state import Game, Trick


def set_of(size: int, rank: str) -> Text:
    """Cards in a player's words: "a pair of 7s"."""
    card, cards = term(f"rank-{rank}"), term(f"ranks-{rank}")
    return term(f"set-{size}" if size <= 2 else "set-many", card=card, cards=cards, n=size)


def play(game: Game, step: Step, player: Player, cards: tuple[str, ...]) -> Game:
    _check_turn(game, step, player)
    _check_cards(game, player, cards)
    who, rank, size = player.id, cards[0], len(cards)
    step.happen("played", amounts=[size], by=who, note=rank)
    seen = Counter(game.seen) + Counter(cards)
    if seen[rank] > OF_A_RANK:
        step.warn("too-many-of-a-rank", cards=term(f"ranks-{rank}"))
    beaten = game.trick
    game = replace(
        game,
        hands={**game.hands, who: game.hands[who] - size},
        trick=Trick(who, rank, size, beaten.passed if beaten else frozenset()),
        seen=seen,
        under_way=True,
    )
    if not game.hands[who]:
        game = go_out(game, step, who)
    if len(game.hands) < 2:
        return game
    if rank == TWO:  # A6: one 2 ends the trick at once.
        return _win(game, step, who)
    return move_on(game, step, who, skip=beaten is not None and beaten.rank == rank)


def pass_(game: Game, step: Step, player: Player) -> Game:
    """A5: they sit out the rest of the trick."""
    _check_turn(game, step, player)
    if game.trick is None:
        raise Refusal("leader-must-play", name=player)
    step.happen("passed", [player.id])
    trick = replace(game.trick, passed=game.trick.passed | {player.id})
    return move_on(replace(game, trick=trick), step, player.id)


def go_out(game: Game, step: Step, who: int) -> Game:
    """A8: they take the best place left."""
    step.happen("out", [who], [len(game.places) + 1])
    hands = {other: size for other, size in game.hands.items() if other != who}
    return replace(game, hands=hands, places=(*game.places, who))


def move_on(game: Game, step: Step, who: int, *, skip: bool = False) -> Game:
    """A4 and A7: pass the turn on from this player's place."""
    trick = game.trick
    if trick is None:
        return replace(game, turn=game.next_with_cards(who))
    # Twice round, because with everyone else out of it, a skipped player is next again.
    order = after(game.opening.play_order, who) * 2
    if game.is_on("skip-wins-trick") and trick.player in order:
        order = order[: order.index(trick.player)]
    could_play = [o for o in order if o in game.hands and o not in (trick.player, *trick.passed)]
    if skip and could_play:
        skipped = could_play.pop(0)
        if could_play[:1] != [skipped]:
            step.happen("skipped", [skipped])
    return replace(game, turn=could_play[0]) if could_play else _win(game, step, trick.player)


def _win(game: Game, step: Step, who: int) -> Game:
    leader = who if who in game.hands else game.next_with_cards(who)
    step.happen("trick-won", [leader], by=who)
    return replace(game, trick=None, turn=leader)


def _check_turn(game: Game, step: Step, player: Player) -> None:
    if game.turn is None:
        raise Refusal("not-refereed")
    if player.id != game.turn:
        raise Refusal("out-of-turn", name=step.table.player(game.turn))


def _check_cards(game: Game, player: Player, cards: tuple[str, ...]) -> None:
    rank, size, trick = cards[0], len(cards), game.trick
    if set(cards) != {rank}:
        raise Refusal("one-rank")
    if size > game.hands[player.id]:
        raise Refusal("not-enough-cards", name=player, n=game.hands[player.id])
    if rank == TWO:
        return
    if trick is None:
        if size > OF_A_RANK:
            raise Refusal("lead-too-large")
    elif size != trick.size or RANKS.index(rank) < RANKS.index(trick.rank):
        raise Refusal("needs-better", cards=set_of(trick.size, trick.rank))
