"""A2, A3, A6 and A16 to A21: whether some cards may be played, and what they then are."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import reduce

from companion.core.action import Refusal
from companion.core.deck import OF_A_RANK
from companion.core.seats import Seats
from companion.core.words import Player, Text, term
from companion.games.asshole.rules.cards import RANKS, SOCIAL, TWO, TWOS, Group, set_of
from companion.games.asshole.rules.state import Game, Trick


class Kind(Enum):
    """The rule by which a play is allowed."""

    TWOS = auto()
    LEAD = auto()
    FOLLOW = auto()
    SOCIAL = auto()
    """A21: a follower's lone 4, which is laid beside the trick."""
    COMPLETION = auto()
    """A20: just the cards that make four."""


def judge(game: Game, seats: Seats, player: Player, cards: Sequence[str]) -> tuple[Group, Kind]:
    """The group that the cards make, and why it may be played. Raises `Refusal` if it may not."""
    trick, group = game.trick, Group.of(cards)
    completes = game.may_complete(player.id) and (group.rank, group.size) == game.completion
    if not completes:
        _check_turn_to_play(game, seats, player, group)
    _check_cards(game, player, cards)
    if group.rank == TWO:
        return group, Kind.TWOS
    if trick and player.id == game.turn and game.is_on("socials") and tuple(cards) == (SOCIAL,):
        return group, Kind.SOCIAL
    if completes:
        return group, Kind.COMPLETION
    _check_size(game, group)
    if trick is None:
        return group, Kind.LEAD
    if not _beats(game, group, trick):
        raise _not_good_enough(game, trick)
    return group, Kind.FOLLOW


def legal_plays(game: Game, seats: Seats, player: Player) -> dict[Group, Kind]:
    """All that the player may play, whatever cards they hold. One 2 stands for a follow of any."""
    plays = {}
    for group in _candidates(game, player.id):
        with suppress(Refusal):
            plays[group] = judge(game, seats, player, group.cards)[1]
    return plays


def _candidates(game: Game, who: int) -> Iterator[Group]:
    if game.turn in (None, who) and who in game.hands:
        sizes = range(1, game.largest_group + 1)
        shapes = [(rank, size) for rank in RANKS for size in sizes]
    else:
        shapes = [game.completion] if game.completion else []
    for rank, size in shapes:
        if rank != TWO:
            wilds = range(size if game.is_on("twos-wild") else 1)
            yield from (Group(rank, size, wild) for wild in wilds)
        elif size == 1 or game.trick is None:
            yield Group(TWO, size)


def check_turn(game: Game, seats: Seats, player: Player) -> None:
    """A16: before a first lead that is anyone's, nobody is out of turn."""
    if not game.refereed:
        raise Refusal("not-refereed")
    if game.turn not in (None, player.id):
        raise Refusal("out-of-turn", name=seats.player(game.turn))


def _check_turn_to_play(game: Game, seats: Seats, player: Player, group: Group) -> None:
    """Someone who seems to be trying for four is told what is wrong with that."""
    trick, completion = game.trick, game.completion
    if trick and completion and player.id != game.turn and group.rank == trick.rank:
        if player.id not in game.hands:
            raise Refusal("already-out", name=player)
        if player.id == trick.player:
            raise Refusal("own-cards", name=player)
        raise Refusal("not-four", cards=set_of(completion[1], trick.rank))
    check_turn(game, seats, player)


def _check_cards(game: Game, player: Player, cards: Sequence[str]) -> None:
    """A2, with A17's jokers and A18's wild 2s."""
    if game.is_on("twos-wild"):
        if len(set(cards) - TWOS) > 1:
            raise Refusal("one-rank-or-wild")
    elif len({TWO if card in TWOS else card for card in cards}) > 1:
        raise Refusal("one-rank")
    if len(cards) > game.hands[player.id]:
        raise Refusal("not-enough-cards", name=player, n=game.hands[player.id])


def _check_size(game: Game, group: Group) -> None:
    """A2 and A17. A follower who has to match the size is told that size instead."""
    if group.size <= game.largest_group or (game.trick and not game.is_on("bigger-sets")):
        return
    if game.trick is None and game.largest_group == OF_A_RANK:
        raise Refusal("lead-too-large")
    raise Refusal("group-too-large", n=game.largest_group)


def _beats(game: Game, group: Group, trick: Trick) -> bool:
    """A3 and A19."""
    if group.size == trick.size:
        return RANKS.index(group.rank) >= RANKS.index(trick.rank)
    return game.is_on("bigger-sets") and group.size > trick.size


def _not_good_enough(game: Game, trick: Trick) -> Refusal:
    cards = set_of(trick.size, trick.rank)
    if ways := list(_other_ways(game, trick)):
        others = reduce(lambda first, then: term("either", first=first, then=then), ways)
        return Refusal("needs-better-or", cards=cards, others=others)
    return Refusal("needs-better", cards=cards)


def _other_ways(game: Game, trick: Trick) -> Iterator[Text]:
    if game.is_on("bigger-sets") and trick.size < game.largest_group:
        yield term("way-bigger")
    if game.is_on("socials"):
        yield term("way-social")
    if game.completion and game.completion[1] != trick.size:
        yield term("way-completion", n=game.completion[1])
