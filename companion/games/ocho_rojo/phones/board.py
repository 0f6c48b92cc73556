"""A round on the scoreboard."""

from collections.abc import Collection
from dataclasses import replace

from companion.base.words import Text, show
from companion.games.ocho_rojo.keypad.endings import Finish, RoundOver
from companion.games.ocho_rojo.keypad.flip import CardsOut, Flip
from companion.games.ocho_rojo.keypad.host import OchoRojoHost
from companion.games.ocho_rojo.keypad.split import Split
from companion.games.ocho_rojo.keypad.tokens import Tokens
from companion.games.ocho_rojo.phones.cards import drawn
from companion.games.ocho_rojo.rules.cards import PRIMES
from companion.games.ocho_rojo.rules.state import Round
from companion.phones.views import Board, Place, Stage, page


def owed(round: Round, who: int) -> int:
    """By the house's maximum alone, so that a player's own is not given away."""
    return min(round.turn.owed.get(who, 0), round.number("max-seconds"))


def turn_number(round: Round, *, entering: bool) -> Text:
    turn = max(1, round.turns + entering)
    if turn > round.last_turn:
        return show("extra-turn")
    return page("turn", n=turn, of=round.last_turn)


def board(host: OchoRojoHost, answered: Collection[int]) -> Board:
    round, screen, table = host.round, host.panel.table_screen, host.panel.night.table
    turn = round.turn
    entering = isinstance(screen, Flip)
    laid = screen.laid.now.cards if isinstance(screen, Flip) else {}
    # The last turn's cards stay up until the first of the next is in, or a dead one would not show.
    old = isinstance(screen, Flip | CardsOut | RoundOver) and not laid and bool(turn.cards)
    shown, lit = stage(host, answered)
    places = []
    for player in table.players:
        who = player.id
        card = drawn((laid or turn.cards).get(who))
        place = Place(player, card, tokens=round.tokens.get(who, 0), lit=who in lit, faded=old)
        if who in turn.to_finish and who not in answered:
            place = replace(place, status=page("to-finish"), lit=True)
        elif seconds := owed(round, who):
            place = replace(place, status=page("seconds", n=seconds))
        elif who in turn.excused:
            place = replace(place, status=page("excused"))
        places.append(place)
    return Board(shown, tuple(places), corner=turn_number(round, entering=entering))


def stage(host: OchoRojoHost, answered: Collection[int]) -> tuple[Stage, tuple[int, ...]]:
    """With those whom the table is waiting for, which leaves out those who have `answered`."""
    round, table = host.round, host.panel.night.table
    turn = round.turn
    match host.panel.table_screen:
        case Flip() as flip if cards := flip.laid.now.cards:
            total = sum(PRIMES.get(cards.get(who, ""), 0) for who in table.ids)
            late = tuple(player for player in table.players if player.id not in cards)
            detail = page("waiting-for", names=late) if late else page("all-in")
            return Stage(page("sum", n=total) if total else page("flip"), detail), ()
        case CardsOut():
            return Stage(show("cards-out"), page("cards-out-detail")), ()
        case Split() if turn.splitter is not None:
            headline = page("hands-out", name=table.player(turn.splitter), n=turn.unshared)
            return Stage(headline, mood="yours"), (turn.splitter,)
        case Tokens():
            awaited = tuple(who for who in round.spenders if who not in answered)
            detail = page("could-move", names=table.each(awaited), n=turn.total)
            return Stage(show("token"), detail, mood="yours"), awaited
        case Finish():
            awaited = tuple(who for who in turn.to_finish if who not in answered)
            detail = page("must-finish", names=table.each(awaited))
            return Stage(page("red-eight"), detail, mood="alarm"), awaited
        case RoundOver():
            detail = show("round-summary", round=host.state.rounds, n=round.turns)
            return Stage(show("round-over"), detail, mood="cheer"), ()
    return Stage(page("flip"), page("in-the-centre", n=round.in_the_centre)), ()
