"""The devices on simulated wires, with lists of what they report in place of the keypad code."""

import random
from typing import ClassVar

from msgspec import convert
from PIL import Image

from companion.core.loop import VirtualLoop
from companion.devices import Devices
from companion.devices.simulated import Wires
from companion.settings.model import Settings

FULL = {"seats": {"enabled": True}, "lights": {"enabled": True}}
NO_SOLDER = {
    "keypad": {"enabled": False},
    "dome": {"enabled": False},
    "buzzer": {"enabled": False},
    "numpad": {"enabled": True},
}


def build(sections=FULL, **more):
    return convert(sections | more, Settings)


def frame(seed):
    """A picture in which any pixel out of place shows."""
    return Image.frombytes("1", (128, 64), random.Random(f"frame {seed}").randbytes(1024))


class CountingLoop(VirtualLoop):
    jobs = 0

    def call_at(self, when, job):
        self.jobs += 1
        return super().call_at(when, job)


class WiredDevices:
    switched_on: ClassVar[list] = []

    def __init__(self, settings=None, loop=None, **wiring):
        self.settings = settings or build()
        self.loop = loop or CountingLoop()
        self.wires = Wires(self.settings, self.loop, **wiring)
        self.board = self.wires.board
        self.presses, self.holds, self.reports, self.frames, self.buzzes = [], [], [], [], []

    def switch_on(self):
        self.devices = Devices(
            self.settings,
            self.board,
            self.loop,
            keys=self,
            report=lambda part, fault: self.reports.append((part, fault)),
            on_frame=self.frames.append,
            on_buzz=lambda: self.buzzes.append(self.loop.now()),
        )
        self.switched_on.append(self.devices)
        return self

    def pressed(self, key):
        self.presses.append(key)

    def held(self, key):
        self.holds.append(key)

    def faults(self, part):
        return [fault for reported, fault in self.reports if reported is part]

    def wait(self, seconds):
        self.loop.run_for(seconds)

    def tap(self, key, seconds=0.08, then=0.1):
        self.wires.press(key)
        self.wait(seconds)
        self.wires.release(key)
        self.wait(then)

    def rattle(self, key, down, chance):
        """Move a contact that bounces at random for 10 ms."""
        settle, rebound = (self.wires.press, self.wires.release)[:: 1 if down else -1]
        moments = [*sorted(chance.uniform(0, 0.01) for _ in range(chance.choice((1, 3, 9)))), 0.01]
        settle(key)
        for index, (last, moment) in enumerate(zip([0, *moments], moments, strict=False)):
            self.wait(moment - last)
            (settle if index % 2 else rebound)(key)

    def show(self, seed):
        self.devices.show(frame(seed), f"frame {seed}")
        self.wait(0)

    def shows(self, seed):
        return self.wires.picture().tobytes() == frame(seed).tobytes()

    @property
    def dark(self):
        return self.wires.picture().getbbox() is None
