"""Screens that ask for a yes or a number."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.loop import Job
from companion.base.words import Text, Value, say, show
from companion.engine.action import Refusal
from companion.keypad.screen import Draft, Screen
from companion.keypad.view import View

if TYPE_CHECKING:
    from companion.keypad.panel import Panel


class Confirm(Screen):
    help = say("help-confirm")

    def __init__(self, panel: Panel, question: Text, detail: Text, yes: Job) -> None:
        super().__init__(panel)
        self._question = question
        self._detail = detail
        self._yes = yes

    def view(self) -> View:
        return View(show("hint-confirm"), big=self._question, lines=(self._detail,))

    def press(self, key: Key) -> bool:
        if key is Key.GO:
            self._yes()
        return key is Key.GO


class Number(Screen):
    """GO with nothing typed keeps the value as it is."""

    help = say("help-number")

    def __init__(
        self,
        panel: Panel,
        title: Value,
        current: Value,
        allowed: range,
        choose: Callable[[int], None],
        detail: Text | None = None,
    ) -> None:
        super().__init__(panel)
        self._title = title
        self._current = current
        self._allowed = allowed
        self._choose = choose
        self._detail = detail or show("range", least=allowed[0], most=allowed[-1])
        self._digits = Draft("")

    def view(self) -> View:
        big = f"{self._digits.now}_" if self._digits.now else self._current
        return View(show("hint-number"), self._title, big=big, lines=(self._detail,))

    def press(self, key: Key) -> bool:
        digits, allowed = self._digits.now, self._allowed
        if key.digit is not None and len(digits) < len(str(allowed[-1])):
            self._digits.set(digits + key)
        elif key is not Key.GO:
            return False
        elif digits and int(digits) not in allowed:
            self._digits.clear()
            raise Refusal("out-of-range", least=allowed[0], most=allowed[-1])
        else:
            self.panel.overlays.pop()
            if digits:
                self._choose(int(digits))
        return True

    def back(self) -> bool:
        return self._digits.back()
