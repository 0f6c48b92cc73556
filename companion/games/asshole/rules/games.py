"""A1, A8, A13, A14 and A22: a game opens, players go out, come or leave, and it ends."""

from collections.abc import Mapping
from dataclasses import replace

from companion.base.words import term
from companion.engine.action import NotBeforeTheNextDeal, Refusal
from companion.engine.rules import Step
from companion.games.asshole.rules import tricks
from companion.games.asshole.rules.state import CUSTOMS, PLAYERS, Asshole, Game, Opening


def start(state: Asshole, step: Step, *, refereed: bool) -> Asshole:
    return state.with_game(_deal(state, step, step.house, step.table.dealer, refereed=refereed))


def _deal(
    state: Asshole,
    step: Step,
    house: Mapping[str, str],
    dealer: int,
    *,
    refereed: bool,
    vetoed: frozenset[str] = frozenset(),
) -> Game:
    customs = frozenset(name for name in CUSTOMS if state.ranks and house[name] == "on") - vetoed
    opening = Opening(step.table.ids, state.ranks, dealer, customs)
    leader = opening.play_order[0]
    step.happen("opened", [leader], by=opening.dealer)
    return Game(opening, house, opening.hands, leader if refereed else None, vetoed=vetoed)


def deal_again(state: Asshole, step: Step) -> Asshole:
    """T1, T2 and A22: a game that has not begun starts from the table as it now is."""
    game = state.game
    if game is None or game.under_way:
        return state
    dealer, refereed = game.opening.usual_dealer, game.turn is not None
    dealer = dealer if dealer in step.table.ids else step.table.dealer
    again = _deal(state, step, game.house, dealer, refereed=refereed, vetoed=game.vetoed)
    return state.with_game(again)


def set_ranks(state: Asshole, step: Step, *names: str) -> Asshole:
    """A22."""
    ranks = step.table.everyone_once(names)
    _check_size("ladder-size", len(ranks))
    step.happen("ranks-set", ranks)
    return deal_again(state.with_ranks(ranks), step)


def _check_size(refusal: str, size: int) -> None:
    if size not in PLAYERS:
        raise Refusal(refusal, game=term("asshole"), least=PLAYERS[0], most=PLAYERS[-1])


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
    vetoed = game.vetoed | {custom}
    return state.with_game(replace(game, opening=opening, hands=hands, turn=turn, vetoed=vetoed))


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
    """A14: in the lowest rank, between games or before the first card."""
    if state.game and state.game.under_way:
        raise NotBeforeTheNextDeal("join-between-games")
    if state.game:
        _check_size("wrong-size", len(step.table.players))
    return deal_again(_reranked(state, step, (*state.ranks, who)) if state.ranks else state, step)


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
