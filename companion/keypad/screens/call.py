"""What the dome opens: pick one or more players, and GO."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from companion.base.draft import Draft
from companion.base.keys import Key
from companion.base.words import Player, Text, say, show
from companion.keypad.screen import STAY, Back, Close, Response, Say, Screen, stay_if, toggled
from companion.keypad.view import View, lights_of, seat_item
from companion.live.commands import Accuse
from companion.live.table import LiveTable

END_CALL = Close(spares_typing=True)


@dataclass(frozen=True, slots=True)
class Charge:
    kind: str
    picks: tuple[int, ...] = ()


class CallScreen(Screen):
    """A call that is being made. A count that is running carries on beneath it."""

    help = say("help-call")
    picks_players = True
    half_made = True

    def __init__(self, table: LiveTable, kind: str) -> None:
        super().__init__(table)
        self.charge = Draft(Charge(kind))

    @property
    def accused(self) -> tuple[Player, ...]:
        return tuple(player for player in self.seats.players if player.id in self.charge.now.picks)

    @abstractmethod
    def title(self) -> Text: ...

    def make(self) -> Response:
        """GO, with somebody picked."""
        return END_CALL, Accuse(self.charge.now.kind, tuple(player.id for player in self.accused))

    def reminder(self) -> Text:
        if self.accused:
            return say("call-needs-go", what=self.title(), names=self.accused)
        return say("call-needs-a-pick")

    def hint(self) -> Text:
        return show("hint-call")

    def view(self) -> View:
        accused = self.accused
        items = tuple(seat_item(player, marked=player in accused) for player in self.seats.players)
        return View(self.hint(), self.title(), items=items, lights=lights_of(accused))

    def press(self, key: Key) -> Response | None:
        charge = self.charge.now
        if player := self.picked(key):
            self.charge.set(replace(charge, picks=toggled(charge.picks, player.id)))
            return STAY
        if key is not Key.GO:
            return None
        return self.make() if self.accused else (Back(), Say(say("no-call")))

    def back(self) -> Response | None:
        return stay_if(self.charge.back())
