"""Who drinks for how long, just before the count."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.loop import Job
from companion.base.words import Player, Text, say, show, term
from companion.engine.table import Table
from companion.keypad.screen import Screen
from companion.keypad.view import Item, View, seats

if TYPE_CHECKING:
    from companion.keypad.panel import Panel

Seconds = Mapping[int, int]
"""By player id, in seat order."""


def by_length(table: Table, seconds: Seconds) -> dict[int, tuple[Player, ...]]:
    """Who drinks together, the longest drink first."""
    return {
        length: table.each(who for who in seconds if seconds[who] == length)
        for length in sorted(set(seconds.values()), reverse=True)
    }


def who_drinks(table: Table, seconds: Seconds) -> list[Text]:
    groups = by_length(table, seconds)
    return [
        say("drinks-too" if place else "drinks", names=players, n=length)
        for place, (length, players) in enumerate(groups.items())
    ]


def seconds_view(table: Table, seconds: Seconds, title: Text, hint: Text) -> View:
    players, lengths = table.each(seconds), set(seconds.values())
    if len(lengths) == 1:
        big = show("seconds", n=lengths.pop())
        return View(hint, title, big=big, lines=(players,), lights=seats(players))
    items = tuple(Item("", player, seconds[player.id]) for player in players)
    return View(hint, title, items=items, lights=seats(players))


class Verdict(Screen):
    """Starts the count when it has had its say, or at GO. One that `waits` needs the GO."""

    help = say("help-verdict")

    def __init__(
        self, panel: Panel, seconds: Seconds, reason: str, start: Job, *, waits: bool
    ) -> None:
        super().__init__(panel)
        self.seconds = seconds
        self.reason = reason
        self.waits = waits
        self._start = start

    @property
    def moving(self) -> bool:
        return not self.waits

    def view(self) -> View:
        return seconds_view(self.table, self.seconds, term(f"count-{self.reason}"), self.hint())

    def hint(self) -> Text:
        return show("hint-verdict-waits" if self.waits else "hint-verdict")

    def flourish(self) -> list[Text]:
        """What follows who drinks."""
        return [say(f"count-{self.reason}")]

    def shown(self) -> None:
        then = [say("go-to-count")] if self.waits else self.flourish()
        self.panel.say(*who_drinks(self.table, self.seconds), *then)

    def quiet(self) -> None:
        if not self.waits:
            self._start()

    def press(self, key: Key) -> bool:
        if key is Key.GO:
            self._start()
        return key is Key.GO
