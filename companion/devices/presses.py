"""Presses, holds and stuck keys, worked out from keys going down and up."""

import logging
from collections.abc import Callable

from companion.core.keys import Key
from companion.core.loop import Loop, Timer
from companion.core.ports import KeyListener, Part, Report

HOLD_SECONDS = 0.8
STUCK_SECONDS = 10.0
STUCK_AT_START_SECONDS = 2.0
# A sticky key lets go for a moment now and then, and that must not count as pressing it.
FREED_SECONDS = 0.5

_log = logging.getLogger(__name__)


class PressTracker:
    """The timer of every key. Any thread may call it, and it reports on the main loop."""

    def __init__(
        self, loop: Loop, keys: KeyListener, report: Report, on_dome: Callable[[], None]
    ) -> None:
        self._loop = loop
        self._keys = keys
        self._report = report
        self._on_dome = on_dome
        self._timers: dict[Key, Timer] = {}
        self._fault: str | None = None
        self._closed = False
        self.stuck: frozenset[Key] = frozenset()

    def down(self, key: Key) -> None:
        at = self._loop.now()
        if key is Key.DOME and key not in self.stuck:
            try:
                self._on_dome()
            except Exception:  # neither the press nor the thread that read it may be lost
                _log.exception("The dome's buzz failed; the box carries on.")
        self._post(lambda: self._went_down(key, at))

    def found_down(self, key: Key) -> None:
        """Note a key that was down before we looked, which is no press."""
        due = self._loop.now() + STUCK_AT_START_SECONDS
        self._post(lambda: self._schedule(key, due, lambda: self._set_stuck(self.stuck | {key})))

    def up(self, key: Key) -> None:
        self._post(lambda: self._went_up(key))

    def fault(self, message: str | None) -> None:
        """Report that the keys cannot be read at all, or with None, that they can be again."""

        def note() -> None:
            self._fault = message
            self._report_state()

        self._post(note)

    def close(self) -> None:
        self._closed = True
        for timer in list(self._timers.values()):
            timer.cancel()

    def _post(self, job: Callable[[], None]) -> None:
        self._loop.post(lambda: None if self._closed else job())

    def _went_down(self, key: Key, at: float) -> None:
        self._cancel(key)
        if key not in self.stuck:
            self._schedule(key, at + HOLD_SECONDS, lambda: self._held(key, at))
            self._keys.pressed(key)

    def _held(self, key: Key, since: float) -> None:
        self._schedule(key, since + STUCK_SECONDS, lambda: self._set_stuck(self.stuck | {key}))
        self._keys.held(key)

    def _went_up(self, key: Key) -> None:
        self._cancel(key)
        if key in self.stuck:
            due = self._loop.now() + FREED_SECONDS
            self._schedule(key, due, lambda: self._set_stuck(self.stuck - {key}))

    def _schedule(self, key: Key, due: float, job: Callable[[], None]) -> None:
        self._cancel(key)
        self._timers[key] = self._loop.call_at(due, job)

    def _cancel(self, key: Key) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()

    def _set_stuck(self, keys: frozenset[Key]) -> None:
        if keys != self.stuck:
            self.stuck = keys
            self._report_state()

    def _report_state(self) -> None:
        self._report(Part.KEYS, self._fault or _describe_stuck(self.stuck))


def _describe_stuck(keys: frozenset[Key]) -> str | None:
    names = [_name(key) for key in Key if key in keys]
    if not names:
        return None
    if len(names) == 1:
        return f"The {names[0]} key is stuck, and is ignored. Free it, or wipe it dry."
    listed = f"{', '.join(names[:-1])} and {names[-1]}"
    return f"The {listed} keys are stuck, and are ignored. Free them, or wipe them dry."


def _name(key: Key) -> str:
    if key.button:
        return f"seat {key.button}"
    return "+4" if key is Key.PLUS4 else key.value.upper()
