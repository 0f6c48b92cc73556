"""From a stored night to its history, and how the outcome of a line is stored."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from companion.core.action import Action, Event, Refusal
from companion.core.grammar import Malformed
from companion.core.history import UNDO, History
from companion.core.night import Outcome, Rulebook
from companion.core.record_line import parse
from companion.storage.stored_night import StoredNight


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
            if line.outcome != encode(outcome.events):
                outcome = replace(outcome, events=_decode(line.outcome, outcome))
            history.add(action, number, outcome)
    return history


def encode(events: Iterable[Event]) -> str:
    return json.dumps([[e.kind, e.who, e.amounts, e.by, e.note] for e in events])


def _decode(stored: str, ruled: Outcome) -> tuple[Event, ...]:
    """The stored events, or the newly ruled ones if those are damaged or name a stranger."""
    with suppress(ValueError, TypeError):
        events = tuple(
            Event(kind, tuple(who), tuple(amounts), by, note)
            for kind, who, amounts, by, note in json.loads(stored)
        )
        named = {who for event in events for who in (*event.who, event.by) if who is not None}
        if all(map(ruled.night.seats.knows, named)):
            return events
    return ruled.events
