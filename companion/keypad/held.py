"""Actions that wait, because saving them now would cut short somebody's choice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.engine.action import Action, Refusal
from companion.engine.history import Entry

if TYPE_CHECKING:
    from companion.keypad.panel import Panel


class Held:
    """To UNDO they stand where they were made, and not where they land in the record."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._waiting: list[tuple[Action, int]] = []
        """Each with how many entries the history had when it was made."""
        self._released: list[tuple[Entry, int]] = []

    def hold(self, action: Action) -> bool:
        """False if it need not wait. May raise `Refusal`, so that none is held in vain."""
        if not self._must_wait(action):
            return False
        self._waiting.append((action, len(self._panel.scribe.history.entries)))
        self._released.clear()
        return True

    def release_one(self) -> bool:
        panel = self._panel
        if panel.setup or not self._waiting:
            return False
        action, made_at = self._waiting[0]
        try:
            if self._must_wait(action):
                return False
            panel.record(action)
            self._released.append((panel.scribe.history.latest, made_at))
        except Refusal as refusal:
            panel.refuse(refusal.reason)
        del self._waiting[0]
        return True

    def take_back(self) -> Action | None:
        """The latest, unless something has been saved since it was made."""
        if self._waiting and self._waiting[-1][1] >= len(self._panel.scribe.history.entries):
            return self._waiting.pop()[0]
        return None

    def hold_again(self) -> None:
        """Undo those that were saved as the running count started, and let them wait once more."""
        while self._released and self._released[-1][0] is self._panel.scribe.history.latest:
            entry, made_at = self._released.pop()
            self._panel.undo()
            self._waiting.insert(0, (entry.action, made_at))

    def _must_wait(self, action: Action) -> bool:
        host = self._panel.host
        return host is not None and host.must_wait(action)
