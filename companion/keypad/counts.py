"""The counts that the rules have called for, which run one after another."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import Text, show, term
from companion.engine.action import COUNT
from companion.engine.history import Entry
from companion.keypad.screen import Screen
from companion.keypad.screens.count import Count
from companion.keypad.screens.verdict import Seconds, Verdict, seconds_view

if TYPE_CHECKING:
    from companion.keypad.panel import Panel


@dataclass(frozen=True, slots=True)
class _Due:
    line: int
    reason: str
    seconds: Seconds
    cut_short: bool


class _Offer(Verdict):
    """A count that a restart cut short. It is in the record, so the table may simply play on."""

    def hint(self) -> Text:
        return show("hint-offer-count")

    def press(self, key: Key) -> bool:
        if key is Key.GO:
            return super().press(key)
        self.panel.counts.finish()
        return self.panel.top.press(key)


class Counts:
    def __init__(self, panel: Panel) -> None:
        self.running: Count | None = None
        self._panel = panel
        self._queue: deque[_Due] = deque()
        self._verdict: Verdict | None = None

    @property
    def sounding(self) -> bool:
        return self.running is not None and not self.running.paused

    def add(self, entry: Entry, *, cut_short: bool = False) -> None:
        for event in entry.events:
            if event.kind == COUNT:
                seconds = dict(zip(event.who, event.amounts, strict=True))
                self._queue.append(_Due(entry.line, event.note, seconds, cut_short))

    def screen(self) -> Screen | None:
        while self._queue and not self._still_to_drink():
            self.finish()
        if self.running or not self._queue:
            return self.running
        due, seconds = self._queue[0], self._still_to_drink()
        if self._verdict is None or self._verdict.seconds != seconds:
            kind = _Offer if due.cut_short else Verdict
            self._verdict = kind(self._panel, seconds, due.reason, self.start, waits=due.cut_short)
        return self._verdict

    def start(self) -> None:
        """Run the first count in the queue."""
        panel, due, seconds = self._panel, self._queue[0], self._still_to_drink()
        before = seconds_view(
            panel.night.table, seconds, term(f"count-{due.reason}"), show("hint-verdict")
        )
        self.running = Count(panel, seconds, before, self.finish, self._back)

    def finish(self) -> None:
        line = self._queue.popleft().line
        self._stop()
        if all(due.line != line for due in self._queue):
            self._panel.scribe.mark_heard(line)

    def drop(self, line: int | None = None) -> None:
        """Forget the counts of a line that was undone, or all of them."""
        kept = deque(due for due in self._queue if line not in (None, due.line))
        if self._queue and (not kept or kept[0] is not self._queue[0]):
            self._stop()
        self._queue = kept

    def _still_to_drink(self) -> Seconds:
        """O15 holds for every game: what a leaver still had to drink is dropped."""
        seconds = self._queue[0].seconds
        reached = self.running.number if self.running else 0
        seated = self._panel.night.table.ids
        return {who: n for who, n in seconds.items() if who in seated and n >= reached}

    def _back(self) -> None:
        # With no verdict of ours, the game's own screen gave it, and would only start it again.
        panel, game_gave_the_verdict = self._panel, self._verdict is None
        if game_gave_the_verdict:
            panel.held.hold_again()
        panel.undo()
        if game_gave_the_verdict and not self.running and not panel.top.back():
            panel.undo()

    def _stop(self) -> None:
        if self.running:
            self.running.stop()
            self._panel.listener.number(None)
        self.running = self._verdict = None
