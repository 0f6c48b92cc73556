"""The Uno cards as pictures."""

from companion.base.pictures import Card, CardStyle
from companion.games.ocho_rojo.rules.cards import DRAW_FOUR, PRIMES, RED_EIGHT, WILD

FACES = {
    RED_EIGHT: Card("R8", CardStyle.SPECIAL),
    WILD: Card("W", CardStyle.SPECIAL),
    DRAW_FOUR: Card("+4", CardStyle.SPECIAL),
    **{prime: Card(prime) for prime in PRIMES},
}
"""Of those that are not dead."""

DEAD_FACE = Card("–", CardStyle.DEAD)
