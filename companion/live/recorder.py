"""The history of the night in play, kept in step with the journal."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from companion.engine.action import COUNT, Action, Event, Refusal
from companion.engine.grammar import Malformed
from companion.engine.history import UNDO, Entry, History
from companion.engine.night import Outcome, Rulebook
from companion.engine.record_line import parse, write
from companion.storage import Journal, StoredLine, StoredNight


def replay(stored: StoredNight, book: Rulebook) -> History:
    """Open a stored night whole, even where today's rules would have ruled otherwise.

    What happened then is taken from the stored outcomes. A line that would now be refused keeps
    its place and its events, and leaves the game as it was.
    """
    history = History(book)
    for number, line in enumerate(stored.lines, 1):
        action, outcome = Action("unreadable"), Outcome(history.night)
        with suppress(Malformed, Refusal):
            action = parse(line.text, book, history.night.mode) or action
            if action == UNDO:
                history.play(action, number)
            elif action.verb in book.verbs:
                outcome = history.night.apply(action, stored=True)
        if action != UNDO:
            if line.outcome != _encode(outcome.events):
                outcome = replace(outcome, events=_decode(line.outcome, outcome))
            history.add(action, number, outcome)
    return history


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
        self._lines = 0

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
        self._lines = len(stored.lines)
        return [
            entry
            for entry in self.history.entries
            if entry.line > stored.heard and any(event.kind == COUNT for event in entry.events)
        ]

    def new_night(self) -> None:
        self.history = History(self.book)
        self._lines = 0

    def add(self, action: Action, outcome: Outcome) -> Entry:
        """Save an action in its standard spelling, with what the rules made of it."""
        entry = self.history.add(action, self._lines + 1, outcome)
        self._save(action, entry.events)
        return entry

    def undo(self) -> Entry:
        """Take back the latest entry, and return it. Raises `Refusal` if there is none to take."""
        entry = self.history.play(UNDO, self._lines + 1)
        self._save(UNDO, ())
        return entry

    def mark_heard(self, line: int) -> None:
        """The counts up to this line have run, so a restart need not offer them again."""
        self.journal.mark_heard(line)

    def _save(self, action: Action, events: Iterable[Event]) -> None:
        if not self._lines:
            self.journal.start_night()
        self._lines += 1
        self.unsaved += 1
        text = write(action)
        self.journal.append(StoredLine(text, _encode(events)), lambda: self._saved(text))

    def _saved(self, text: str) -> None:
        self.unsaved -= 1
        self._on_saved(text)


def _encode(events: Iterable[Event]) -> str:
    return json.dumps([[e.kind, e.who, e.amounts, e.by, e.note] for e in events])


def _decode(stored: str, ruled: Outcome) -> tuple[Event, ...]:
    """The stored events, or the newly ruled ones if those are damaged or name a stranger."""
    with suppress(ValueError, TypeError):
        events = tuple(
            Event(kind, tuple(who), tuple(amounts), by, note)
            for kind, who, amounts, by, note in json.loads(stored)
        )
        named = {who for event in events for who in (*event.who, event.by) if who is not None}
        if all(map(ruled.night.table.knows, named)):
            return events
    return ruled.events
