"""What the box says of a round, besides who drinks for how long."""

from companion.base.pictures import Card
from companion.base.ports import Effect
from companion.base.words import say, show, term
from companion.engine.action import COUNT, Event
from companion.engine.history import Entry
from companion.engine.table import Table
from companion.games.ocho_rojo.rules import penalties
from companion.games.ocho_rojo.rules.cards import DRAW_FOUR, PRIMES, RED_EIGHT, WILD
from companion.games.ocho_rojo.rules.state import OchoRojo, Turn
from companion.live.announcer import Announcer

_OF_A_TOKEN = ("token-taken", "no-token-left")
_SAID_AND_SHOWN = ("excused", "let-off", "away", "back")


def announce(
    announcer: Announcer, entry: Entry, before: OchoRojo, game: OchoRojo, *, counting: bool
) -> None:
    if game.round is None:
        return
    table = entry.night.table
    for event in entry.events:
        players = table.each(event.who)
        if event.kind in _OF_A_TOKEN:
            announcer.afterwards(say(event.kind, names=players))
            announcer.note(show(event.kind))
        elif event.kind in _SAID_AND_SHOWN:
            announcer.aside(say(event.kind, names=players))
            announcer.note(show(event.kind))
        elif event.kind == "dealt" and event.by is not None:
            announcer.say(say("deal", name=table.player(event.by), n=event.amounts[0]))
            if game.rounds == 1 and entry.action.verb == "game":
                announcer.say(say("whole-round"))
        elif event.kind == "flip":
            _flip(announcer, table, game.latest.turn)
        elif event.kind == "token-spent":
            _token(announcer, table, event, before.latest.turn, game)
        elif event.kind == "round-over" and game.latest.turns < game.latest.last_turn:
            announcer.say(say("ended-early"))
            announcer.note(show("ended-early"))
        elif event.kind == "shot":
            announcer.aside(say("shot", names=players))
        elif event.kind in penalties.KINDS:
            _penalty(announcer, entry, event, counting=counting)


def _flip(announcer: Announcer, table: Table, turn: Turn) -> None:
    drawers, draw_fours = turn.showing(RED_EIGHT), turn.showing(DRAW_FOUR)
    if drawers:
        announcer.celebrate(Effect.SIREN, Card("8"), show("red-eight"))
        kind = "together" if len(drawers) > 1 else "twice"
        names = table.each(turn.finishers or drawers)
        if turn.lone_red_eight is not None:
            announcer.say(say("red-eight", names=names))
        elif turn.finishers:
            announcer.say(say(f"red-eight-{kind}", names=names, drawers=table.each(drawers)))
        else:
            announcer.say(say("red-eight-for-all"))
    if draw_fours and not turn.total:
        announcer.aside(say("draw-four-wasted"))
    elif len(draw_fours) > 1:
        announcer.afterwards(say("draw-fours-backfire"))
    elif not (turn.total or drawers or turn.showing(WILD)):
        announcer.say(say("dead-turn"))
        announcer.note(show("dead-turn"))


def _token(announcer: Announcer, table: Table, spent: Event, before: Turn, game: OchoRojo) -> None:
    """The victim hears it at once only if the verdict must wait for somebody else's token."""
    (victim,) = spent.who
    spent_one_too = before.cards[victim] in PRIMES and victim not in before.movable
    key = "token-comes-back" if spent_one_too else "token-spent"
    announcer.afterwards(say(key, name=table.player(victim)))
    if game.latest.spenders:
        owed = game.latest.owed_by_the_house[victim]
        announcer.say(say("owes", names=table.each(spent.who), n=owed))


def _penalty(announcer: Announcer, entry: Entry, called: Event, *, counting: bool) -> None:
    """One that has a count of its own is named in that count's verdict."""
    if all(event.kind != COUNT for event in entry.events):
        players = entry.night.table.each(called.who)
        announcer.aside(say("penalty", what=term(called.kind), names=players))
    elif counting:
        announcer.note(show("penalty-next"))
