"""Ranks alone: the box is told only who goes out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import say, show
from companion.engine.action import action
from companion.games.asshole.keypad.drinks import give_a_drink
from companion.keypad.screen import Screen
from companion.keypad.view import View, seat_item, seats

if TYPE_CHECKING:
    from companion.games.asshole.keypad.host import AssholeHost


class WhoIsOut(Screen):
    help = say("help-who-is-out")

    def __init__(self, host: AssholeHost) -> None:
        super().__init__(host.panel)
        self._host = host

    def view(self) -> View:
        game = self._host.state.playing
        places = {who: show("place", n=place) for place, who in enumerate(game.places, 1)}
        players = self.table.players
        return View(
            show("hint-out-or-drink" if self._host.state.ranks else "hint-out"),
            show("who-is-out-next" if places else "who-is-out-first"),
            items=tuple(seat_item(p, places.get(p.id, ""), marked=p.id in places) for p in players),
            lights=seats(self.table.each(game.hands)),
        )

    def press(self, key: Key) -> bool:
        if key is Key.TOKEN:
            give_a_drink(self._host)
        elif player := self.picked(key):
            self.panel.record(action("out", player))
        else:
            return False
        return True
