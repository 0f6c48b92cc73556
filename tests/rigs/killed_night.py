"""One night, played by a real `companion run` that is killed again and again."""

import random
import shutil
import signal
import time
from collections import Counter
from contextlib import closing

from companion.core.action import COUNT
from companion.core.record_file import play_text
from companion.games import BOOK
from companion.storage import read_night
from tests.rigs.masher.screen_check import check_shown
from tests.rigs.process import HomeFolder
from tests.rigs.sitting import Sitting

# Pressed blind, so some land on the wrong screen. None can switch off or end the night.
_OCHO_ROJO = (
    "1 2 go", "wild 3 1 go", "1 wild wild go", "0 plus4 2 go seat1 seat3 go", "8 1 go", "go wait",
    "go wait", "go wait", "go wait:1 go wait", "token seat1 seat2", "token seat2 seat3", "undo",
    "undo undo", "dome seat4 go", "dome wild wild wild seat1 go",
)  # fmt: skip
_ASSHOLE = ("seat2", "seat1", "seat4", "seat3", "token seat2 seat3", "wait:2 go", "undo", "5 go")
_GAMES = (("1", _OCHO_ROJO), ("1", _OCHO_ROJO), ("2", _ASSHOLE), ("3", _ASSHOLE))
_MOST_OFFERS = 50


class KilledNight:
    """`seen` counts what the kills interrupted."""

    def __init__(self, home: HomeFolder, seed: int) -> None:
        self.seen = Counter()
        self._home = home
        self._chance = random.Random(seed)
        self._screen = None
        opening = home.run("--players", "Ana,Ben,Cy,Dee", "--game", "ocho-rojo", keys="")
        assert opening.ended() == 0
        self._lines = opening.saved

    def in_play(self, *, fast: bool, longest: float = 6.0) -> None:
        """On the virtual clock the box is always at work. On the real one it has its threads."""
        box = self._home.run(keys=self._script(), fast=fast)
        box.expect("ready")
        if fast:
            box.expect("key", key="go")
            screen = box.expect("screen")["text"]
            assert self._screen in (None, screen), f"GO brought {screen}, not {self._screen}"
            for _ in range(self._chance.randrange(60)):  # as deep on a busy machine as an idle one
                box.expect("key")
        time.sleep(self._chance.uniform(0, 0.03 if fast else longest))
        self._kill(box, "kills on the virtual clock" if fast else "kills in real time")

    def while_starting(self) -> None:
        started = time.monotonic()
        rehearsal = self._home.run(keys="")
        rehearsal.expect("ready")
        starting = time.monotonic() - started
        assert rehearsal.ended() == 0
        box = self._home.run(keys=self._script())
        time.sleep(self._chance.uniform(0.7, 1) * starting)  # before that, it only imports
        self._kill(box, "kills around the start")

    def _script(self):
        chance, words = self._chance, ["go", "wait:1"]
        for _ in range(200):
            game, moves = chance.choice(_GAMES)
            words += chance.choices(moves + _OCHO_ROJO[:5], k=chance.randrange(25))
            words.append(f"wait:3 menu 7 {game}")
        return " ".join(words)

    def _kill(self, box, kind):
        assert box.kill() == -signal.SIGKILL, box.terminal
        data = self._home.data
        promised = self._lines + box.saved
        self._lines = [line.text for line in read_night(data).lines]
        assert self._lines[: len(promised)] == promised, "a saved line is lost"
        rollback = data / "journal.sqlite3-journal"
        self.seen[kind] += 1
        self.seen["lines reported saved"] += len(box.saved)
        self.seen["kills inside a commit"] += rollback.exists() and rollback.stat().st_size > 0
        assert not list(data.glob("*.damaged-*")), "a kill damaged a file"

        # On a copy, so that the next process meets the wreck as it was left.
        copy = shutil.copytree(data, data.with_name("copy"))
        with closing(Sitting(copy)) as sitting:
            self._check_resume(sitting, box if self._lines == promised else None)
        shutil.rmtree(copy)

    def _check_resume(self, sitting, box):
        table, replayed = sitting.table, play_text("\n".join(self._lines), BOOK)
        assert not sitting.box.journal.notices
        self._screen = sitting.press("go").screens[0]
        assert not table.nights.on_offer, "one GO did not resume the night"
        assert table.recorder.history.entries == replayed.entries, "it is not the same night"
        assert sitting.record == self._lines, "resuming wrote a line"
        check_shown(sitting, replayed)

        heard = []
        for _ in range(_MOST_OFFERS):
            if not (table.turn.count and table.turn.gives_way):
                break
            heard = sitting.press("wait go wait").numbers
        assert sitting.record == self._lines, "a count was recorded twice"
        self.seen["counts offered again"] += bool(heard)
        if box and (length := _cut_short(box, replayed)):
            lost = f"a count that was cut short is lost: {heard}, {self._lines[-4:]}"
            assert heard == list(range(1, length + 1)), (lost, box.events[-40:])
            self.seen["of those, seen in the trace to be cut short"] += 1
        if self._lines[-1].startswith("flip"):
            assert not heard, "a count that had run is offered again"

        if len(replayed.entries) > 1:
            sitting.press("wait:3 undo")
            kept = table.recorder.history.entries
            assert len(kept) < len(replayed.entries), "UNDO did nothing"
            assert kept == replayed.entries[: len(kept)], "the undo history differs"


def _cut_short(box, replayed):
    """The length of the last line's count, if the trace shows that it did not get to the end."""
    # A new game closes an open turn, but the table has left that turn's count behind.
    if not box.saved or box.saved[-1].split()[0] in ("undo", "game"):
        return 0
    counts = [max(event.amounts) for event in replayed.latest.events if event.kind == COUNT]
    kinds = [event["event"] for event in reversed(box.events)]
    numbers = kinds[: kinds.index("saved")].count("number")
    # "One" may be traced just before the line is.
    return counts[-1] if counts and numbers + 1 < counts[-1] else 0
