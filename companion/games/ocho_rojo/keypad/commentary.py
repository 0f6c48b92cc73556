"""What the box says of a round, besides who drinks for how long."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.base.ports import Effect
from companion.base.words import say, show, term
from companion.engine.action import COUNT, Event
from companion.engine.history import Entry
from companion.games.ocho_rojo.rules import penalties
from companion.games.ocho_rojo.rules.cards import DRAW_FOUR, PRIMES, RED_EIGHT, WILD
from companion.games.ocho_rojo.rules.state import OchoRojo, Turn

if TYPE_CHECKING:
    from companion.keypad.panel import Panel

_SAID_AND_SHOWN = ("token-taken", "no-token-left", "excused", "let-off")


def announce(panel: Panel, entry: Entry, before: OchoRojo, game: OchoRojo) -> None:
    if game.round is None:
        return
    table = entry.night.table
    for event in entry.events:
        players = table.each(event.who)
        if event.kind in _SAID_AND_SHOWN:
            panel.aside(say(event.kind, names=players))
            panel.face.note(show(event.kind))
        elif event.kind == "dealt" and event.by is not None:
            panel.say(say("deal", name=table.player(event.by), n=event.amounts[0]))
            if game.rounds == 1:
                panel.say(say("whole-round"))
        elif event.kind == "flip":
            _flip(panel, game.latest.turn)
        elif event.kind == "token-spent":
            _token(panel, event, before.latest.turn)
        elif event.kind == "shot":
            panel.aside(say("shot", names=players))
        elif event.kind in penalties.KINDS:
            _penalty(panel, entry, event)


def _flip(panel: Panel, turn: Turn) -> None:
    table = panel.night.table
    drawers, draw_fours = turn.showing(RED_EIGHT), turn.showing(DRAW_FOUR)
    if drawers:
        panel.voice.herald(Effect.SIREN)
        kind = "together" if len(drawers) > 1 else "twice"
        names = table.each(turn.finishers or drawers)
        if turn.lone_red_eight is not None:
            panel.say(say("red-eight", names=names))
        elif turn.finishers:
            panel.say(say(f"red-eight-{kind}", names=names, drawers=table.each(drawers)))
        else:
            panel.say(say("red-eight-for-all"))
    if draw_fours and not turn.total:
        panel.aside(say("draw-four-wasted"))
    elif len(draw_fours) > 1:
        panel.aside(say("draw-fours-backfire"))
    elif not (turn.total or drawers or turn.showing(WILD)):
        panel.say(say("dead-turn"))
        panel.face.note(show("dead-turn"))


def _token(panel: Panel, spent: Event, before: Turn) -> None:
    (victim,) = spent.who
    spent_one_too = before.cards[victim] in PRIMES and victim not in before.movable
    key = "token-comes-back" if spent_one_too else "token-spent"
    panel.aside(say(key, name=panel.night.table.player(victim)))


def _penalty(panel: Panel, entry: Entry, called: Event) -> None:
    """One that has a count of its own is named in that count's verdict."""
    if all(event.kind != COUNT for event in entry.events):
        players = entry.night.table.each(called.who)
        panel.aside(say("penalty", what=term(called.kind), names=players))
    elif panel.counts.running:
        panel.face.note(show("penalty-next"))
