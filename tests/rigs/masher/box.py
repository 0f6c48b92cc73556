"""A box at a party: all that hands and accidents can do to it, and what must hold throughout."""

import random
import signal
from collections import Counter, deque
from contextlib import ExitStack

from msgspec import convert

from companion.app.simulation import with_seat_ring
from companion.core.keys import Key
from companion.core.record_file import play_text
from companion.games import BOOK
from companion.settings.model import Settings
from companion.storage import read_night
from tests.rigs.masher.screen_check import check_shown
from tests.rigs.sitting import LONG_NAMES, NAMES, Sitting
from tests.storage.faults import disk_full, locked

ODD_NAMES = (
    "O'Brien; DROP TABLE lines;--", 'Al "Big" \\ #1', "<b>{name}</b> %s", "\x1b[2J\x01Bel", "undo",
    "🍺", "W" * 40, "7", "Z\u0335\u0321a\u0338lgo", "a b c d e f g h i j k l m n o p q r s t",
)  # fmt: skip
FOREIGN_NAMES = (
    "李小龍", "Александра", "محمد", "Ελένη", "Nguyễn Thị", "שרה", "ひろし",
    "Łukasz", "प्रिया", "Åsa",
)  # fmt: skip
CASTS = {"plain": NAMES, "long": LONG_NAMES, "odd": ODD_NAMES, "foreign": FOREIGN_NAMES}
DISK_FAULTS = {"full": lambda folder: disk_full(), "stalled": locked}

_TAP = 0.03
_LONGEST_BUSY = 900
_TO_CATCH_UP = 2.5
_HUNG_AFTER = 30
"""Seconds of processor time in one move, so a loaded machine does not count against it."""


class MashedBox:
    """Every method but `close` raises if the box does, or breaks a promise.

    `seen` counts the presses, faults, screens and saved lines, and `log` has the latest moves.
    """

    def __init__(
        self,
        folder,
        cast="plain",
        size=4,
        game="ocho-rojo",
        pack="traditional",
        language="en",
        **rules,
    ):
        self.cast = cast
        self.seen = Counter()
        self.log = deque(maxlen=40)
        self.stuck = set()
        self.blind = False
        self.disk_fault = None
        self._disk = ExitStack()
        self._unsure = []
        self._number = 0
        signal.signal(signal.SIGVTALRM, _hung)
        names = CASTS[cast]
        chosen = {
            "voice": {"pack": pack, "language": language},
            "night": {"names": names},
            "rules": rules,
        }
        settings = with_seat_ring(convert(chosen, Settings))
        self._sit(Sitting(folder, names[:size], game, settings=settings))

    @property
    def lines(self):
        return sum(times for what, times in self.seen.items() if what.startswith("line "))

    @property
    def entries(self):
        return list(self.table.recorder.history.entries)

    @property
    def showing(self):
        return "self-test" if self.keypad.self_test else self.table.showing.ask.name

    def close(self):
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        self._disk.close()
        self.sitting.close()

    def tap(self, key, then=0.32, held=_TAP):
        self._note(key if held == _TAP else f"hold:{key}")
        if key not in self.stuck:
            heard = len(self.sitting.speaker.effects)
            self.wires.press(key)
            self._run(held)
            self.wires.release(key)
            answered = len(self.sitting.speaker.effects) > heard
            assert answered or self.stuck, "a press had no answer"
        self._pass(then)

    def hold(self, key):
        self.tap(key, held=1.0)

    def chord(self, keys):
        """An elbow."""
        self._note(f"chord:{'+'.join(keys)}")
        for move in (self.wires.press, self.wires.release):
            for key in keys:
                if key not in self.stuck:
                    move(key)
                    self._run(0.004)
            self._run(_TAP)
        self._pass(0.1)

    def bounce(self, key, seed):
        """A contact that rattles for 10 ms each way, which is one press all the same."""
        if self.stuck:
            return
        self._note(f"bounce:{key}")
        chance, before = random.Random(seed), self.seen["presses"]
        moves = (self.wires.press, self.wires.release)
        for settle, rebound in (moves, moves[::-1]):
            for move in (settle, rebound) * chance.randint(1, 4):
                move(key)
                self._run(chance.uniform(0, 0.00125))
            settle(key)
            self._run(_TAP)
        self._pass(0.1)
        assert self.seen["presses"] == before + 1, "a bouncing key was not one press"

    def wait(self, seconds):
        self._note(f"wait:{seconds:g}")
        self._pass(seconds)

    def listen(self):
        """Wait until the box has finished speaking and counting."""
        self._note("wait")
        for _ in range(_LONGEST_BUSY):
            if not self.table.busy:
                return
            self._pass(1)
        raise AssertionError("the box never falls quiet")

    def pull_display(self, after_bytes=0):
        self._note(f"unplug:{after_bytes}", "display pulled")
        self.blind = True
        self.wires.unplug_display(after_bytes)

    def plug_display(self):
        self._note("plug")
        self.blind = False
        self.wires.plug_display()

    def stick(self, key):
        self._note(f"stick:{key}", "key stuck")
        self.stuck.add(key)
        self.wires.press(key)
        self._pass(0.1)

    def free_keys(self):
        self._note("free")
        while self.stuck:
            self.wires.release(self.stuck.pop())
        self._pass(0.6)

    def break_disk(self, how):
        if self.disk_fault is None:
            self._note(f"disk:{how}", f"disk {how}")
            self._disk.enter_context(DISK_FAULTS[how](self.sitting.data_dir))
            self.disk_fault = how

    def mend_disk(self):
        if self.disk_fault:
            self._note("disk:mended")
            self._disk.close()
            self.disk_fault = None
            self._pass(_TO_CATCH_UP)

    def restart(self):
        """Off and on again, with whatever is broken still broken."""
        self._note("restart", "restart")
        self._disk.close()  # the last save would wait a real second for a stalled one
        full, self.disk_fault = self.disk_fault == "full", None
        if full:
            self.break_disk("full")
        before = self.entries
        self.sitting.close()
        self._take_events()
        self._sit(Sitting(self.sitting.data_dir, settings=self.sitting.settings))
        self._check_export()
        if before and not full:
            assert self.entries == before, "a restart changed the night"
        if self.blind:
            self.wires.unplug_display()
        for key in self.stuck:
            self.wires.press(key)
        self._run(0)

    def audit(self):
        """The export must replay to the night that the box holds, and to what it shows."""
        self._note("audit", "audit")
        self.mend_disk()
        self._pass(0 if self.blind else _TO_CATCH_UP)
        assert not self.table.recorder.unsaved, "the disk has not caught up"
        self._check_export()
        frame = self.keypad.display.frame
        self.table.refresh()
        assert self.keypad.display.frame == frame, "the display was out of date"
        if not self.blind and self.keypad.display.brightness != "off":
            assert self.wires.picture().tobytes() == frame.image.tobytes(), "wrong pixels"
        assert not self.wires.shorted, "two outputs were shorted"

    def _check_export(self):
        if not self.table.night.begun:  # somebody has deleted it from the menu
            return
        lines = [line.text for line in read_night(self.sitting.data_dir).lines]
        assert lines[len(lines) - len(self._unsure) :] == self._unsure, "a saved line is lost"
        self._unsure = []
        replayed = play_text("\n".join(lines), BOOK)
        assert replayed.entries == self.entries, "the export differs"
        check_shown(self.sitting, replayed)

    def _sit(self, sitting):
        self.sitting, self.wires = sitting, sitting.wires
        self.table, self.keypad = sitting.table, sitting.keypad
        self._run, self._night = sitting.loop.run_for, sitting.table.nights.serial
        self.table.watchers.append(self._look)
        self._look()
        self._take_events()

    def _look(self):
        frame = self.keypad.display.frame
        assert not frame.clipped, f"clipped: {frame.words}"

    def _note(self, move, tally=None):
        signal.setitimer(signal.ITIMER_VIRTUAL, _HUNG_AFTER)
        screen = self.showing
        self.log.append(f"{screen}:{move}")
        self.seen[f"screen {screen}"] += 1
        if tally:
            self.seen[tally] += 1

    def _pass(self, seconds):
        self._run(seconds)
        self._take_events()
        if self.sitting.box.switched_off:
            self.seen["switched off"] += 1
            self.restart()

    def _take_events(self):
        """They are not kept, or the masher's own memory would grow."""
        events, speaker = self.sitting.trace.events, self.sitting.speaker
        for event in events:
            match event:
                case {"event": "key"}:
                    self.seen["presses"] += 1
                case {"event": "saved", "line": line}:
                    verb = line.partition(" ")[0]
                    self.seen[f"line {verb}"] += 1
                    self._unsure = [*self._unsure[-200:], line]
                case {"event": "number", "n": n}:
                    assert n in (1, self._number + 1), "the count skipped or repeated a number"
                    self._number = n
        if self._night != self.table.nights.serial:  # those lines may be of the night before
            self._unsure = []
            self._night = None if self.table.recorder.unsaved else self.table.nights.serial
        for notes in (events, speaker.effects, speaker.plans, speaker.sentences):
            notes.clear()


def _hung(*_):
    raise AssertionError("the box has hung")


def keys(script):
    return [Key(word) for word in script.split()]
