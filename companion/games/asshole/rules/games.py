"""A1, A8, A13, A14, A16, A17 and A22: a game opens, players go out, come or leave, and it ends."""

from collections.abc import Mapping
from dataclasses import replace

from companion.core.action import RECREDITED, NeedsHouseRule, NotBeforeTheNextDeal, Refusal
from companion.core.deck import DECK
from companion.core.rules import Step
from companion.core.words import term
from companion.games.asshole.rules import tricks
from companion.games.asshole.rules.state import (
    CUSTOMS,
    PLAYERS,
    PLAYERS_WITH_TWO_DECKS,
    Asshole,
    Game,
    Opening,
    table_sizes,
)


def check_size(mode: str, size: int, house: Mapping[str, str]) -> None:
    """A1 and A17."""
    sizes = table_sizes(house)
    if size > sizes[-1]:
        raise NeedsHouseRule("needs-two-decks", ("decks", "2"), game=term(mode))
    if size < sizes[0]:
        raise Refusal("wrong-size", game=term(mode), least=sizes[0], most=sizes[-1])


def start(state: Asshole, step: Step, *, refereed: bool) -> Asshole:
    return state.with_game(_deal(state, step, step.house, step.seats.dealer, refereed=refereed))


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
    cards = DECK * int(house["decks"]) + int(house["jokers"])
    anyone_leads = house["first-lead"] == "anyone" and not state.ranks
    opening = Opening(step.seats.ids, state.ranks, dealer, customs, cards, anyone_leads)
    leader = None if anyone_leads else opening.play_order[0]
    step.happen("opened", [] if leader is None else [leader], by=opening.dealer)
    return Game(
        opening, house, opening.hands, refereed, leader if refereed else None, vetoed=vetoed
    )


def deal_again(state: Asshole, step: Step) -> Asshole:
    """T1, T2 and A22: a game that has not begun starts from the table as it now is."""
    game = state.game
    if game is None or game.under_way:
        return state
    dealer, refereed = game.opening.usual_dealer, game.refereed
    dealer = dealer if dealer in step.seats.ids else step.seats.dealer
    again = _deal(state, step, game.house, dealer, refereed=refereed, vetoed=game.vetoed)
    return state.with_game(again)


def set_ranks(state: Asshole, step: Step, *names: str) -> Asshole:
    """A22."""
    ranks = step.seats.everyone_once(names)
    sizes = _ladder_sizes(state, step)
    if len(ranks) not in sizes:
        raise Refusal("ladder-size", least=sizes[0], most=sizes[-1])
    step.happen("ranks-set", ranks)
    mended = _mend_result(state, step, ranks).with_ranks(ranks)
    if ranks[:1] != state.ranks[:1]:
        mended = replace(mended, decrees=state.lapsed.get(ranks[0], ()))
    return deal_again(mended, step)


def _mend_result(state: Asshole, step: Step, ranks: tuple[int, ...]) -> Asshole:
    """Those who played the latest game take its places in this order, and a leaver keeps theirs."""
    in_order = (who for who in ranks if who in state.result)
    result = tuple(next(in_order) if who in ranks else who for who in state.result)
    if result != state.result:
        step.happen("mended", result)
    if result[:1] != state.result[:1]:
        step.happen(RECREDITED, result[:1], by=state.result[0], note="president")
    return replace(state, result=result)


def _ladder_sizes(state: Asshole, step: Step) -> range:
    """A14: ten from the moment that `decks 2` is set, until a game starts without it."""
    return table_sizes(step.house, state.house)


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
    turn = leader if game.refereed else None
    vetoed = game.vetoed | {custom}
    return state.with_game(replace(game, opening=opening, hands=hands, turn=turn, vetoed=vetoed))


def play(state: Asshole, step: Step, name: str, *cards: str) -> Asshole:
    game = tricks.play(state.playing, step, step.seats.seated(name), cards)
    return _end_if_decided(state, step, game)


def pass_(state: Asshole, step: Step, name: str) -> Asshole:
    return state.with_game(tricks.pass_(state.playing, step, step.seats.seated(name)))


def out(state: Asshole, step: Step, name: str) -> Asshole:
    """A8. The box has lost track of the cards if it has to be told, so the refereeing ends."""
    game, player = state.playing, step.seats.seated(name)
    if player.id not in game.hands:
        raise Refusal("already-out", name=player)
    game = tricks.go_out(replace(_unrefereed(game), under_way=True), step, player.id)
    return _end_if_decided(state, step, game)


def ranks_only(state: Asshole, step: Step) -> Asshole:
    if not state.playing.refereed:
        raise Refusal("not-refereed")
    step.happen("ranks-only")
    return state.with_game(_unrefereed(state.playing))


def _unrefereed(game: Game) -> Game:
    return replace(game, refereed=False, turn=None, trick=None)


def joined(state: Asshole, step: Step, who: int) -> Asshole:
    """A14: in the lowest rank, between games or before the first card."""
    if state.game and state.game.under_way:
        raise NotBeforeTheNextDeal("join-between-games")
    size = len(step.seats.players)
    if state.game and size not in table_sizes(state.game.house):
        check_size("asshole", size, step.house)
        raise NotBeforeTheNextDeal("join-with-two-decks")
    if state.ranks:
        state = _reranked(state, step, (*state.ranks, who), _ladder_sizes(state, step))
    return deal_again(state, step)


def left(state: Asshole, step: Step, who: int) -> Asshole:
    """A14: the ranks close up, and a game goes on as if they had gone out with no place."""
    ranks = tuple(other for other in state.ranks if other != who)
    state = _reranked(state, step, ranks, PLAYERS_WITH_TWO_DECKS)
    game = state.game
    if game is None:
        return state
    if len(step.seats.players) < PLAYERS[0]:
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


def _reranked(state: Asshole, step: Step, ranks: tuple[int, ...], sizes: range) -> Asshole:
    """A14: ranks lapse at a table too small or too large."""
    changed = state.with_ranks(ranks if len(ranks) in sizes else ())
    if state.ranks and not changed.ranks:
        step.happen("ranks-lapsed")
        return changed.settled()
    return changed


def _end_if_decided(state: Asshole, step: Step, game: Game) -> Asshole:
    """A8: the game ends when one player is left, and only then do the ranks change (A10)."""
    if len(game.hands) > 1:
        return state.with_game(game)
    ranks = (*game.places, *game.hands)
    step.happen("ranked", ranks)
    step.happen("president", ranks[:1])
    return replace(state.settled(), game=None, result=ranks).with_ranks(ranks)
