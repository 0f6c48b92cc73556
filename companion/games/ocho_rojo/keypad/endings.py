"""A drink to finish, and the end of the round."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import Player, say, show, term
from companion.engine.action import action
from companion.games.ocho_rojo.rules import MODE
from companion.keypad.screen import Screen
from companion.keypad.screens.summary import Summary
from companion.keypad.view import View, seats

if TYPE_CHECKING:
    from companion.games.ocho_rojo.keypad.host import OchoRojoHost


class Finish(Screen):
    """O8 to O10. There is no timer: a drink takes as long as it takes."""

    help = say("help-finish")

    def __init__(self, host: OchoRojoHost) -> None:
        super().__init__(host.panel)
        self._host = host

    @property
    def _finishers(self) -> tuple[Player, ...]:
        return self.table.each(self._host.round.turn.to_finish)

    def view(self) -> View:
        round, players = self._host.round, self._finishers
        may_shoot = round.turn.lone_red_eight is not None and round.house["shot-option"] == "on"
        return View(
            show("hint-finish-or-shot" if may_shoot else "hint-finish"),
            show("finish", names=players),
            big=show("red-eight"),
            lines=(players,),
            lights=seats(players),
        )

    def shown(self) -> None:
        if not self.seen:
            self.panel.aside(say("go-when-finished"))

    def press(self, key: Key) -> bool:
        if key is Key.GO:
            self.panel.record(action("finished"))
        elif key is Key.ZERO:
            self.panel.record(action("shot", self._finishers[0]))
        return key in (Key.GO, Key.ZERO)


class RoundOver(Summary):
    def __init__(self, host: OchoRojoHost) -> None:
        super().__init__(host.panel)
        self._host = host

    def view(self) -> View:
        lines = (show("round-summary", round=self._host.state.rounds, n=self._host.round.turns),)
        return View(show("hint-next-round"), term(MODE), big=show("round-over"), lines=lines)

    def shown(self) -> None:
        if not self.seen:
            self.panel.aside(say("round-over"))
        super().shown()
