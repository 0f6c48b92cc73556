"""Telling the table that a part of the box has failed, and doing without it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.base.loop import Timer
from companion.base.ports import Part
from companion.base.words import Text, Value, say, show, why

if TYPE_CHECKING:
    from companion.keypad.panel import Panel

_LULL = 1.0


class Faults:
    """News is told one piece at a time, in a lull: a press would drop it, unheard and for good."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._failing: set[Part] = set()
        self._news: dict[Part, Text] = {}
        self._lull_at = 0.0
        self._lull: Timer | None = None

    @property
    def about_to_tell(self) -> bool:
        return self._lull is not None

    def report(self, part: Part, *, failed: bool) -> None:
        """A part has failed, or is back."""
        if failed or part in self._failing:
            self._failing = self._failing | {part} if failed else self._failing - {part}
            self._news[part] = why(f"{part}-failed" if failed else f"{part}-back")
            self._panel.act()

    def wait_for_a_lull(self) -> None:
        self._lull_at = self._panel.loop.now() + _LULL

    def tell(self) -> None:
        panel = self._panel
        if self._lull:
            self._lull.cancel()
            self._lull = None
        if not self._news or panel.counts.sounding or panel.voice.busy:
            return
        if panel.loop.now() < self._lull_at:
            self._lull = panel.loop.call_at(self._lull_at, panel.act)
            return
        text = self._news.pop(next(iter(self._news)))
        panel.face.notice(show("warning"), text, seconds=4.0)
        panel.voice.say(text)

    def read_aloud_if_blind(self) -> None:
        """With no display, a press that has had no answer in words gets the screen read out."""
        panel = self._panel
        if Part.DISPLAY not in self._failing or panel.voice.busy:
            return
        view = panel.top.view()
        words: list[Value] = [view.title, view.big, *view.lines]
        words += [cell.player for cell in view.cells if cell.marked]
        words += [part for item in view.items for part in (item.badge, item.label, item.value)]
        for word in (*words, view.hint):
            if word != "":
                panel.say(say("read", words=word))
        panel.act()
