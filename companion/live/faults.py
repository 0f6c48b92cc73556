"""Telling the table that a part of the box has failed, or is back."""

from companion.base.loop import Job, Loop, Timer
from companion.base.ports import Part
from companion.base.words import Text, show, why
from companion.live.announcer import Announcer


class FaultNews:
    """News that is told a piece at a time, in a lull: a press would drop it, unheard for good."""

    def __init__(self, announcer: Announcer, loop: Loop, changed: Job) -> None:
        self.failing: set[Part] = set()
        self._announcer = announcer
        self._loop = loop
        self._changed = changed
        self._news: dict[Part, Text] = {}
        self._lull: Timer | None = None

    @property
    def about_to_tell(self) -> bool:
        return self._lull is not None

    def report(self, part: Part, *, failed: bool) -> None:
        if failed or part in self.failing:
            self.failing = self.failing | {part} if failed else self.failing - {part}
            self._news[part] = why(f"{part}-failed" if failed else f"{part}-back")
            self._changed()

    def tell(self) -> None:
        announcer = self._announcer
        if self._lull:
            self._lull.cancel()
            self._lull = None
        if not self._news or announcer.counting or announcer.speech.busy:
            return
        if self._loop.now() < announcer.lull_at:
            self._lull = self._loop.call_at(announcer.lull_at, self._changed)
            return
        text = self._news.pop(next(iter(self._news)))
        announcer.notice(show("warning"), text, seconds=4.0)
        announcer.say(text)
