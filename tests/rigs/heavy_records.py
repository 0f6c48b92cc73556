"""The heaviest game records known, each as a function from a length to its lines."""

from collections.abc import Callable
from itertools import chain, count, cycle, islice
from random import Random

LONGEST = 30_000
_TEN = "players a b c d e f g h i j;game ocho-rojo"


def repeating(opening: str, lines: str) -> Callable[[int], list[str]]:
    def record(size: int) -> list[str]:
        repeats = (line for n in count() for line in lines.format(n=n).split(";"))
        return list(islice(chain(opening.split(";"), repeats), size))

    return record


def _shuffled(size: int) -> list[str]:
    """Flips that seldom repeat."""
    cards, chance = ["1", "2", "3", "5", "7", "r8", "wild", "wild", "+4", "+4"], Random(1)
    flips = (f"flip {' '.join(chance.choices(cards, k=10))}" for _ in range(size - 2))
    return [*_TEN.split(";"), *flips]


def _deep_undo(size: int) -> list[str]:
    return [*_shuffled(size // 2 + 1), *["undo"] * (size // 2 - 1)]


def _typed(size: int) -> list[str]:
    return [f"{n}. {line.capitalize()}." for n, line in enumerate(_shuffled(size), 1)]


def _with_commas(size: int) -> list[str]:
    cells = (line.split() for line in _shuffled(size)[2:])
    flips = (f"Flip {', '.join(cards[1:-1])} and {cards[-1]}." for cards in cells)
    return [*_TEN.split(";"), *flips]


def crowded(size: int) -> list[str]:
    """As many people as a night takes, each of whom is tallied and has a limit of their own."""
    visit = "join p{n};limit p{n} 5;game ocho-rojo;flip 0 0 0 0 0 0 0 0 0 r8;end;leave p{n}"
    visits = (line for n in cycle(range(490)) for line in visit.format(n=n).split(";"))
    return list(islice(chain(f"{_TEN};end;leave j".split(";"), visits), size))


HEAVIEST = {
    "shuffled flips": _shuffled,
    "shuffled flips, numbered": _typed,
    "shuffled flips as sentences": _with_commas,
    "shuffled flips, all undone": _deep_undo,
    "eight warnings a flip": repeating(_TEN, "flip 1 2 3 5 7 r8 wild +4 +4 r8"),
    "seven drinkers a flip": repeating(_TEN, "flip 1 2 3 5 7 r8 wild wild 1 2"),
    "500 people who come and go": crowded,
}
