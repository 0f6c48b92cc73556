"""A verdict and a count on a phone and on the TV. They look the same in every game."""

from dataclasses import replace
from typing import Any

from companion.base.words import Player, term
from companion.live.commands import StartCount
from companion.live.counts import Counting, Seconds, Verdict
from companion.live.table import LiveTable
from companion.phones.game_ui import Legal, PhoneUI, waiting_for
from companion.phones.teaching import reasons
from companion.phones.views import (
    Button,
    Dial,
    Group,
    PhoneView,
    Place,
    Scoreboard,
    Stage,
    Words,
    page,
)

_MOST_NAMED = 4
_MOST_LETTERS = 32
"""In all the names of a headline. More would crowd the line below it off a TV."""


def on_the_scoreboard(board: Scoreboard, table: LiveTable) -> Scoreboard:
    """The game's scoreboard, with the verdict or the count laid over it if there is one."""
    count = table.phase
    if not isinstance(count, Counting | Verdict):
        return board
    left = _left(count)

    def shown(place: Place) -> Place:
        if seconds := left.get(place.player.id):
            return replace(place, status=page("seconds", n=seconds), lit=True, faded=False)
        return replace(place, status=page("done")) if place.player.id in left else place

    headline = _who_drinks(table, left)
    if isinstance(count, Counting):
        detail = page("paused" if count.paused else "count-along")
        stage = Stage(headline, detail, dial=_table_dial(count))
    else:
        stage = Stage(
            headline, _reason(count) or page("go-to-count" if count.waits else "get-ready")
        )
    stage = replace(stage, mood="warm", lines=reasons(table))
    return replace(board, stage=stage, places=tuple(map(shown, board.places)))


def on_a_phone(view: PhoneView, game: PhoneUI[Any], me: Player, legal: Legal) -> PhoneView:
    """The game's view, with the verdict or the count laid over it if there is one."""
    table, count = game.table, game.table.phase
    if not isinstance(count, Counting | Verdict):
        return view
    if not _left(count).get(me.id) and (instead := game.instead_of_counting(me)):
        return replace(view, stage=instead)
    view = _on_a_phone(view, table, count, me, legal)
    return replace(view, stage=replace(view.stage, lines=reasons(table)))


def _on_a_phone(
    view: PhoneView, table: LiveTable, count: Counting | Verdict, me: Player, legal: Legal
) -> PhoneView:
    left = _left(count)
    others = _who_drinks(table, left)
    mine = Dial(left[me.id], left[me.id], count.seconds[me.id]) if left.get(me.id) else None
    if isinstance(count, Counting):
        if mine:
            stage = Stage(page("drink"), page("for-seconds", n=mine.of), (), mine, "warm")
        else:
            headline = page("time-up" if me.id in left else "count-along")
            stage = Stage(headline, others, dial=_table_dial(count))
        return replace(view, stage=replace(stage, detail=page("paused")) if count.paused else stage)
    if not mine:
        go = waiting_for(*table.night.table.each(count.seconds)) if count.waits else ""
        return replace(view, stage=Stage(others, page("get-ready-to-count"), footnote=go))
    stage = Stage(page("you-drink", n=mine.of), _reason(count), dial=mine, mood="warm")
    if StartCount() not in legal:
        return replace(view, stage=stage)
    start = Button("start", page("start-count"), StartCount(), strong=True)
    moment = (table.history.latest.line, *count.seconds)
    return replace(view, stage=stage, groups=(Group("count", moment, (start,)), *view.groups))


def _reason(verdict: Verdict) -> Words:
    return "" if verdict.reason == "turn" else term(f"count-{verdict.reason}")


def _who_drinks(table: LiveTable, left: Seconds) -> Words:
    drinkers = tuple(player for player in table.night.table.players if left.get(player.id))
    letters = sum(len(player.name) for player in drinkers)
    if len(drinkers) > _MOST_NAMED or (len(drinkers) > 2 and letters > _MOST_LETTERS):
        return page("many-drinking", n=len(drinkers))
    return page("drinking", names=drinkers) if drinkers else ""


def _left(count: Counting | Verdict) -> Seconds:
    return count.left if isinstance(count, Counting) else count.seconds


def _table_dial(count: Counting) -> Dial:
    number = max(1, count.number)
    return Dial(number, count.length - number + 1, count.length)
