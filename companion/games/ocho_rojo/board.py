"""A round as the whole room sees it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.core.pictures import Card, Icon, Picture, Tokens
from companion.core.words import Player, Text, page, show
from companion.games.ocho_rojo.faces import FACES, face
from companion.games.ocho_rojo.marks import Play
from companion.games.ocho_rojo.rules.cards import DRAW_FOUR, PRIMES, RED_EIGHT
from companion.games.ocho_rojo.rules.state import Round
from companion.live.board import Board, Flight, FromPlace, Place, Stage

_MOST_NAMED = 4
_MOST_WITH_SIGNS = 5
"""In a longer sum, the cards need the room that plus signs would take."""
_NOT_YET = Card("?", look="empty", name=page("no-card-yet"))


def turn_number(round: Round, *, entering: bool, short: bool = False) -> Text:
    turn = max(1, round.turns + entering)
    if turn > round.last_turn:
        return show("extra-turn")
    return (show if short else page)("turn", n=turn, of=round.last_turn)


def waiting_for(play: Play) -> Text:
    if len(play.awaited) > _MOST_NAMED:
        return page("waiting-for-many", n=len(play.awaited))
    return page("waiting-for", names=play.awaited) if play.awaited else page("all-in")


def board(play: Play) -> Board:
    round, turn = play.round, play.turn
    between = not (play.choosing or play.seconds or turn.to_finish or play.now.counts.due)
    laid = {who: each.card for who, each in play.laid.items()} if between else {}
    stage, awaited = _stage(play, laid)

    def place(player: Player) -> Place:
        # The last turn's cards stay up until the first of the next, or a dead one would not show.
        who, card = player.id, (laid or turn.cards).get(player.id)
        tokens, old = round.tokens.get(who, 0), between and bool(turn.cards) and not laid
        place = Place(player, face(card) if card else _NOT_YET, tokens=tokens, faded=old)
        if who in round.away:
            return replace(place, status=page("away"), faded=True, away=True)
        if player in play.to_finish:
            return replace(place, status=page("to-finish"), lit=True)
        place = replace(place, lit=player in awaited)
        if seconds := round.owed_by_the_house.get(who):
            return replace(place, status=page("seconds", n=seconds))
        return replace(place, status=page("excused")) if who in turn.excused else place

    entering = between and not round.over and bool(laid or round.turns < round.last_turn)
    places, corner = tuple(map(place, play.seats.players)), turn_number(round, entering=entering)
    if (due := play.now.counts.due) and due[0].reason != "turn":
        return Board(stage, places, corner, (Tokens() if round.over else Icon.DOME,))
    if round.over:  # cards that were laid for a turn that never came are no sum
        pictures: tuple[Picture | FromPlace, ...] = ()
    elif between:
        pictures = _sum(play, laid)
    elif play.choosing or play.seconds or due:
        pictures = _sum(play, turn.cards)
    else:
        drawers = play.seats.each(turn.showing(RED_EIGHT))
        pictures = tuple(FromPlace(drawer, FACES[RED_EIGHT]) for drawer in drawers)
    return Board(stage, places, corner, pictures, tuple(_flights(play)))


def _sum(play: Play, cards: Mapping[int, str]) -> tuple[Picture | FromPlace, ...]:
    """The primes, doubled by any Wild Draw Four, and what they come to."""
    primes = {who: card for who, card in cards.items() if card in PRIMES}
    if not primes:
        return ()
    total = sum(PRIMES[card] for card in primes.values())
    row: list[Picture | FromPlace] = []
    for who, card in primes.items():
        row += ["+"] if row and len(primes) <= _MOST_WITH_SIGNS else []
        row.append(FromPlace(play.seats.player(who), FACES[card]))
    row += ["=", str(total)]
    if drawer := next((play.seats.player(w) for w in cards if cards[w] == DRAW_FOUR), None):
        row += [FromPlace(drawer, FACES[DRAW_FOUR]), "×2", "=", str(2 * total)]
    return tuple(row)


def _flights(play: Play) -> Iterator[Flight]:
    """The tokens and shares of the latest turn."""
    for line in play.now.since("flip") if play.round.turns else ():
        for event in line.entry.events:
            name = line.serial, event
            if event.kind == "token-taken":
                yield Flight(name, Tokens(), None, play.seats.player(event.who[0]))
            elif event.kind in ("token-spent", "share-given") and event.by is not None:
                giver, victim = play.seats.each((event.by, *event.who))
                picture = Tokens() if event.kind == "token-spent" else FACES[DRAW_FOUR]
                yield Flight(name, picture, giver, victim, page("seconds", n=event.amounts[0]))


def _stage(play: Play, laid: dict[int, str]) -> tuple[Stage, tuple[Player, ...]]:
    """With those whom the table is waiting for."""
    round, turn, go = play.round, play.turn, page("go-goes-on")
    dealer = (play.seats.player(play.seats.dealer),) if play.seats.players else ()
    if round.over:
        detail = show("round-summary", round=play.state.rounds, n=round.turns)
        night = play.now.night
        waiting = night.objection(night.another_game) or page("waiting-or-go", names=dealer)
        return Stage(show("round-over"), detail, mood="cheer", footnote=waiting), ()
    if play.choosing and turn.splitter is not None:
        drawer = play.seats.player(turn.splitter)
        headline = page("hands-out", name=drawer, n=turn.unshared)
        return Stage(headline, mood="yours", footnote=go), (drawer,)
    if play.choosing:
        seconds = min(turn.total, round.number("max-seconds"))
        detail = page("could-move", names=play.could_spend, n=seconds)
        return Stage(show("token"), detail, mood="yours", footnote=go), play.could_spend
    if turn.to_finish:
        detail = page("must-finish", names=play.to_finish)
        return Stage(page("red-eight"), detail, mood="alarm", footnote=go), ()
    if laid:
        total = sum(PRIMES.get(card, 0) for card in laid.values())
        return Stage(page("sum", n=total) if total else page("flip"), waiting_for(play)), ()
    if round.turns >= round.last_turn:
        who = page("dealer-ends", name=dealer)
        return Stage(show("cards-out"), page("cards-out-detail"), footnote=who), ()
    return Stage(page("flip"), page("in-the-centre", n=round.in_the_centre)), ()
