"""A round as the whole room sees it, on the TV."""

from dataclasses import replace

from companion.base.words import Player, Text, show, term
from companion.engine.table import Table
from companion.games.ocho_rojo.phases import (
    CardsOut,
    Finishing,
    Flipping,
    RoundOver,
    Spending,
    Splitting,
)
from companion.games.ocho_rojo.rules.cards import DEAD, DRAW_FOUR, PRIMES, RED_EIGHT, WILD
from companion.games.ocho_rojo.rules.state import OchoRojo, Round
from companion.games.ocho_rojo.turn import OchoRojoTurn
from companion.live.phase import Phase
from companion.phones import game_ui
from companion.phones.views import Card, Place, Scoreboard, Stage, page

CARDS = {
    **{prime: Card(prime, term(f"uno-{prime}")) for prime in PRIMES},
    RED_EIGHT: Card("8", term(f"uno-{RED_EIGHT}"), "red", page("face-red")),
    WILD: Card(page("face-wild"), term(f"uno-{WILD}"), "rainbow"),
    DRAW_FOUR: Card("+4", term(f"uno-{DRAW_FOUR}"), "black"),
    DEAD: Card(page("face-dead"), page("dead-card"), "dull"),
}
"""As the pages draw them, in the order of a phone's pad: the commonest is nearest the thumb."""

_MOST_NAMED = 4
_NOT_YET = Card("?", page("no-card-yet"), "empty")


def drawn(card: str) -> Card:
    return CARDS.get(card, CARDS[DEAD])


def turn_number(round: Round, *, entering: bool) -> Text:
    turn = max(1, round.turns + entering)
    if turn > round.last_turn:
        return show("extra-turn")
    return page("turn", n=turn, of=round.last_turn)


def waiting_for(flipping: Flipping) -> Text:
    if len(flipping.awaited) > _MOST_NAMED:
        return page("waiting-for-many", n=len(flipping.awaited))
    return page("waiting-for", names=flipping.awaited) if flipping.awaited else page("all-in")


def scoreboard(turn: OchoRojoTurn, phase: Phase, seats: Table) -> Scoreboard:
    round, own_phase = turn.round, turn.phase
    laid = phase.cards if isinstance(phase, Flipping) else {}
    # The last turn's cards stay up until the first of the next is in, or a dead one would not show.
    old = isinstance(phase, Flipping | CardsOut | RoundOver) and not laid and bool(round.turn.cards)
    done = own_phase.answered if isinstance(own_phase, Finishing) else ()
    shown, awaited = stage(turn.state, phase)

    def place(player: Player) -> Place:
        who, card = player.id, (laid or round.turn.cards).get(player.id)
        face = _NOT_YET if card is None else drawn(card)
        place = Place(player, face, tokens=round.tokens.get(who, 0), faded=old)
        if who in round.away:
            return replace(place, status=page("away"), faded=True)
        if who in round.turn.to_finish and who not in done:
            return replace(place, status=page("to-finish"), lit=True)
        place = replace(place, lit=player in awaited)
        if seconds := round.owed_by_the_house.get(who):
            return replace(place, status=page("seconds", n=seconds))
        return replace(place, status=page("excused")) if who in round.turn.excused else place

    corner = turn_number(round, entering=isinstance(phase, Flipping))
    return Scoreboard(shown, tuple(map(place, seats.players)), corner=corner)


def stage(state: OchoRojo, phase: Phase) -> tuple[Stage, tuple[Player, ...]]:
    """With those whom the table is waiting for."""
    round, go = state.latest, page("go-goes-on")
    match phase:
        case Flipping() if phase.cards:
            headline = page("sum", n=phase.total) if phase.total else page("flip")
            return Stage(headline, waiting_for(phase)), ()
        case CardsOut():
            return Stage(show("cards-out"), page("cards-out-detail")), ()
        case Splitting():
            headline = page("hands-out", name=phase.drawer, n=phase.left)
            return Stage(headline, mood="yours", footnote=go), (phase.drawer,)
        case Spending():
            detail = page("could-move", names=phase.awaited, n=phase.seconds_to_move)
            return Stage(show("token"), detail, mood="yours", footnote=go), phase.awaited
        case Finishing():
            detail = page("must-finish", names=phase.awaited)
            return Stage(page("red-eight"), detail, mood="alarm", footnote=go), phase.awaited
        case RoundOver():
            detail = show("round-summary", round=state.rounds, n=round.turns)
            dealer = game_ui.waiting_for(phase.dealer)
            return Stage(show("round-over"), detail, mood="cheer", footnote=dealer), ()
    return Stage(page("flip"), page("in-the-centre", n=round.in_the_centre)), ()
