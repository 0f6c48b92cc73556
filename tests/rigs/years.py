"""The journal of a box that has been in use for years."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.core.action import Refusal
from companion.core.loop import VirtualLoop
from companion.core.record_line import parse
from companion.games import BOOK
from companion.live.recorder import Recorder
from companion.storage import Journal, StoredNight, read_night, schema
from companion.storage.stored_night import JournalContents

LINES = 1500
_NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Flo")
_COLOUR = ["0", *2 * [*"123456789", "dead", "dead", "dead"]]
_DECK = [*(card.replace("8", "r8") for card in _COLOUR), *3 * _COLOUR, *4 * ["wild", "+4"]]


def _attempts(chance):
    """Rounds from shuffled decks, with games of Asshole between them. Some lines are refused."""
    yield f"players {' '.join(_NAMES)}"
    while True:
        yield "game ocho-rojo"
        cards = chance.sample(_DECK, len(_DECK))
        for first in range(0, len(cards), len(_NAMES)):
            yield f"flip {' '.join(cards[first : first + len(_NAMES)])}"
            one, other = chance.sample(_NAMES, 2)
            yield from (f"token {one} {other}", "count", "finished")
            if chance.random() < 0.2:
                yield chance.choice([f"penalty lazy {one}", "undo"])
        yield from ("end", "game asshole")
        yield from (f"out {name}" for name in chance.sample(_NAMES, len(_NAMES) - 1))


@cache
def long_night() -> StoredNight:
    """A night of six players and 1,500 lines, as the real recorder stores it."""
    with TemporaryDirectory() as folder:
        journal = Journal(Path(folder), VirtualLoop(), lambda part, why: None)
        recorder, attempts, lines = (
            Recorder(BOOK, journal, lambda text: None),
            _attempts(Random(1)),
            0,
        )
        while lines < LINES:
            with suppress(Refusal):
                night = recorder.history.night
                if (text := next(attempts)) == "undo":
                    recorder.undo()
                else:
                    action = parse(text, BOOK, night.mode)
                    recorder.add(action, night.apply(action))
                lines += 1
        recorder.mark_heard(lines)
        journal.close()
        return read_night(Path(folder))


def store_long_nights(folder: Path, count: int) -> None:
    """Replace the folder's journal with one of this many long nights."""
    nights = {number: replace(long_night(), number=number) for number in range(1, count + 1)}
    folder.mkdir(parents=True, exist_ok=True)
    schema.build(folder / schema.FILE_NAME, JournalContents(nights))
