"""A letter or two that stand for a player, so that colour is never the only cue."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count

from companion.base.words import Player


def initials(players: Sequence[Player]) -> dict[Player, str]:
    """No two are the same. A name with no letters to spare gets a number."""
    letters = {player: list(filter(str.isalnum, player.name)) for player in players}
    firsts = Counter(_capital(own[0]) for own in letters.values() if own)
    found: dict[Player, str] = {}
    for player, own in letters.items():
        alone = [_capital(own[0])] if own and firsts[_capital(own[0])] == 1 else []
        options = chain(alone, _pairs(own), map(str, count(1)))
        found[player] = next(option for option in options if option not in found.values())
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
