"""The Uno cards, as pictures and as keys."""

from companion.core.keys import Key
from companion.core.pictures import Card, CardStyle
from companion.core.words import page, term
from companion.games.ocho_rojo.rules.cards import DEAD, DRAW_FOUR, PRIMES, RED_EIGHT, WILD

DEAD_FACE = Card("–", CardStyle.DEAD, "dull", page("dead-card"), page("face-dead"))
FACES = {
    **{prime: Card(prime, look="plain", name=term(f"uno-{prime}")) for prime in PRIMES},
    RED_EIGHT: Card("R8", CardStyle.SPECIAL, "red", term("uno-r8"), "8", page("face-red")),
    WILD: Card("W", CardStyle.SPECIAL, "rainbow", term("uno-wild"), page("face-wild")),
    DRAW_FOUR: Card("+4", CardStyle.SPECIAL, "black", term("uno-+4")),
    DEAD: DEAD_FACE,
}
"""In the order of a phone's pad: the commonest is nearest the thumb."""
KEYS = {
    **{prime: (Key(prime),) for prime in PRIMES},
    RED_EIGHT: (Key.EIGHT,),
    WILD: (Key.WILD,),
    DRAW_FOUR: (Key.PLUS4,),
    DEAD: (Key.ZERO, Key.FOUR, Key.SIX, Key.NINE),
}


def face(card: str) -> Card:
    """A record may name a dead card by its number."""
    return FACES.get(card, DEAD_FACE)
