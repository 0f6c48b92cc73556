"""A letter or two that stand for a player, so that colour is never the only cue."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, count

from companion.core.words import Player
from companion.phrases.labels import likeness


def initials(labels: Mapping[Player, str]) -> dict[Player, str]:
    """No two look the same. A label with no letters to spare gets a number."""
    letters = {player: list(filter(str.isalnum, label)) for player, label in labels.items()}
    firsts = Counter(likeness(own[0]) for own in letters.values() if own)
    found: dict[Player, str] = {}
    taken: set[str] = set()
    for player, own in letters.items():
        alone = [_capital(own[0])] if own and firsts[likeness(own[0])] == 1 else []
        options = chain(alone, _pairs(own), map(str, count(1)))
        found[player] = next(option for option in options if likeness(option) not in taken)
        taken.add(likeness(found[player]))
    return found


def _pairs(letters: list[str]) -> Iterator[str]:
    for other in letters[1:]:
        # Two wide characters would not fit in a chart's dot.
        if unicodedata.east_asian_width(other) in "WF":
            yield other
        else:
            yield _capital(letters[0]) + other


def _capital(letter: str) -> str:
    return letter.upper()[0]
