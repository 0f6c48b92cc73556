"""Giving a player a name: one that the box knows, or multi-tap letters."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import Text, say, show
from companion.keypad.screen import Draft, Screen
from companion.keypad.screens.lists import Choice, Menu
from companion.keypad.view import View

if TYPE_CHECKING:
    from companion.keypad.panel import Panel

_LETTERS = (" 0", "-'.1", "abc2", "def3", "ghi4", "jkl5", "mno6", "pqrs7", "tuv8", "wxyz9")
_SAME_LETTER_FOR = 1.2
_LONGEST = 17
"""What the screen can show. A phone or a record can give a longer one."""


def ask_for_a_name(
    panel: Panel, title: Text, choose: Callable[[str], None], first: tuple[str, ...] = ()
) -> None:
    """`first` are offered ahead of the saved names. Names in use at the table are left out."""
    table = panel.night.table

    def typed(name: str) -> None:
        choose(name)
        panel.taste.remember_name(name)

    names = [
        name
        for name in dict.fromkeys((*first, *panel.taste.names()))
        if table.called(name) not in table.players
    ]
    choices = [Choice(show("type-a-name"), lambda: panel.open(_Letters(panel, title, typed)))]
    choices += [Choice(name[:18], partial(choose, name)) for name in names]
    panel.open(Menu(panel, title, lambda: choices))


@dataclass(frozen=True, slots=True)
class _Typed:
    text: str = ""
    key: Key | None = None
    at: float = 0.0

    @property
    def name(self) -> str:
        return " ".join(word.capitalize() for word in self.text.split(" "))


class _Letters(Screen):
    help = say("help-letters")

    def __init__(self, panel: Panel, title: Text, choose: Callable[[str], None]) -> None:
        super().__init__(panel)
        self._title = title
        self._choose = choose
        self._typed = Draft(_Typed())

    def view(self) -> View:
        legend = (show("letters-1"), show("letters-2"))
        big = f"{self._typed.now.name}_"
        return View(show("hint-letters"), self._title, big=big, lines=legend)

    def press(self, key: Key) -> bool:
        typed, now = self._typed.now, self.panel.loop.now()
        if key is Key.GO and typed.text.strip():
            self._choose(typed.name.strip())
        elif key is Key.WILD:
            self._typed.set(_Typed(typed.text))
        elif key.digit is None:
            return False
        elif key is typed.key and now - typed.at < _SAME_LETTER_FOR:
            letters = _LETTERS[key.digit]
            following = letters[(letters.index(typed.text[-1]) + 1) % len(letters)]
            self._typed.set(_Typed(typed.text[:-1] + following, key, now))
        elif len(typed.text) < _LONGEST:
            self._typed.set(_Typed(typed.text + _LETTERS[key.digit][0], key, now))
        else:
            return False
        return True

    def back(self) -> bool:
        return self._typed.back()
