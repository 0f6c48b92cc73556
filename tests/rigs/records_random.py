"""Nights of Ocho Rojo from a real shuffled deck, with a table that tries everything."""

from collections.abc import Iterator, Sequence
from random import Random

from companion.core.history import History

_A_COLOUR = ["0", *2 * [*"123456789", "skip", "reverse", "+2"]]
DECK = [*(card.replace("8", "r8") for card in _A_COLOUR), *3 * _A_COLOUR, *4 * ["wild", "+4"]]
NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gil", '"Mary Jo"', "Zoë", "李"]


def attempts(history: History, deck: Sequence[str], chance: Random) -> Iterator[str]:
    """Lines for the caller to play on `history`. Many of them break a rule."""
    names = NAMES[: chance.randint(2, 10)]
    yield f"players {' '.join(names)}"
    yield f"rule max-seconds {chance.randint(5, 30)}"
    yield f"rule several-wdf {chance.choice(['each', 'split'])}"
    yield "game ocho-rojo"
    cards = list(deck)
    while cards and (seats := len(history.night.seats.players)):
        flipped, cards = cards[:seats], cards[seats:]
        yield f"flip {' '.join(flipped)}{' -' * (seats - len(flipped))}"
        for _ in range(chance.randint(0, 6)):
            yield _meanwhile(names, chance)
    yield "end"
    for _ in range(5):
        yield _meanwhile(names, chance)


def _meanwhile(names: list[str], chance: Random) -> str:
    one, other = chance.choice(names), chance.choice(names)
    weights = {
        f"token {one} {other}": 40,
        f"give {one} {chance.randint(1, 35)}": 20,
        f"penalty {chance.choice(['lazy', 'little-bitch', 'ntcb', 'delay'])} {one}": 20,
        f"shot {one}": 5,
        f"tcb {one}": 4,
        "count": 8,
        "finished": 4,
        f"join {one}": 1,
        chance.choice([f"leave {one}", f"penalty disorderly {one}"]): 1,
    }
    return chance.choices(list(weights), list(weights.values()))[0]
