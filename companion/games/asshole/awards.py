"""The awards of a game, or of all the night's games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from companion.core.action import Event
from companion.core.awards import Award, for_the_most
from companion.core.seats import Seats


def awards(
    events: Sequence[Event], ladders: Sequence[tuple[int, ...]], seats: Seats
) -> Iterator[Award]:
    """`ladders` are the ranks one after another, from which the climbs and falls are read."""

    moves = [
        (who, old.index(who) - new.index(who))
        for old, new in pairwise(ladders)
        for who in new
        if who in old
    ]
    climbs = dict(sorted(moves, key=lambda move: move[1]))  # each player's best comes last
    falls = {who: -up for who, up in sorted(moves, key=lambda move: -move[1])}
    skipped = Counter(event.who[0] for event in events if event.kind == "skipped")
    tricks = Counter(e.by for e in events if e.kind == "trick-won" and e.by is not None)
    yield from for_the_most("climber", climbs, seats, least=2)
    yield from for_the_most("tricks", tricks, seats, least=3)
    yield from for_the_most("skipped", skipped, seats, least=2)
    yield from for_the_most("faller", falls, seats, least=2)
