"""Telling the presses that people meant from those that they did not."""

from dataclasses import dataclass

from companion.base.keys import Key
from companion.live.commands import Command, Source, StartCount
from companion.live.phase import Summary
from companion.live.table import LiveTable

A_MOMENT = 1.0
"""A press that comes sooner than this after something happened is no answer to it."""

_INTO_A_SUMMARY = 2.0
_AFTER_A_PRESS_THAT_NEEDS_NO_GO = 1.2
_AFTER_PHONES_ENTER_A_TURN = 2.5
_DRUMMING = 0.4

# What a key script meets instead, as it has in every release.
_SCRIPTED_DOUBLE_GO = 0.3
_SCRIPTED_AFTER_A_PHONE = 0.8
_SCRIPTED_AFTER_PHONES_ENTER_A_TURN = 1.5


@dataclass(frozen=True, slots=True)
class Slip:
    """Keys that would be slips if they came within some seconds, with no other key between."""

    keys: frozenset[Key]
    seconds: float = A_MOMENT
    repeats: int = 0
    """So many of them in a row each start the time again."""


ANY_PICK = frozenset(key for key in Key if key.seat)
ANY_PLAY = frozenset(Key) - {Key.UNDO, Key.MENU, Key.DOME}
A_WHOLE_TURN = 12
"""As many presses as a turn's cards can take."""
A_WHOLE_RUN = Slip(ANY_PLAY, A_MOMENT, A_WHOLE_TURN)
"""Once the first of several cards has been ignored, the rest would record something else."""


def same_pick(key: Key) -> Slip:
    """The same player again, by their digit or their button."""
    return Slip(frozenset(other for other in ANY_PICK if other.seat == key.seat))


class SlipGuard:
    """The one place that decides whether a press is ignored. Screens only say what to expect.

    A `scripted` guard is for a key script, which means every press.
    """

    def __init__(self, table: LiveTable) -> None:
        self.scripted = False
        self._table = table
        self._no_go_until = 0.0
        self._expected: list[Slip] = []
        self._since = 0.0
        self._repeats = 0

    def admits(self, key: Key) -> bool:
        now, table = self._table.loop.now(), self._table
        phase = None if table.distraction else table.phase
        fresh_summary = isinstance(phase, Summary) and now < phase.since + _INTO_A_SUMMARY
        if key is Key.GO and (now < self._no_go_until or fresh_summary):
            if self.scripted:
                self._no_go_until = min(self._no_go_until, now + _SCRIPTED_DOUBLE_GO)
            else:
                self._no_go_until = max(self._no_go_until, now + _DRUMMING)
            return False
        for slip in () if self.scripted else self._expected:
            if key in slip.keys and now < self._since + slip.seconds:
                if self._repeats < slip.repeats and key not in (Key.GO, Key.UNDO):
                    self._since, self._repeats = now, self._repeats + 1
                return False
        self.forget()
        if key is Key.GO:
            self.expect_a_stray_go(_SCRIPTED_DOUBLE_GO if self.scripted else A_MOMENT)
        return True

    def forget(self) -> None:
        """Something has been typed, so what follows is meant."""
        self._expected, self._no_go_until = [], 0.0

    def expect(self, slip: Slip | None) -> None:
        if slip:
            self._expected.append(slip)
            self._since, self._repeats = self._table.loop.now(), 0

    def expect_a_stray_go(self, seconds: float) -> None:
        self._no_go_until = self._table.loop.now() + seconds

    def needed_no_go(self) -> None:
        """The press was complete in itself."""
        self._no_go_for_at_least(_AFTER_A_PRESS_THAT_NEEDS_NO_GO)

    def screen_changed_by_itself(self, stale: Slip | None) -> None:
        """A press that is on its way was meant for the screen that has gone."""
        self._no_go_for_at_least(A_MOMENT)
        self.expect(stale)

    def moved(self, source: Source, command: Command) -> None:
        """A command has led to another phase. The box's own start a count, or enter a turn."""
        entered = source is Source.BOX and not isinstance(command, StartCount)
        if entered and not self.scripted:
            self.expect_a_stray_go(_AFTER_PHONES_ENTER_A_TURN)
        elif entered:
            self.expect_a_stray_go(_SCRIPTED_AFTER_PHONES_ENTER_A_TURN)
        elif self.scripted and source is Source.PHONE and not self._table.distraction:
            self.expect_a_stray_go(_SCRIPTED_AFTER_A_PHONE)

    def _no_go_for_at_least(self, seconds: float) -> None:
        if not self.scripted:
            self._no_go_until = max(self._no_go_until, self._table.loop.now() + seconds)
