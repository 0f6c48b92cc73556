"""The Uno deck, as far as Ocho Rojo cares."""

from companion.core import grammar

RED_EIGHT = "r8"
WILD = "wild"
DRAW_FOUR = "+4"
DEAD = "dead"
PRIMES = {"1": 1, "2": 2, "3": 3, "5": 5, "7": 7}
LIVE = (*PRIMES, RED_EIGHT, WILD, DRAW_FOUR)
"""Every card that is not dead."""

_IN_A_DECK = {RED_EIGHT: 2, WILD: 4, DRAW_FOUR: 4, **dict.fromkeys(PRIMES, 8)}
_LARGEST_DECK = 112


def in_the_deck(card: str, deck_size: int) -> int | None:
    """How many of this card there should be. Dead cards are not tallied."""
    decks = -(-deck_size // _LARGEST_DECK)
    return _IN_A_DECK[card] * decks if card in _IN_A_DECK else None


def _spellings() -> dict[str, str]:
    numbers = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    faces = {word: str(n) for n, name in enumerate(numbers) for word in (name, str(n))}
    draw_two = ("+2", "draw 2", "draw two", "plus 2", "plus two")
    faces |= dict.fromkeys(("skip", "reverse", *draw_two), DEAD)
    coloured = {
        f"{written} {face}": RED_EIGHT if colour == "red" and card == "8" else card
        for colour in ("red", "yellow", "green", "blue")
        for written in (colour, colour[0])
        for face, card in faces.items()
    }
    draw_four = ("wdf", "wd4", "plus 4", "plus four", "draw 4", "draw four")
    return {
        **faces,
        **coloured,
        **dict.fromkeys((*draw_four, "wild draw 4", "wild draw four", "wild+4"), DRAW_FOUR),
        "wild card": WILD,
        "-": DEAD,
        "ocho rojo": RED_EIGHT,
    }


card = grammar.choice(
    "card",
    (*"0123456789", RED_EIGHT, WILD, DRAW_FOUR, DEAD),
    _spellings(),
    use="0 to 9, r8, wild, +4 or dead",
)
