"""Ocho Rojo's entries in the menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.base.words import Player, Value, show, term
from companion.engine.action import action
from companion.games.ocho_rojo.rules import LIMITS
from companion.keypad.screens.lists import Choice, Pick
from companion.keypad.screens.questions import Number

if TYPE_CHECKING:
    from companion.games.ocho_rojo.keypad.host import OchoRojoHost


def entries(host: OchoRojoHost) -> dict[int, Choice]:
    panel = host.panel

    def excuse(player: Player) -> None:
        panel.expect_a_stray_go()
        panel.finish(action("tcb", player))

    return {
        1: Choice(show("menu-end-round"), lambda: panel.finish(action("end"))),
        3: Choice(show("menu-tcb"), lambda: panel.open(Pick(panel, show("who-tcb"), excuse))),
    }


def own_limit(host: OchoRojoHost) -> Choice:
    """Nothing is said at any step, so that nobody else need know."""
    panel = host.panel

    def ask(player: Player) -> None:
        def choose(seconds: int) -> None:
            panel.finish(action("limit", player, seconds or "off"))

        current: Value = host.state.limits.get(player.id) or term("value-off")
        title, allowed = show("limit-for", name=player), range(LIMITS[-1] + 1)
        panel.open(Number(panel, title, current, allowed, choose, show("limit-detail")))

    return Choice(show("limit"), lambda: panel.open(Pick(panel, show("who-limit"), ask)))
