"""The French deck of 52 cards, of which only the ranks matter to any game."""

from companion.core import grammar
from companion.core.keys import RANK_KEYS, Key
from companion.core.pictures import Card
from companion.core.words import term

DECK = 52
OF_A_RANK = 4
RANKS = ("a", "2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k")
KEYS_OF: dict[str, tuple[Key, ...]] = {rank: (key,) for key, rank in RANK_KEYS.items()}

_NAMES = (
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "jack", "queen", "king",
)  # fmt: skip
# Suits have no letters, because "7s" could be the seven of spades or any number of sevens.
_SUITS = ("", "♠", "♥", "♦", "♣", " of spades", " of hearts", " of diamonds", " of clubs")
_FACES = zip((*RANKS, *_NAMES, "deuce"), (*RANKS, *RANKS, "2"), strict=True)
SPELLINGS = {face + suit: rank for face, rank in _FACES for suit in _SUITS}

card = grammar.choice("card", RANKS, SPELLINGS, use="2 to 10, j, q, k or a")


def face(rank: str) -> Card:
    return Card(rank.upper(), name=term(f"rank-{rank}"))
