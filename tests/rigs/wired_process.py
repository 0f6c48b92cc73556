"""`companion run`, with its simulated wires and its wall clock worked from standard input.

Each line holds words: a key, `wait`, `unplug`, `plug`, `look`, or `clock:SECONDS` to move the wall
clock by that much. `look`, and the exit, add a `wires` event to the trace on standard output.

The words are obeyed on the box's own loop and timed by its clock. However busy the machine is, a
tap never becomes a hold, and a line never starts soon enough to be taken for a slip.
"""

import datetime
import json
import os
import sys
import threading
import time
from queue import SimpleQueue

from tests.rigs.waiting import until

_TAP = 0.06


class WallClock(datetime.datetime):
    """Only root may set the real one, which every other program would then feel."""

    error = 0.0
    true_time = time.time

    @classmethod
    def time(cls):
        return cls.true_time() + cls.error

    @classmethod
    def now(cls, tz=None):
        return cls.fromtimestamp(cls.time(), tz)


def look(wires):
    lit = wires.picture().getbbox() is not None
    state = {"lit": lit, "lights": sorted(wires.lights()), "buzzing": wires.buzzing}
    os.write(1, json.dumps({"event": "wires", **state}).encode() + b"\n")


def obey(wires, loop, boxes):
    from companion.core.keys import Key

    def on_the_loop(job, *arguments, after=0):
        done = SimpleQueue()
        loop.call_later(after, lambda: done.put(job(*arguments)))
        return done.get()

    def tap(key):
        loop.call_later(_TAP, lambda: released.put(wires.release(key)))
        wires.press(key)

    released = SimpleQueue()
    # Unbuffered, since a thread that waits on sys.stdin would spoil the interpreter's exit.
    for line in os.fdopen(0, "rb", buffering=0):
        for place, word in enumerate(line.decode().split()):
            match word.split(":"):
                case ["unplug"]:
                    on_the_loop(wires.unplug_display)
                case ["plug"]:
                    on_the_loop(wires.plug_display)
                case ["look"]:
                    on_the_loop(look, wires)
                case ["wait"]:
                    until(lambda: not on_the_loop(lambda: boxes[0].table.busy))
                case ["clock", seconds]:
                    WallClock.error += float(seconds)
                case [name]:
                    if not place:
                        until(lambda: on_the_loop(lambda: boxes[0].keypad.ready))
                    on_the_loop(tap, Key(name), after=_TAP)
                    released.get()


def main(display, *arguments):
    datetime.datetime, time.time = WallClock, WallClock.time
    from companion.app import launch
    from companion.app.commands.main import main as companion

    class WiresInReach(launch.Wires):
        def __init__(self, settings, loop, **options):
            super().__init__(settings, loop, **options)
            if display == "blind":
                self.unplug_display()
            built.append(self)
            threading.Thread(target=obey, args=(self, loop, boxes), daemon=True).start()

    class BoxInReach(launch.Box):
        def __init__(self, build):
            super().__init__(build)
            boxes.append(self)

    built, boxes = [], []
    launch.Wires, launch.Box = WiresInReach, BoxInReach
    try:
        companion(arguments)
    finally:
        for wires in built:
            look(wires)


if __name__ == "__main__":
    main(*sys.argv[1:])
