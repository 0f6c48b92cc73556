"""A game as the whole room sees it. Once there are ranks, the players stand in their order."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from companion.core import deck
from companion.core.pictures import Card, Icon
from companion.core.seats import Seats
from companion.core.words import Player, page, show
from companion.games.asshole.commentary import house_rules, opening_lines
from companion.games.asshole.rules import RULES, title_of
from companion.games.asshole.rules.cards import JOKER, TWOS, set_of
from companion.games.asshole.rules.state import Asshole, Game
from companion.games.asshole.rules.telling import cards_of
from companion.live.board import Board, Flight, FromPlace, Place, Stage
from companion.live.game import Now

_SOCIAL_SECONDS = 3.0
_BACK = Card("", look="back", name=page("has-cards"))


def face(rank: str) -> Card:
    return Card("★", name=page("joker")) if rank == JOKER else deck.face(rank)


def board(now: Now) -> Board:
    state, shown = now.state(RULES), stage(now)
    places = tuple(_place(state, p) for p in now.seats.each(state.ranks) or now.seats.players)
    flights = tuple(_flights(now))
    if state.game is None and state.ranks:
        return Board(shown, _climbing(now, places), "", (Icon.CROWN,), flights, ladder=True)
    if all(e.kind != "social" for line in now.recent(_SOCIAL_SECONDS) for e in line.entry.events):
        return Board(shown, places, pictures=_played(now, shown), flights=flights)
    # The whole table drinks. What was the headline stays in view, since play goes on.
    everyone = tuple(replace(place, lit=True, faded=False) for place in places)
    return Board(Stage(page("social"), shown.headline, shown.cards, "cheer"), everyone)


def _climbing(now: Now, places: tuple[Place, ...]) -> tuple[Place, ...]:
    """Against the ranks that the game was played with."""
    before = now.since("game")[0].entry.night.state(RULES).ranks
    was = [who for who in before if who in now.seats.ids]
    return tuple(
        replace(place, climbed=was.index(place.player.id) - rung)
        if place.player.id in was
        else place
        for rung, place in enumerate(places)
    )


def _played(now: Now, shown: Stage) -> tuple[FromPlace, ...]:
    """The stage's cards come from the owner of the trick, or else from whoever cleared it."""
    game = now.state(RULES).game
    if not (game and shown.cards):
        return ()
    plays = (event.by for event in reversed(now.events()) if event.kind == "played")
    who = game.trick.player if game.trick else next(by for by in plays if by is not None)
    return tuple(FromPlace(now.seats.player(who), card) for card in shown.cards)


def _flights(now: Now) -> Iterator[Flight]:
    """The drinks of the latest line, or the cards that may be traded after a deal."""
    line, seats = now.lines[-1], now.seats
    for event in line.entry.events:
        if event.kind in ("drink", "broke", "forfeit", "social"):
            giver = None if event.by is None or event.kind == "social" else seats.player(event.by)
            label = page("times", n=event.amounts[0]) if event.amounts[0] > 1 else ""
            for victim in seats.each(event.who):
                yield Flight((line.serial, event, victim.id), Icon.CUP, giver, victim, label)
        elif event.kind == "opened" and (game := now.state(RULES).game):
            for taker, loser, n in game.opening.trades:
                ends = seats.player(loser), seats.player(taker)
                yield Flight((line.serial, taker), _BACK, *ends, page("holds", n=n))


def stage(now: Now) -> Stage:
    state, table = now.state(RULES), now.seats
    game = state.game
    if game is None:
        starter = table.player(next(iter(state.ranks), table.dealer))
        objection = now.night.objection(now.night.another_game)
        waiting = objection or page("waiting-or-go", names=(starter,))
        if not state.ranks:
            return Stage(show("game-over"), show("no-ranks"), footnote=waiting)
        president, last = table.each((state.ranks[0], state.ranks[-1]))
        detail = page("rung", name=last, title=title_of(state.ladder[last.id], last))
        return Stage(page("hail", name=president), detail, mood="cheer", footnote=waiting)
    if not game.under_way:
        return _opening(game, table)
    if game.turn is None:
        return Stage(show("who-is-out-next" if game.places else "who-is-out-first"))
    player, trick = table.player(game.turn), game.trick
    if trick is None:
        return _with_what_cleared(Stage(show("leads", name=player), mood="yours"), now)
    detail = page("to-beat", name=table.player(trick.player), cards=set_of(trick.size, trick.rank))
    if game.completion:
        detail = page("to-four", detail=detail, n=game.completion[1])
    cards = (face(trick.rank),) * trick.size
    return Stage(page("to-play", name=player), detail, cards, mood="yours")


def _with_what_cleared(stage: Stage, now: Now) -> Stage:
    """A 2, or the cards that made four, end a trick before they were ever the cards to beat."""
    moves = (line.entry for line in now.this_game() if line.action.verb in ("play", "pass", "game"))
    latest = next(moves)
    events = {event.kind: event for event in latest.events}
    played = events.get("played")
    if not played or played.by is None or not (played.note in TWOS or "cleared" in events):
        return stage
    name = now.seats.player(played.by)
    detail = page("cleared-with", name=name, cards=cards_of(played))
    return replace(stage, detail=detail, cards=(face(played.note),) * played.amounts[0])


def _opening(game: Game, table: Seats) -> Stage:
    title, *duties = opening_lines(table, game, page)
    if added := house_rules(game):
        duties.append(page("house-rules-on", rules=added))
    # Not a list, whose "and" would read as "Ana may trade with Ben and Cy".
    told = reduce(lambda first, then: page("duties", first=first, then=then), duties)
    return Stage(title, told)


def _place(state: Asshole, player: Player) -> Place:
    game, who = state.game, player.id
    title = state.ladder.get(who)
    place = Place(player, badge=title_of(title, player) if title else "")
    if game is None:
        if not title:
            return place
        rung = state.ranks.index(who) + 1
        card = Card(str(rung), name=page("rank", n=rung))
        return replace(place, card=card, lit=rung == 1)
    if who in game.places:
        status = page("out-in-place", n=game.places.index(who) + 1)
        return replace(place, card=Card("–", look="empty", name=page("no-cards")), status=status)
    if not game.refereed:
        return replace(place, card=_BACK)
    held = game.hands.get(who, 0)
    hand = page("holds", n=held)
    place = replace(place, card=Card(str(held), look="back", name=hand), hand=hand)
    if game.trick and who in game.trick.passed:
        return replace(place, status=page("passed"), faded=True)
    return replace(place, status=page("turn-mark"), lit=True) if who == game.turn else place
