"""Players who know what they mean, and slip in one action of ten as they press it.

They go by ear: a press that sounds ignored is made again. They keep their own record of what they
meant, and the box's must never differ from it.
"""

import random
from collections import Counter

from companion.base.keys import Key
from companion.engine.action import action
from companion.engine.history import History
from companion.games import BOOK
from tests.rigs.direct_pages import seated

_SLIPS = 0.1
_MOST_TRIES = 8
_A_GLANCE = 0.1


class Astray(Exception):
    """The box's record is no longer what the table meant."""

    def __init__(self, what, story):
        super().__init__(f"{what}: {story}")
        self.what = what


class Hands:
    def __init__(self, sitting, seed, with_phones, seen):
        self.chance = random.Random(seed)
        self.sitting = sitting
        self.seen: Counter[str] = seen
        self.meant = History(BOOK)
        for entry in sitting.table.history.entries:
            self.meant.play(entry.action, 0)
        phones = seated(sitting, *with_phones) if with_phones else []
        self.phones = dict(zip(with_phones, phones, strict=True))
        self.slip = None
        self._story = []

    @property
    def players(self):
        return self.meant.night.table.players

    def begin(self, *slips):
        """Start an action, to which any of these slips could happen."""
        self.slip = self.chance.choice(slips) if slips and self.chance.random() < _SLIPS else None
        self.seen["meant actions"] += 1
        self.seen[f"slip: {self.slip}"] += bool(self.slip)
        self.sitting.speaker.effects.clear()
        self._story = [*self._story[-30:], f"[{self.slip or ''}]"]

    def mean(self, verb, *words):
        return self.meant.play(action(verb, *words), 0)

    def wait(self, least, most=None):
        seconds = self.chance.uniform(least, most or least)
        self._story.append(f"wait:{seconds:.2f}")
        self.sitting.loop.run_for(seconds)

    def listen(self, until=lambda: False):
        """Until the box is quiet."""
        self._story.append("wait")
        while self.sitting.table.busy and not until():
            self.sitting.loop.run_for(_A_GLANCE)

    @property
    def number(self):
        """The second of the count that was heard last."""
        count = self.sitting.table.counts.running
        return count.number if count else 0

    def press(self, *keys):
        """On purpose, and briskly."""
        for key in keys:
            for _ in range(_MOST_TRIES):
                self.wait(0.31, 0.6)
                if self.stray(key) != "ignored":
                    break
                self.seen["meant presses that had to be made again"] += 1
                self.wait(0.5, 1.0)
            self.seen["meant presses"] += 1

    def stray(self, key, within=None):
        """Returns how the box answered."""
        if within:
            self.wait(0.05, within)
        effects = self.sitting.speaker.effects
        heard = len(effects)
        self._story.append(str(key))
        self.sitting.box.pressed(Key(str(key)))
        answers = [effect for effect in effects[heard:] if effect in ("click", "no", "ignored")]
        if not answers:
            raise Astray("a press with no sound", " ".join(self._story))
        return answers[-1]

    def pick(self, player):
        """By button or by digit, and twice if that is the slip."""
        key = self.chance.choice([f"seat{player.seat}", player.seat % 10])
        self.press(key)
        if self.slip == "pick twice":
            self.stray(key, within=0.9)

    def go(self):
        self.press("go")
        if self.slip == "GO twice":
            self.stray("go", within=0.9)

    def needs_no_go(self):
        if self.slip == "GO out of habit":
            self.stray("go", within=0.9)

    def argue(self):
        """In the middle of something. False if it has lapsed by the time that they go on."""
        if self.slip == "long pause":
            self.wait(8, 43)
        elif self.slip == "pause past the lapse":
            self.wait(45.01, 46.5)
        return self.slip != "pause past the lapse"

    def tap(self, player, group, control, value=None):
        phone = self.phones[player.name]
        self.wait(0.31, 0.9)
        self._story.append(f"{player.name}:{group}:{control}")
        if group not in phone.offers:  # the box is in a phase that nobody meant
            raise Astray("recorded what was not meant", " ".join(self._story))
        message = phone.aim(group, control, value)
        phone.land(message)
        if self.slip == "tap twice":
            phone.land(message)

    def check(self):
        """Counts are left out, since the box saves one only as it starts."""

        def lines(history):
            return [entry.action for entry in history.entries if entry.action.verb != "count"]

        recorded, meant = lines(self.sitting.table.history), lines(self.meant)
        self.sitting.trace.events.clear()
        if recorded == meant:
            return
        story = f"{recorded[-2:]} for {meant[-2:]} after {' '.join(self._story)}"
        if recorded != meant[: len(recorded)]:
            raise Astray("recorded what was not meant", story)
        warned = {"no", "ignored"}.intersection(self.sitting.speaker.effects)
        raise Astray("lost, with a sound" if warned else "lost in silence", story)
