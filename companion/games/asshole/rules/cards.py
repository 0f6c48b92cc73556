"""The 52 cards, of which only the ranks matter."""

from companion.engine import grammar

DECK = 52
OF_A_RANK = 4
TWO = "2"
RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a", TWO)
"""From low to high."""

_NAMES = (
    "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "jack", "queen", "king", "ace", "two",
)  # fmt: skip

_SUITS = ("♠", "♥", "♦", "♣", " of spades", " of hearts", " of diamonds", " of clubs")


def _spellings() -> dict[str, str]:
    """Suits have no letters, because "7s" could be the seven of spades or any number of sevens."""
    faces = dict(zip((*RANKS, *_NAMES, "deuce"), (*RANKS, *RANKS, TWO), strict=True))
    return faces | {face + suit: rank for face, rank in faces.items() for suit in _SUITS}


card = grammar.choice("card", RANKS, _spellings(), use="2 to 10, j, q, k or a, once for each card")
