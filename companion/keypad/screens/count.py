"""A count while it runs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.loop import Job, Timer
from companion.base.ports import Brightness, CountPlan, CountStyle
from companion.base.words import Player, say, show
from companion.keypad.screen import Screen
from companion.keypad.screens.verdict import Seconds
from companion.keypad.view import View, seats

if TYPE_CHECKING:
    from companion.keypad.panel import Panel

_REMIND_EVERY = 20.0
_TICK, _END = 0.04, 0.6


class Count(Screen):
    """The speaker keeps the time and calls back, so the number shown is the number heard."""

    help = say("help-count")

    def __init__(self, panel: Panel, seconds: Seconds, before: View, done: Job, back: Job) -> None:
        super().__init__(panel)
        self.seconds = seconds
        self.length = max(seconds.values())
        self.number = 0
        self._before = before
        self._done = done
        self._back = back
        self._paused_by_go = False
        self._covered = False
        self._reminder: Timer | None = None
        chimes = frozenset(seconds.values()) - {self.length}
        plan = CountPlan(self.length, chimes, CountStyle(panel.taste.count_style.value))
        panel.speaker.start_count(plan, self._beat, lambda: panel.act(self._over))

    @property
    def paused(self) -> bool:
        return self._paused_by_go or self._covered

    @property
    def drinkers(self) -> tuple[Player, ...]:
        """Those whose time is not up, and who have not left."""
        now = max(1, self.number)
        return tuple(p for p in self.table.players if self.seconds.get(p.id, 0) >= now)

    def view(self) -> View:
        if not self.number and not self.paused:  # a frame now would hold up the one for "one"
            return self._before
        return View(
            show("hint-paused" if self.paused else "hint-count"),
            corner=show("paused") if self.paused else show("of", n=self.length),
            big=max(1, self.number),
            bar=1 - max(0, self.number - 1) / self.length,
            lines=self.drinkers,
            lights=seats(self.drinkers),
        )

    def press(self, key: Key) -> bool:
        if key is not Key.GO:
            return False
        self._pause(by_go=not self._paused_by_go, covered=self._covered)
        if self._paused_by_go:
            self.panel.say(say("paused"))
        return True

    def back(self) -> bool:
        self._back()
        return True

    def cover(self, covered: bool) -> None:
        self._pause(by_go=self._paused_by_go, covered=covered)

    def stop(self) -> None:
        self._forget_reminder()
        self.panel.speaker.stop_count()

    def _pause(self, *, by_go: bool, covered: bool) -> None:
        was_paused = self.paused
        self._paused_by_go, self._covered = by_go, covered
        if self.paused and not was_paused:
            self.panel.speaker.pause_count()
            self._reminder = self.panel.later(_REMIND_EVERY, self._remind)
        elif was_paused and not self.paused:
            self._forget_reminder()
            self.panel.speaker.resume_count()

    def _remind(self) -> None:
        if not self.panel.voice.busy and self.panel.face.brightness != Brightness.OFF:
            self.panel.say(say("paused"))
        self._reminder = self.panel.later(_REMIND_EVERY, self._remind)

    def _forget_reminder(self) -> None:
        if self._reminder:
            self._reminder.cancel()

    def _beat(self, number: int) -> None:
        self.number = number
        self.panel.listener.number(number)
        self._buzz_if_silent(_TICK)
        self.panel.face.wake()
        self.panel.act()

    def _over(self) -> None:
        self._buzz_if_silent(_END)
        self._done()

    def _buzz_if_silent(self, seconds: float) -> None:
        if not self.panel.speaker.audible:
            self.panel.face.outputs.buzz(seconds)
