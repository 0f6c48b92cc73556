"""Actions that wait: for a turn's count, or for the next deal."""

from contextlib import suppress
from dataclasses import dataclass

from companion.engine.action import Action
from companion.engine.grammar import Malformed
from companion.engine.history import Entry, History
from companion.engine.record_line import parse, write
from companion.storage import Preferences

_KEY = "deferred"


@dataclass(frozen=True, slots=True, eq=False)
class Deferred:
    action: Action
    asked_after: Entry
    """The latest entry when it was asked for."""


class DeferredActions:
    """The actions that wait, which outlast a restart.

    Undo treats them as made when they were asked for, and not where they land in the record.
    """

    def __init__(self, preferences: Preferences) -> None:
        self.waiting: tuple[Deferred, ...] = ()
        self._preferences = preferences
        self._released: list[tuple[Entry, Deferred]] = []

    def add(self, action: Action, latest: Entry) -> None:
        self._keep(*self.waiting, Deferred(action, latest))
        self._released.clear()

    def release(self, deferred: Deferred, saved_as: list[Entry]) -> None:
        """It has been saved as these entries, or refused if there are none."""
        self._keep(*(other for other in self.waiting if other is not deferred))
        self._released += [(entry, deferred) for entry in saved_as]

    def take_back(self, latest: Entry) -> Action | None:
        """The last one, unless something has been saved since it was asked for."""
        if not self.waiting or self.waiting[-1].asked_after.line < latest.line:
            return None
        *kept, last = self.waiting
        self._keep(*kept)
        return last.action

    def released_as(self, entry: Entry) -> Action | None:
        """The action that waited, if this entry is the latest to have come of one."""
        if self._released and self._released[-1][0] is entry:
            return self._released[-1][1].action
        return None

    def wait_again(self) -> None:
        """The latest to be released goes back to the front."""
        _, deferred = self._released.pop()
        self._keep(deferred, *(other for other in self.waiting if other is not deferred))

    def clear(self) -> None:
        self._released.clear()
        self._keep()

    def restore(self, history: History) -> None:
        """Take up those that were waiting in this night, and had not reached its journal."""
        stored, found = self._preferences.get(_KEY), []
        for each in stored if isinstance(stored, list) else ():
            match each:
                case [str(text), int(line), str(after)]:
                    since = [entry for entry in history.entries if entry.line >= line]
                    written = [write(entry.action) for entry in since]
                    if written[:1] == [after] and since[0].line == line and text not in written[1:]:
                        with suppress(Malformed):
                            if action := parse(text, history.book, history.night.mode):
                                found.append(Deferred(action, since[0]))
        self.waiting, self._released = tuple(found), []

    def _keep(self, *waiting: Deferred) -> None:
        if waiting or self._preferences.get(_KEY):
            stored = [
                (write(d.action), d.asked_after.line, write(d.asked_after.action)) for d in waiting
            ]
            self._preferences.set(_KEY, stored)
        self.waiting = waiting
