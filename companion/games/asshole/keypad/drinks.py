"""A11: pick the giver, pick the victim, one drink."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from companion.base.words import Player, say, show
from companion.engine.action import action
from companion.keypad.screens.lists import Pick

if TYPE_CHECKING:
    from companion.games.asshole.keypad.host import AssholeHost
    from companion.keypad.panel import Panel


class _Ask(Pick):
    lapses = True

    def __init__(
        self, panel: Panel, question: str, choose: Callable[[Player], None], among: Sequence[int]
    ) -> None:
        super().__init__(panel, show(question), choose, among or None)
        self._question = question

    def shown(self) -> None:
        self.panel.say(say(self._question))


def give_a_drink(host: AssholeHost) -> None:
    """Both picks come before any refusal, or they would land on the game and put people out."""
    panel, ranks = host.panel, host.state.ranks

    def giver_is(giver: Player) -> None:
        def victim_is(victim: Player) -> None:
            panel.finish(action("drink", giver, victim))

        below = ranks[ranks.index(giver.id) + 1 :] if giver.id in ranks else ()
        panel.open(_Ask(panel, "drink-for", victim_is, below))

    panel.open(_Ask(panel, "who-gives", giver_is, ranks[:-1]))
