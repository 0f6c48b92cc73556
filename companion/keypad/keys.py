"""What a press does on every screen, before the screen itself has its turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.loop import Timer
from companion.base.ports import Effect
from companion.base.words import say, show
from companion.keypad.menu.main import main_menu
from companion.keypad.screens.call import Call

if TYPE_CHECKING:
    from companion.keypad.panel import Panel

_DOUBLE_GO = 0.3
_LAPSES_AFTER = 10.0


class Keys:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._lapse: Timer | None = None

    def pressed(self, key: Key) -> None:
        panel = self._panel
        panel.listener.key(key)
        panel.face.wake()
        if (key is Key.GO and panel.loop.now() < panel.no_go_until) or panel.top.ignores(key):
            panel.no_go_until = min(panel.no_go_until, panel.loop.now() + _DOUBLE_GO)
            panel.speaker.effect(Effect.CLICK)
            panel.act()
            return
        panel.no_go_until = panel.loop.now() + _DOUBLE_GO if key is Key.GO else 0.0
        panel.interrupt()
        panel.act(lambda: self._answer(key))
        panel.faults.read_aloud_if_blind()
        if self._lapse:
            self._lapse.cancel()
        if panel.top.lapses:
            self._lapse = panel.later(_LAPSES_AFTER, self._lapsed)

    def held(self, key: Key) -> None:
        self._panel.act(lambda: self._panel.top.held(key))

    def _lapsed(self) -> None:
        """A stray press must not swallow the next player's keys, minutes later."""
        panel = self._panel
        if panel.top.lapses:
            while panel.top.lapses:
                panel.overlays.pop()
            panel.face.note(show("no-call"))
            panel.say(say("no-call"))

    def _answer(self, key: Key) -> None:
        panel = self._panel
        screen = panel.top
        if self._route(key):
            panel.speaker.effect(Effect.CLICK)
        else:
            panel.speaker.effect(Effect.NO)
            panel.face.note()
            panel.say(screen.advice())

    def _route(self, key: Key) -> bool:
        panel = self._panel
        if panel.top.takes_every_key or key not in (Key.DOME, Key.MENU, Key.UNDO):
            return panel.top.press(key)
        if key is Key.DOME:
            return self._dome()
        if key is Key.MENU:
            was_open = any(overlay.pauses for overlay in panel.overlays)
            panel.overlays[:] = [] if was_open else [main_menu(panel)]
        else:
            panel.back()
            if not (panel.voice.busy or panel.overlays):
                panel.say(say("took-back"))
        return True

    def _dome(self) -> bool:
        """The buzzer has already sounded, on the pins' own thread."""
        panel = self._panel
        if panel.host and not isinstance(panel.top, Call):
            panel.open(panel.host.call())
        return panel.host is not None
