"""The awards of a round, or of all the night's rounds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from companion.core.action import Event
from companion.core.awards import Award, for_the_most
from companion.core.seats import Seats
from companion.games.ocho_rojo.remarks import cards_in
from companion.games.ocho_rojo.rules.cards import DRAW_FOUR, PRIMES, RED_EIGHT, WILD

_ENOUGH_FOR_LUCK = 4


def awards(events: Sequence[Event], seats: Seats, callers: Iterable[int] = ()) -> Iterator[Award]:
    """`callers` made each Lazy Bitch call. Only a phone tells who did, and no record keeps it."""
    cards = list(_flipped(events))
    aimed = [event for event in events if event.kind in ("token-spent", "share-given")]
    spared = Counter(who for who, card in cards if card not in (*PRIMES, RED_EIGHT))
    wild = Counter(who for who, card in cards if card in (WILD, DRAW_FOUR))
    givers = Counter(event.by for event in aimed if event.by is not None)
    yield from for_the_most("luckiest", spared, seats, least=_ENOUGH_FOR_LUCK)
    yield from for_the_most("ganged-up-on", Counter(e.who[0] for e in aimed), seats, least=2)
    yield from for_the_most("caller", Counter(callers), seats)
    yield from for_the_most("generous", givers, seats, least=2)
    yield from for_the_most("wildest", wild, seats, least=2)


def _flipped(events: Iterable[Event]) -> Iterator[tuple[int, str]]:
    """Each card with its player. An empty chair's cards are all dead, and that is no luck."""
    away: set[int] = set()
    for event in events:
        if event.kind == "away":
            away.update(event.who)
        elif event.kind in ("back", "left"):
            away.difference_update(event.who)
        elif event.kind == "game":
            away.clear()
        elif event.kind == "flip":
            yield from ((who, card) for who, card in cards_in(event).items() if who not in away)
