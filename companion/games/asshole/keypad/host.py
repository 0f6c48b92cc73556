"""Which screen a game has come to."""

from __future__ import annotations

from companion.base.words import Text, show
from companion.engine.action import action
from companion.engine.history import Entry
from companion.games.asshole.keypad import commentary, menu
from companion.games.asshole.keypad.ladder import Coronation, ladder_items
from companion.games.asshole.keypad.plays import Plays
from companion.games.asshole.keypad.who_is_out import WhoIsOut
from companion.games.asshole.rules import RULES
from companion.games.asshole.rules.state import Asshole
from companion.keypad.host import Host
from companion.keypad.screen import Screen
from companion.keypad.screens.call import Call
from companion.keypad.screens.lists import Choice, page, tally_pages
from companion.keypad.view import View


class _BrokenDecree(Call):
    def title(self) -> Text:
        return show("who-broke")

    def make(self) -> None:
        self.panel.finish(*(action("broke", player) for player in self.accused))


class AssholeHost(Host[Asshole]):
    rules = RULES

    def screen(self) -> Screen:
        game, started = self.state.game, self.panel.night.games_started
        if game is None:
            return self.keep((Coronation, started), lambda: Coronation(self))
        if game.turn is None:
            return self.keep((WhoIsOut, started), lambda: WhoIsOut(self))
        return self.keep((Plays, started, game.turn, game.trick), lambda: Plays(self))

    def call(self) -> Screen:
        return _BrokenDecree(self.panel)

    def announce(self, entry: Entry, before: Asshole) -> None:
        commentary.announce(self.panel, entry, before, self.state)

    def undone(self, entry: Entry) -> None:
        if entry.action.verb == "play" and isinstance(plays := self.screen(), Plays):
            plays.refill(entry.action.words[1:])

    def menu(self, *, playing: bool) -> dict[int, Choice]:
        return menu.entries(self, playing=playing)

    def standings(self) -> list[View]:
        items = ladder_items(self.panel.night.table, self.state)
        ladder = [page(show("ladder"), items=items)] if items else []
        return [*ladder, *tally_pages(self.panel, RULES.tallied)]
