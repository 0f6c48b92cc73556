"""Between two rounds or games."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import say, show, why
from companion.engine.action import action
from companion.keypad.screen import Screen

if TYPE_CHECKING:
    from companion.keypad.panel import Panel

_NO_GO_FOR = 2.0


class Summary(Screen):
    """GO deals again, but not at once: the GO that ended the round is often pressed twice."""

    help = say("help-summary")

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self.since = panel.loop.now()

    def shown(self) -> None:
        if self.seen:
            return
        panel = self.panel
        self.since = panel.loop.now()
        minutes = panel.taste.break_minutes.value
        if minutes and self.since - panel.last_break >= minutes * 60:
            panel.last_break = self.since
            panel.aside(say("break"))
            if not panel.speaker.audible:
                panel.face.notice(show("break"), why("break"), seconds=6.0)

    def ignores(self, key: Key) -> bool:
        return key is Key.GO and self.panel.loop.now() < self.since + _NO_GO_FOR

    def press(self, key: Key) -> bool:
        if key is Key.GO:
            self.panel.record(action("game", self.panel.night.mode or ""))
        return key is Key.GO
