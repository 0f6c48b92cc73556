"""A1, A8, A13 and A14: a game opens, players go out or leave, and it ends."""

from dataclasses import replace

from companion.engine.action import Refusal
from companion.engine.rules import Step
from companion.games.asshole.rules import tricks
from companion.games.asshole.rules.state import CUSTOMS, PLAYERS, Asshole, Game, Opening


def start(state: Asshole, step: Step, *, refereed: bool) -> Asshole:
    customs = frozenset(name for name in CUSTOMS if state.ranks and step.house[name] == "on")
    opening = Opening(step.table.ids, state.ranks, step.table.dealer, customs)
    leader = opening.play_order[0]
    step.happen("opened", [leader], by=opening.dealer)
    skip_wins = step.house["skip-wins-trick"] == "on"
    return state.with_game(Game(opening, skip_wins, opening.hands, leader if refereed else None))


def veto(state: Asshole, step: Step, custom: str) -> Asshole:
    game = state.playing
    if not state.ranks:
        raise Refusal("no-president")
    if game.under_way:
        raise Refusal("veto-too-late")
    step.happen("veto", by=state.ranks[0], note=custom)
    opening = replace(game.opening, customs=game.opening.customs - {custom})
    hands = {who: size for who, size in opening.hands.items() if who in game.hands}
    leader = next(who for who in opening.play_order if who in hands)
    turn = None if game.turn is None else leader
    return state.with_game(replace(game, opening=opening, hands=hands, turn=turn))


def play(state: Asshole, step: Step, name: str, *cards: str) -> Asshole:
    game = tricks.play(state.playing, step, step.table.seated(name), cards)
    return _end_if_decided(state, step, game)


def pass_(state: Asshole, step: Step, name: str) -> Asshole:
    return state.with_game(tricks.pass_(state.playing, step, step.table.seated(name)))


def out(state: Asshole, step: Step, name: str) -> Asshole:
    """A8. The box has lost track of the cards if it has to be told, so the refereeing ends."""
    game, player = state.playing, step.table.seated(name)
    if player.id not in game.hands:
        raise Refusal("already-out", name=player)
    game = tricks.go_out(replace(game, turn=None, trick=None, under_way=True), step, player.id)
    return _end_if_decided(state, step, game)


def ranks_only(state: Asshole, step: Step) -> Asshole:
    if state.playing.turn is None:
        raise Refusal("not-refereed")
    step.happen("ranks-only")
    return state.with_game(replace(state.playing, turn=None, trick=None))


def joined(state: Asshole, step: Step, who: int) -> Asshole:
    """A14: between games, in the lowest rank."""
    if state.game:
        raise Refusal("join-between-games")
    return _reranked(state, step, (*state.ranks, who)) if state.ranks else state


def left(state: Asshole, step: Step, who: int) -> Asshole:
    """A14: the ranks close up, and a game goes on as if they had gone out with no place."""
    state = _reranked(state, step, tuple(other for other in state.ranks if other != who))
    game = state.game
    if game is None:
        return state
    if len(step.table.players) < PLAYERS[0]:
        step.happen("abandoned")
        return state.with_game(None)
    game = replace(
        game,
        hands={other: size for other, size in game.hands.items() if other != who},
        places=tuple(other for other in game.places if other != who),
    )
    if game.turn == who and len(game.hands) > 1:
        game = tricks.move_on(game, step, who)
    return _end_if_decided(state, step, game)


def _reranked(state: Asshole, step: Step, ranks: tuple[int, ...]) -> Asshole:
    changed = state.with_ranks(ranks)
    if state.ranks and not changed.ranks:
        step.happen("ranks-lapsed")
    return changed


def _end_if_decided(state: Asshole, step: Step, game: Game) -> Asshole:
    """A8: the game ends when one player is left, and only then do the ranks change (A10)."""
    if len(game.hands) > 1:
        return state.with_game(game)
    ranks = (*game.places, *game.hands)
    step.happen("ranked", ranks)
    step.happen("president", ranks[:1])
    return state.with_game(None).with_ranks(ranks)
