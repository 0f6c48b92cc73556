"""Coming, going and names."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from companion.base.keys import SEAT_COLOURS
from companion.base.words import Player, show
from companion.engine.action import action
from companion.engine.table import Table
from companion.keypad.screen import Screen
from companion.keypad.screens.lists import Choice, Menu, Pick
from companion.keypad.screens.naming import ask_for_a_name

if TYPE_CHECKING:
    from companion.keypad.panel import Panel

_MOST_RETURNERS = 8


def players(panel: Panel) -> Screen:
    def picks(label: str, choose: Callable[[Player], None]) -> Choice:
        return Choice(show(label), lambda: panel.open(Pick(panel, show(f"who-{label}"), choose)))

    def at_once(verb: str, player: Player) -> None:
        panel.expect_a_stray_go(0.75)  # no longer than the shortest goodbye
        panel.finish(action(verb, player))

    def choices() -> list[Choice]:
        breaks = panel.taste.break_minutes
        return [
            picks("leave", partial(at_once, "leave")),
            Choice(show("join"), partial(_join, panel)),
            picks("rename", partial(_rename, panel)),
            picks("dealer", partial(at_once, "dealer")),
            *(choice for host in panel.hosts for choice in host.player_choices()),
            Choice(
                show("breaks-every", n=breaks.value) if breaks.value else show("breaks-off"),
                breaks.turn,
            ),
        ]

    return Menu(panel, show("menu-players"), choices, per_page=8)


def _rename(panel: Panel, player: Player) -> None:
    def rename(name: str) -> None:
        panel.finish(action("rename", panel.night.table.player(player.id), name))

    ask_for_a_name(panel, show("name-for", name=player), rename)


def _join(panel: Panel) -> None:
    table = panel.night.table
    colour = _free_colour(table)
    panel.night.apply(action("join", colour))  # a refusal comes before a name has been typed
    first = (colour, *(player.name for player in _gone(table)))
    ask_for_a_name(panel, show("who-joins"), lambda name: panel.finish(action("join", name)), first)


def _free_colour(table: Table) -> str:
    colour = SEAT_COLOURS[(table.next_seat or 1) - 1]
    names = (colour if n == 1 else f"{colour} {n}" for n in count(1))
    return next(name for name in names if table.called(name) not in table.players)


def _gone(table: Table) -> list[Player]:
    """The latest arrivals among those who have left."""
    everyone = next(who for who in count() if not table.knows(who))
    gone = [who for who in range(everyone) if who not in table.ids]
    return list(table.each(gone[-_MOST_RETURNERS:]))
