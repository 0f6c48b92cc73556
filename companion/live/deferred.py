"""Actions that wait, because saving them now would cut short somebody's choice."""

from companion.engine.action import Action
from companion.engine.history import Entry, History


class DeferredActions:
    """Actions that wait for the turn's count.

    Undo treats them as made when they were asked for, and not where they land in the record.
    """

    def __init__(self) -> None:
        self._waiting: list[tuple[Action, int]] = []
        """Each with how many entries the history had when it was asked for."""
        self._released: list[tuple[Entry, int]] = []

    @property
    def first(self) -> Action | None:
        return self._waiting[0][0] if self._waiting else None

    def add(self, action: Action, history: History) -> None:
        self._waiting.append((action, len(history.entries)))
        self._released.clear()

    def release(self, saved_as: Entry | None) -> None:
        """The first has been saved, or else refused."""
        _, asked_at = self._waiting.pop(0)
        if saved_as:
            self._released.append((saved_as, asked_at))

    def take_back(self, history: History) -> Action | None:
        """The latest, unless something has been saved since it was asked for."""
        if self._waiting and self._waiting[-1][1] >= len(history.entries):
            return self._waiting.pop()[0]
        return None

    def wait_again(self, entry: Entry) -> bool:
        """Put the entry's action back at the front, if it was the latest to be released."""
        if not self._released or self._released[-1][0] is not entry:
            return False
        self._waiting.insert(0, (entry.action, self._released.pop()[1]))
        return True
