"""The first page of the menu. Each entry keeps its digit, whatever else is on offer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import show, term
from companion.engine.action import action
from companion.keypad.menu.house import house_rules
from companion.keypad.menu.players import players
from companion.keypad.menu.sound import sound
from companion.keypad.screen import Screen
from companion.keypad.screens.lists import Choice, Menu, Pages, page
from companion.keypad.screens.questions import Confirm
from companion.keypad.screens.setup import HowMany
from companion.keypad.selftest.walk import SelfTest
from companion.keypad.view import Item, View

if TYPE_CHECKING:
    from companion.keypad.panel import Panel


class _Main(Screen):
    def __init__(self, panel: Panel, choices: Mapping[int, Choice]) -> None:
        super().__init__(panel)
        self._choices = dict(sorted(choices.items(), key=lambda entry: entry[0] or 10))

    def view(self) -> View:
        items = tuple(Item(digit, choice.label) for digit, choice in self._choices.items())
        return View(show("hint-list"), items=items)

    def press(self, key: Key) -> bool:
        if key is Key.GO:
            self.panel.finish()
        elif key.digit is not None and key.digit in self._choices:
            self._choices[key.digit].choose()
        else:
            return False
        return True


def main_menu(panel: Panel) -> Screen:
    def opens(label: str, screen: Callable[[Panel], Screen]) -> Choice:
        return Choice(show(f"menu-{label}"), lambda: panel.open(screen(panel)))

    choices = {6: opens("sound", sound), 9: opens("off", _switch_off)}
    if "phones" in panel.extras:
        choices[8] = panel.extras["phones"]
    if panel.setup:
        choices[1] = opens("self-test", SelfTest)
        if "nights" in panel.extras:
            choices[7] = panel.extras["nights"]
        return _Main(panel, choices)
    choices |= {
        2: opens("players", players),
        4: opens("standings", _standings),
        5: opens("rules", house_rules),
        7: opens("game", _change_game),
    }
    for host in sorted(panel.hosts, key=lambda host: host is panel.host):
        choices |= host.menu(playing=host is panel.host)
    return _Main(panel, choices)


def _standings(panel: Panel) -> Screen:
    pages = [each for host in panel.hosts for each in host.standings()]
    return Pages(panel, pages or [page(show("menu-standings"), lines=[show("none")])])


def _change_game(panel: Panel) -> Screen:
    def new_night() -> None:
        panel.finish()
        panel.setup = HowMany(panel)

    choices = [
        Choice(term(mode), partial(panel.finish, action("game", mode)))
        for mode in panel.scribe.book.modes
    ]
    choices.append(Choice(show("new-night"), new_night))
    if "nights" in panel.extras:
        choices.append(panel.extras["nights"])
    return Menu(panel, "", lambda: choices, per_page=5)


def _switch_off(panel: Panel) -> Screen:
    unsaved = panel.scribe.unsaved
    detail = show("switch-off-unsaved", n=unsaved) if unsaved else show("switch-off-detail")
    return Confirm(panel, show("switch-off"), detail, panel.listener.switch_off)
