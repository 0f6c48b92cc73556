"""The cards as the pages draw them."""

from companion.base.words import term
from companion.games.ocho_rojo.rules.cards import DEAD, DRAW_FOUR, PRIMES, RED_EIGHT, WILD
from companion.phones.views import Card, page

NOT_YET = Card("?", page("no-card-yet"), "empty")

PAD = {
    **{prime: Card(prime, term(f"uno-{prime}")) for prime in PRIMES},
    RED_EIGHT: Card("8", term(f"uno-{RED_EIGHT}"), "red", page("face-red")),
    WILD: Card(page("face-wild"), term(f"uno-{WILD}"), "rainbow"),
    DRAW_FOUR: Card("+4", term(f"uno-{DRAW_FOUR}"), "black"),
    DEAD: Card(page("face-dead"), page("dead-card"), "dull"),
}
"""In the order of a phone's pad, with the commonest nearest the thumb."""


def drawn(card: str | None) -> Card:
    return NOT_YET if card is None else PAD.get(card, PAD[DEAD])
