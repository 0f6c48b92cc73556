"""Telling the presses that people meant from those that they did not."""

from companion.base.keys import Key
from companion.live.commands import Command, Source, StartCount
from companion.live.phase import Summary
from companion.live.table import LiveTable

_DOUBLE_GO = 0.3
_AFTER_A_PHONE = 0.8
_AFTER_THE_BOX = 1.5
_INTO_A_SUMMARY = 2.0


class SlipGuard:
    """Decides which presses are ignored. Only GO ever is."""

    def __init__(self, table: LiveTable) -> None:
        self._table = table
        self._no_go_until = 0.0

    def admits(self, key: Key) -> bool:
        now, table = self._table.loop.now(), self._table
        phase = None if table.distraction else table.phase
        fresh_summary = isinstance(phase, Summary) and now < phase.since + _INTO_A_SUMMARY
        if key is Key.GO and (now < self._no_go_until or fresh_summary):
            self._no_go_until = min(self._no_go_until, now + _DOUBLE_GO)
            return False
        self._no_go_until = now + _DOUBLE_GO if key is Key.GO else 0.0
        return True

    def expect_a_stray_go(self, seconds: float) -> None:
        self._no_go_until = self._table.loop.now() + seconds

    def moved(self, source: Source, command: Command) -> None:
        """The game has moved on, so a GO that is on its way was meant for a screen that is gone."""
        if source is Source.PHONE and not self._table.distraction:
            self.expect_a_stray_go(_AFTER_A_PHONE)
        elif source is Source.BOX and not isinstance(command, StartCount):
            self.expect_a_stray_go(_AFTER_THE_BOX)
