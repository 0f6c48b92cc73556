"""The ranks, and the coronation that ends a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.text import keyword
from companion.base.words import show, term
from companion.engine.table import Table
from companion.games.asshole.keypad.drinks import give_a_drink
from companion.games.asshole.rules import title_of
from companion.games.asshole.rules.state import Asshole
from companion.keypad.screens.summary import Summary
from companion.keypad.view import ROWS, Item, View, seats

if TYPE_CHECKING:
    from companion.games.asshole.keypad.host import AssholeHost

_A_RUNG = 1.5


def ladder_items(table: Table, state: Asshole) -> tuple[Item, ...]:
    """Titles are written in full while the ladder fits one column."""
    rungs = [(table.player(who), title) for who, title in state.ladder.items()]
    if len(rungs) <= ROWS:
        return tuple(Item("", player, title_of(title)) for player, title in rungs)
    return tuple(Item(term(f"short-{keyword(title)}"), player) for player, title in rungs)


class Coronation(Summary):
    """The lights walk down the ladder once, and then the President's stays on."""

    def __init__(self, host: AssholeHost) -> None:
        super().__init__(host.panel)
        self._host = host
        self._rung = 0

    def view(self) -> View:
        state, hint = self._host.state, show("hint-next-game")
        if not state.ranks:
            return View(hint, big=show("game-over"), lines=(show("no-ranks"),))
        lit = state.ranks[self._rung if self._rung < len(state.ranks) else 0]
        return View(
            hint,
            show("hail", name=self.table.player(state.ranks[0])),
            items=ladder_items(self.table, state),
            lights=seats([self.table.player(lit)]),
        )

    def shown(self) -> None:
        if not self.seen:
            self.panel.later(2 * _A_RUNG, self._step_down)
        super().shown()

    def press(self, key: Key) -> bool:
        if key is Key.TOKEN:
            give_a_drink(self._host)
        return key is Key.TOKEN or super().press(key)

    def _step_down(self) -> None:
        self._rung += 1
        if self._rung < len(self._host.state.ranks):
            self.panel.later(_A_RUNG, self._step_down)
