"""A4 to A8, A15, A20 and A21: what follows from a play or a pass."""

from collections import Counter
from dataclasses import replace

from companion.core.action import Refusal
from companion.core.deck import OF_A_RANK
from companion.core.rules import Step
from companion.core.seats import after
from companion.core.words import Player, term
from companion.games.asshole.rules.cards import JOKER, SOCIAL, TWO, TWOS, Group
from companion.games.asshole.rules.plays import Kind, check_turn, judge
from companion.games.asshole.rules.state import Game, Trick


def play(game: Game, step: Step, player: Player, cards: tuple[str, ...]) -> Game:
    group, kind = judge(game, step.seats, player, cards)
    who, beaten = player.id, game.trick
    amounts = [group.size, group.wild] if group.wild else [group.size]
    step.happen(
        "played", amounts=amounts, by=who, note=JOKER if {*cards} == {JOKER} else group.rank
    )
    if group.rank == SOCIAL and game.is_on("socials"):  # A21
        step.happen("social", step.seats.ids, [1], by=who)
    game = _take_from_hand(game, step, who, cards)
    if len(game.hands) < 2:
        return game
    if kind is Kind.TWOS:  # A6: one 2 ends the trick at once.
        return _win(game, step, who)
    if kind is Kind.SOCIAL:  # A21: the cards to beat stay as they were.
        return move_on(game, step, who)
    trick = _laid_on(beaten, who, group)
    if trick.run >= OF_A_RANK and game.is_on("four-clears"):  # A20
        step.happen("cleared", amounts=[trick.run], by=who, note=trick.rank)
        return _win(game, step, who)
    matches = beaten is not None and (beaten.rank, beaten.size) == (trick.rank, trick.size)
    return move_on(replace(game, trick=trick), step, who, skip=matches)


def _take_from_hand(game: Game, step: Step, who: int, cards: tuple[str, ...]) -> Game:
    hands = {**game.hands, who: game.hands[who] - len(cards)}
    seen = Counter(game.seen) + Counter(cards)
    _warn_of_extra_cards(game, step, cards, seen)
    game = replace(game, hands=hands, seen=seen, under_way=True)
    return game if hands[who] else go_out(game, step, who)


def _warn_of_extra_cards(
    game: Game, step: Step, cards: tuple[str, ...], seen: Counter[str]
) -> None:
    """A wild 2 is tallied as a 2. So is a joker, since the keypad has one key for both."""
    jokers = int(game.house["jokers"])
    tallies = {rank: (seen[rank], game.largest_group) for rank in cards if rank not in TWOS}
    if JOKER in cards and seen[JOKER] > jokers:
        tallies[JOKER] = (seen[JOKER], jokers)
    elif TWOS.intersection(cards):
        tallies[TWO] = (seen[TWO] + seen[JOKER], game.largest_group + jokers)
    for rank, (played, dealt) in tallies.items():
        if played > dealt == OF_A_RANK:
            step.warn("too-many-of-a-rank", cards=term(f"ranks-{rank}"))
        elif played > dealt:
            step.warn("more-than-were-dealt", cards=term(f"ranks-{rank}"), n=dealt)


def _laid_on(beaten: Trick | None, who: int, group: Group) -> Trick:
    if beaten is None:
        return Trick(who, group.rank, group.size, run=group.size)
    beneath = beaten.run if beaten.rank == group.rank else 0
    return Trick(who, group.rank, group.size, beneath + group.size, beaten.passed)


def pass_(game: Game, step: Step, player: Player) -> Game:
    """A5: they sit out the rest of the trick."""
    check_turn(game, step.seats, player)
    if game.turn is None:
        raise Refusal("nobody-has-led")
    if game.trick is None:
        raise Refusal("leader-must-play", name=player)
    step.happen("passed", [player.id])
    _forfeit(game, step, player.id, "pass-drinks")
    trick = replace(game.trick, passed=game.trick.passed | {player.id})
    return move_on(replace(game, trick=trick), step, player.id)


def _forfeit(game: Game, step: Step, who: int, rule: str) -> None:
    """A15."""
    if game.is_on(rule):
        step.happen("forfeit", [who], [1], note=rule)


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
            _forfeit(game, step, skipped, "skip-drinks")
    return replace(game, turn=could_play[0]) if could_play else _win(game, step, trick.player)


def _win(game: Game, step: Step, who: int) -> Game:
    leader = who if who in game.hands else game.next_with_cards(who)
    step.happen("trick-won", [leader], by=who)
    return replace(game, trick=None, turn=leader)
