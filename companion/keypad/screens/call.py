"""What the dome opens: pick one or more players, and GO."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import Player, Text, say, show
from companion.keypad.screen import Draft, Screen, toggled
from companion.keypad.view import View, seat_item, seats

if TYPE_CHECKING:
    from companion.keypad.panel import Panel


@dataclass(frozen=True, slots=True)
class Charge:
    picks: tuple[int, ...] = ()
    kind: str = ""


class Call(Screen):
    """A count that is running carries on beneath it."""

    help = say("help-call")
    pauses = False
    lapses = True

    def __init__(self, panel: Panel, kind: str = "") -> None:
        super().__init__(panel)
        self.charge = Draft(Charge(kind=kind))

    @property
    def accused(self) -> tuple[Player, ...]:
        return tuple(player for player in self.table.players if player.id in self.charge.now.picks)

    @abstractmethod
    def title(self) -> Text: ...

    @abstractmethod
    def make(self) -> None:
        """GO, with somebody picked."""

    def hint(self) -> Text:
        return show("hint-call")

    def other_key(self, key: Key) -> bool:
        return False

    def view(self) -> View:
        accused = self.accused
        items = tuple(seat_item(player, marked=player in accused) for player in self.table.players)
        return View(self.hint(), self.title(), items=items, lights=seats(accused))

    def press(self, key: Key) -> bool:
        charge = self.charge.now
        if player := self.picked(key):
            self.charge.set(replace(charge, picks=toggled(charge.picks, player.id)))
        elif key is not Key.GO:
            return self.other_key(key)
        elif self.accused:
            self.make()
        else:
            self.panel.overlays.pop()
            self.panel.say(say("no-call"))
        return True

    def back(self) -> bool:
        return self.charge.back()
