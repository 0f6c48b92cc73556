"""The history of the night in play, kept in step with the journal."""

from collections.abc import Callable, Iterable, Sequence

from companion.core.action import COUNT, Action, Event
from companion.core.history import UNDO, Entry, History
from companion.core.night import Outcome, Rulebook
from companion.core.record_line import write
from companion.storage import Journal, StoredLine, StoredNight
from companion.storage.replay import encode, replay


class Recorder:
    """The one writer of the history and the journal.

    It starts on an empty night, whose first action opens a new one in the journal.
    """

    def __init__(self, book: Rulebook, journal: Journal, on_saved: Callable[[str], None]) -> None:
        self.book = book
        self.history = History(book)
        self.unsaved = 0
        self.journal = journal
        self._on_saved = on_saved
        self.lines = 0
        """How many the night's journal has, undone ones included."""

    def resume(self) -> Sequence[Entry]:
        """Go back to the latest stored night, and return the entries with a count still to run."""
        stored = self.journal.latest()
        return self._load(stored) if stored else []

    def carry_on(self, stored: StoredNight) -> Sequence[Entry]:
        """Leave the night in play for a stored one, and return as `resume` does."""
        self.journal.carry_on(stored)
        return self._load(stored)

    def _load(self, stored: StoredNight) -> Sequence[Entry]:
        self.history = replay(stored, self.book)
        self.lines = len(stored.lines)
        return [
            entry
            for entry in self.history.entries
            if entry.line > stored.heard and any(event.kind == COUNT for event in entry.events)
        ]

    def new_night(self) -> None:
        self.history = History(self.book)
        self.lines = 0

    def add(self, action: Action, outcome: Outcome) -> Entry:
        """Save an action in its standard spelling, with what the rules made of it."""
        entry = self.history.add(action, self.lines + 1, outcome)
        self._save(action, entry.events)
        return entry

    def undo(self) -> Entry:
        """Take back the latest entry, and return it. Raises `Refusal` if there is none to take."""
        entry = self.history.play(UNDO, self.lines + 1)
        self._save(UNDO, ())
        return entry

    def mark_heard(self, line: int) -> None:
        """The counts up to this line have run, so a restart need not offer them again."""
        self.journal.mark_heard(line)

    def _save(self, action: Action, events: Iterable[Event]) -> None:
        if not self.lines:
            self.journal.start_night()
        self.lines += 1
        self.unsaved += 1
        text = write(action)
        self.journal.append(StoredLine(text, encode(events)), lambda: self._saved(text))

    def _saved(self, text: str) -> None:
        self.unsaved -= 1
        self._on_saved(text)
