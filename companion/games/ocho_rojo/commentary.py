"""What the box says of a round, and tells each phone, besides who drinks for how long."""

from collections.abc import Iterator

from companion.core.action import COUNT, Event
from companion.core.history import Entry
from companion.core.night import Night
from companion.core.pictures import Card
from companion.core.ports import Effect
from companion.core.seats import Seats
from companion.core.words import Text, page, say, show, term
from companion.games.ocho_rojo.rules import RULES, penalties
from companion.games.ocho_rojo.rules.cards import RED_EIGHT
from companion.games.ocho_rojo.rules.state import Round, Turn
from companion.live.game import News, Now
from companion.live.steps import Celebrate, Note, Priority, Say, Telling

_OF_A_TOKEN = ("token-taken", "no-token-left")
_SAID_AND_SHOWN = ("excused", "let-off", "away", "back")
_WARN_HOLDERS_AT = 3


def commentary(now: Now, entry: Entry, before: Night) -> Iterator[Telling]:
    game, seats = entry.night.state(RULES), entry.night.seats
    if entry.action.verb == "limit":
        yield from _limit(entry, before)
    if (round := game.round) is None:
        return
    for event in entry.events:
        players = seats.each(event.who)
        if event.kind == "token-taken" and round.turn.open and round.turn.total:
            yield Note(show(event.kind))  # a name ahead of a verdict would pass for a drinker
        elif event.kind in (*_OF_A_TOKEN, *_SAID_AND_SHOWN):
            yield from (Say(say(event.kind, names=players)), Note(show(event.kind)))
        elif event.kind == "dealt" and event.by is not None:
            yield Say(say("deal", name=seats.player(event.by), n=event.amounts[0]))
            yield from [Say(say("whole-round"))] * (
                game.rounds == 1 and entry.action.verb == "game"
            )
        elif event.kind == "flip":
            yield from _flip(seats, round)
        elif event.kind == "round-over":
            yield from _round_over(entry, round)
        elif event.kind == "shot":
            yield Say(say("shot", names=players))
        elif event.kind in penalties.KINDS:
            yield from _penalty(now, entry, event)


def red_eights(turn: Turn) -> Iterator[Telling]:
    """Who is to finish a drink is said when the box waits for that, after any count."""
    if not (drawers := turn.showing(RED_EIGHT)):
        return
    yield Celebrate(Effect.SIREN, Card("8", look="red"), show("red-eight"))
    if turn.lone_red_eight is not None:
        yield Say(say("red-eight"))
    elif turn.finishers:
        yield Say(say("red-eight-together" if len(drawers) > 1 else "red-eight-twice"))
    else:
        yield Say(say("red-eight-for-all"))


def _flip(seats: Seats, round: Round) -> Iterator[Telling]:
    turn = round.turn
    yield from red_eights(turn)
    if not (turn.total or turn.showing(RED_EIGHT)):
        yield from (Say(say("dead-turn")), Note(show("dead-turn")))
    if round.tokens and (to_go := round.last_turn - round.turns) == _WARN_HOLDERS_AT:
        yield Say(say("spend-soon", names=seats.each(round.tokens), n=to_go), Priority.OWED)
        yield Note(show("spend-soon", n=to_go))


def _round_over(entry: Entry, round: Round) -> Iterator[Telling]:
    night = entry.night
    if round.turns < round.last_turn:
        yield from (Say(say("ended-early")), Note(show("ended-early")))
    elif all(event.kind != COUNT for event in entry.events):  # or "leftover tokens" says as much
        yield Say(say("round-over"))
    if objection := night.objection(night.another_game):
        yield Say(objection, Priority.LATER)


def _penalty(now: Now, entry: Entry, called: Event) -> Iterator[Telling]:
    """One that has a count of its own is named in that count's verdict."""
    if all(event.kind != COUNT for event in entry.events):
        yield Say(say("penalty", what=term(called.kind), names=entry.night.seats.each(called.who)))
    elif now.counts.running:
        yield Note(show("penalty-next"))


def _limit(entry: Entry, before: Night) -> Iterator[Telling]:
    """The table hears when an open limit is raised or lifted, so nobody does that unnoticed."""
    player = entry.night.seats.seated(entry.action.words[0])
    was, limit = (night.state(RULES).limits.get(player.id) for night in (before, entry.night))
    if was and not limit:
        yield Say(say("limit-lifted", name=player), Priority.OWED)
    elif was and limit and limit > was:
        yield Say(say("limit-raised", name=player, n=limit), Priority.OWED)


def news(entry: Entry) -> Iterator[News]:
    for event in entry.events:
        if text := _news(event, entry.night.seats):
            yield from (News(who, text) for who in event.who)
        elif event.kind == "flip":
            for who, card in zip(event.who, entry.action.words, strict=True):
                about_it = (w for w in entry.warnings if w.values["card"] == term(f"uno-{card}"))
                yield from (News(who, warning) for warning in about_it)


def _news(event: Event, seats: Seats) -> Text | None:
    if event.kind in ("token-spent", "share-given") and event.by is not None:
        return page(f"news-{event.kind}", name=seats.player(event.by), n=event.amounts[0])
    if event.kind in (*_OF_A_TOKEN, "excused", "let-off"):
        return page(f"news-{event.kind}", what=term("tcb"))
    return page("news-penalty", what=term(event.kind)) if event.kind in penalties.KINDS else None
