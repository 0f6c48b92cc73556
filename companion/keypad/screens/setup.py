"""The start of a night: resume the last one, or the number of players, the game, and GO."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from companion.base.keys import SEAT_COLOURS, Key
from companion.base.words import Player, say, show, term
from companion.engine.action import Action, Refusal, action
from companion.engine.history import Entry, History
from companion.engine.night import Rulebook
from companion.keypad.screen import Screen
from companion.keypad.view import Item, View

if TYPE_CHECKING:
    from companion.keypad.panel import Panel


def opening_lines(
    book: Rulebook, rules: Mapping[str, str], names: Sequence[str], mode: str | None
) -> list[Action]:
    """The first lines of a night. Raises `Refusal` now, so that half a night is never saved."""
    house = {name: v for name, v in rules.items() if v != book.house_rules[name].default}
    lines = [action("players", *names), *(action("rule", *rule) for rule in house.items())]
    lines += [action("game", mode)] if mode else []
    rehearsal = History(book)
    for line in lines:
        rehearsal.play(line, 0)
    return lines


def start_night(panel: Panel, lines: Sequence[Action]) -> None:
    panel.setup = None
    panel.start_afresh()
    panel.scribe.new_night()
    for line in lines:
        panel.record(line)


class Offer(Screen):
    """The latest night is loaded beneath it. `unheard` are the counts that were cut short."""

    help = say("help-offer")

    def __init__(self, panel: Panel, unheard: Sequence[Entry]) -> None:
        super().__init__(panel)
        self._unheard = unheard

    def view(self) -> View:
        mode = self.panel.night.mode
        title = term(mode) if mode else show("product")
        return View(show("hint-offer"), title, big=show("resume"), lines=(self.table.players,))

    def shown(self) -> None:
        if not self.seen:
            self.panel.say(say("offer"))

    def press(self, key: Key) -> bool:
        panel = self.panel
        if key is Key.GO:
            panel.setup, panel.rewound = None, True
            for entry in self._unheard:
                panel.counts.add(entry, cut_short=True)
            panel.say(say("resumed"))
        elif key is Key.ONE:
            panel.setup = HowMany(panel, self)
        else:
            return False
        return True


class HowMany(Screen):
    help = say("help-how-many")

    def __init__(self, panel: Panel, came_from: Screen | None = None) -> None:
        super().__init__(panel)
        self._came_from = came_from

    def view(self) -> View:
        lines = (show("how-many-keys"),)
        title = show("leaving-night", name=self._left[0]) if self._left else show("product")
        return View(show("hint-how-many"), title, big=show("how-many"), lines=lines)

    @property
    def _left(self) -> tuple[Player, ...]:
        """The players of the night that a new one would take the place of."""
        return self.table.players

    def shown(self) -> None:
        if self._left and not self.seen:
            self.panel.say(say("leaving-night", names=self._left))
        self.panel.say(say("how-many"))

    def press(self, key: Key) -> bool:
        if key.seat == 1:
            raise Refusal("too-few-players")
        if key.seat:
            self.panel.setup = ChooseGame(self.panel, SEAT_COLOURS[: key.seat], self)
        return key.seat is not None

    def back(self) -> bool:
        """To the night that was being played, which is not touched before the new one starts."""
        if not self.panel.night.begun:
            return False
        self.panel.setup = self._came_from
        return True


class ChooseGame(Screen):
    """For a new night of these `names`, or else for the table as it sits."""

    help = say("help-choose-game")

    def __init__(
        self, panel: Panel, names: Sequence[str] = (), came_from: Screen | None = None
    ) -> None:
        super().__init__(panel)
        self._names = names
        self._came_from = came_from
        self._modes = list(panel.scribe.book.modes)
        self._chosen = self._modes[0]

    def view(self) -> View:
        size = len(self._names or self.table.players)
        items = tuple(
            Item(digit, term(mode), marked=mode == self._chosen)
            for digit, mode in enumerate(self._modes, 1)
        )
        lights = frozenset(range(1, len(self._names) + 1))
        return View(show("hint-choose-game"), show("players", n=size), items=items, lights=lights)

    def shown(self) -> None:
        self.panel.say(say("which-game"))

    def press(self, key: Key) -> bool:
        panel = self.panel
        if key.digit and key.digit <= len(self._modes):
            self._chosen = self._modes[key.digit - 1]
            panel.say(say("read", words=term(self._chosen)))
        elif key is not Key.GO:
            return False
        elif self._names:
            book, rules = panel.scribe.book, panel.settings.rules
            start_night(panel, opening_lines(book, rules, self._names, self._chosen))
        else:
            panel.record(action("game", self._chosen))
        return True

    def back(self) -> bool:
        if self._came_from:
            self.panel.setup = self._came_from
        return self._came_from is not None
