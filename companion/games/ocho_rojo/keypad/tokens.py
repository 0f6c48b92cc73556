"""O11: spending tokens."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import Player, say, show
from companion.engine.action import action
from companion.keypad.screen import Draft, Screen
from companion.keypad.screens.verdict import by_length
from companion.keypad.view import View, seat_item, seats

if TYPE_CHECKING:
    from companion.games.ocho_rojo.keypad.host import OchoRojoHost


@dataclass(frozen=True, slots=True)
class _Spending:
    begun: bool = False
    giver: Player | None = None


class Tokens(Screen):
    help = say("help-tokens")

    def __init__(self, host: OchoRojoHost) -> None:
        super().__init__(host.panel)
        self._host = host
        self._draft = Draft(_Spending())

    @property
    def _spenders(self) -> tuple[Player, ...]:
        return self.table.each(self._host.round.spenders)

    def view(self) -> View:
        draft, spenders, total = self._draft.now, self._spenders, self._host.round.turn.total
        if not draft.begun:
            big, lines = show("seconds", n=total), (show("could-spend", names=spenders),)
            return View(
                show("hint-tokens"), show("token"), big=big, lines=lines, lights=seats(spenders)
            )
        if draft.giver is None:
            title, players = show("whose-token"), spenders
        else:
            title = show("token-to", n=total)
            players = tuple(player for player in self.table.players if player.id != draft.giver.id)
        seconds = self._host.seconds
        items = tuple(seat_item(player, seconds.get(player.id, "")) for player in players)
        return View(show("hint-pick"), title, items=items, lights=seats(players))

    def shown(self) -> None:
        if not self.seen:
            groups = by_length(self.table, self._host.seconds)
            owed = (say("owes", names=players, n=n) for n, players in groups.items())
            self.panel.say(*owed, say("could-spend", names=self._spenders))

    def press(self, key: Key) -> bool:
        draft, player = self._draft.now, self.picked(key)
        if key is Key.GO:
            self._draft.clear()
            self._host.decide()
        elif key is Key.TOKEN and not draft.begun:
            lone = self._spenders[0] if len(self._spenders) == 1 else None
            self._draft.set(_Spending(True, lone))
            self.panel.say(say("token-to" if lone else "whose-token"))
        elif not (draft.begun and player):
            return False
        elif draft.giver:
            self.panel.record(action("token", self.table.player(draft.giver.id), player))
        else:
            if player not in self._spenders:  # the rules know why not
                self.panel.night.apply(action("token", player, self._spenders[0]))
            self._draft.set(_Spending(True, player))
            self.panel.say(say("token-to"))
        return True

    def back(self) -> bool:
        return self._draft.back()
