"""The whole box on simulated wires and a virtual clock: keys in, pixels and speech out."""

import re
from dataclasses import replace

from companion.app.box import Box, Build
from companion.app.key_script import parse_script, play_script
from companion.app.simulation import with_seat_ring
from companion.app.trace import Trace
from companion.audio.pipeline import SpeechPipeline
from companion.audio.timed import TimedSpeaker
from companion.core.action import action
from companion.core.history import opening_actions
from companion.core.loop import VirtualLoop
from companion.core.record_file import play_text
from companion.devices.simulated import Wires
from companion.games import BOOK, PHRASE_FOLDERS
from companion.phrases import load_pack
from companion.settings.model import Settings
from companion.storage import read_night

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo")
LONG_NAMES = tuple(
    f"{name} Wolfeschlegelsteinhausenberger"[:40]
    for name in (
        *("Alexandra", "Bartholomew", "Christopher", "Désirée-Anne", "Evangelina"),
        *("Ferdinando", "Guðmundur", "Hildegarde", "Iphigenia", "Jean-François"),
    )
)


class MemoryTrace(Trace):
    def __init__(self, loop):
        super().__init__(loop)
        self.events = []

    def write(self, event, **details):
        self.events.append({"t": self._loop.now(), "event": event, **details})


class RecordingSpeaker(TimedSpeaker):
    """The speaker of --fast, which also notes what has no event in the trace."""

    def __init__(self, loop, pipeline):
        super().__init__(loop, pipeline)
        self.resting, self.voice = False, None
        self.effects, self.plans, self.sentences, self.volume = [], [], [], None

    def effect(self, effect):
        self.effects.append(effect)

    def say(self, sentence, done):
        self.sentences.append(sentence)
        super().say(sentence, done)

    def start_count(self, plan, number, done):
        self.plans.append(plan)
        super().start_count(plan, number, done)

    def set_voice(self, name, language):
        self.voice = name, language

    def rest(self, resting):
        self.resting = resting

    def set_volume(self, volume):
        self.volume = volume


class Sitting:
    """`players` is a number or the names. With none, the box starts as it does when plugged in.

    What is said, counted and saved is told as of the latest `press`.
    """

    def __init__(self, data_dir, players=(), game="ocho-rojo", *, settings=None, **parts):
        self.data_dir = data_dir
        self.settings = settings or with_seat_ring(Settings())
        self.loop = VirtualLoop()
        self.wires = Wires(parts.pop("wired_as", self.settings), self.loop)
        self.trace = MemoryTrace(self.loop)
        pipeline = SpeechPipeline(
            self.settings.voice, self.loop, data_dir=data_dir, cache_dir=data_dir / "cache"
        )
        self.speaker = RecordingSpeaker(self.loop, pipeline)
        pack = load_pack(self.settings.voice.pack, PHRASE_FOLDERS, self.settings.voice.language)
        build = Build(
            self.settings,
            pack,
            data_dir,
            self.loop,
            self.wires.board,
            lambda _: self.speaker,
            self.trace,
        )
        self_test = parts.pop("self_test", False)
        self.box = Box(replace(build, **parts))
        self.table, self.keypad = self.box.table, self.box.keypad
        names = NAMES[:players] if isinstance(players, int) else players
        self._since = 0
        rules = self.table.house_rules.for_a_new_night
        opening = opening_actions(BOOK, rules, names, game) if names else ()
        self.box.start(opening, self_test=self_test)
        self.loop.run_for(0)

    def press(self, script):
        """Play a key script."""
        self._since = len(self.trace.events)
        self.speaker.effects.clear()
        play_script(parse_script(script), self.wires, self.box, self.loop.stop)
        self.loop.run()
        return self

    def choose(self, label):
        """Press the digit of a list's entry, turning its pages as a reader would."""
        for _ in range(10):
            if entry := re.search(rf"(?:^|\| )(\d) {re.escape(label)}", self.screen):
                return self.press(f"wait:0.3 {entry[1]}")
            self.press("wait:0.7 go")
        raise AssertionError(f"{label} is not listed: {self.screen}")

    def count_to(self, number):
        """Carry on from the latest `press` until a count reaches this number."""
        give_up = self.loop.now() + 60
        while self.table.counts.number != number or not self.table.counts.sounding:
            assert self.loop.now() < give_up, self.screen
            self.loop.run_for(0.05)
        return self

    def submit(self, verb, *words):
        """An action with no keys behind it."""
        self.table.follow(action(verb, *words))
        return self

    def close(self):
        self.box.close()
        self.wires.board.close()

    def latest(self, kind):
        return [event for event in self.trace.events[self._since :] if event["event"] == kind]

    @property
    def said(self):
        return " ".join(event["text"] for event in self.latest("say"))

    @property
    def numbers(self):
        return [event["n"] for event in self.latest("number")]

    @property
    def saved(self):
        return [event["line"] for event in self.latest("saved")]

    @property
    def screens(self):
        return [event["text"] for event in self.latest("screen")]

    @property
    def screen(self):
        """The words on the display, once its pixels are seen to be those of that frame."""
        frame = self.keypad.display.frame
        assert self.wires.picture().tobytes() == frame.image.tobytes()
        assert not frame.clipped, frame.words
        return frame.words

    @property
    def lights(self):
        return sorted(self.wires.lights())

    @property
    def record(self):
        return [line.text for line in read_night(self.data_dir).lines]

    @property
    def results(self):
        """What the referee makes of the night on the disk."""
        return play_text("\n".join(self.record), BOOK).results()
