"""The cards, of which only the ranks matter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from companion.core import grammar
from companion.core.deck import SPELLINGS
from companion.core.words import Text, term

TWO = "2"
RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a", TWO)
"""From low to high."""
JOKER = "joker"
TWOS = frozenset((TWO, JOKER))
"""A17: a joker is a 2 in every way."""
SOCIAL = "4"

card = grammar.choice(
    "card", (*RANKS, JOKER), SPELLINGS, use="2 to 10, j, q, k or a, once for each card"
)


@dataclass(frozen=True, slots=True)
class Group:
    """The cards of one play, with A18's wild 2s counted as the rank that they fill out."""

    rank: str
    size: int
    wild: int = 0

    @classmethod
    def of(cls, cards: Sequence[str]) -> Group:
        natural = [card for card in cards if card not in TWOS]
        if not natural:
            return cls(TWO, len(cards))
        return cls(natural[0], len(cards), len(cards) - len(natural))

    @property
    def cards(self) -> tuple[str, ...]:
        return (self.rank,) * (self.size - self.wild) + (TWO,) * self.wild


def set_of(size: int, rank: str, wild: int = 0) -> Text:
    """Cards in a player's words: "a pair of 7s"."""
    card, cards = term(f"rank-{rank}"), term(f"ranks-{rank}")
    words = term(f"set-{size}" if size <= 2 else "set-many", card=card, cards=cards, n=size)
    return term("set-with-wild", cards=words, n=wild) if wild else words
