"""`companion run` on a workbench, where its simulated wires and its wall clock can be reached.

Standard input has a word a line: a key, `unplug`, `plug`, `look`, or `clock:SECONDS` to move the
wall clock by that much. `look`, and the exit, add a `wires` event to the trace on standard output.
"""

import datetime
import json
import os
import sys
import threading
import time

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


def obey(wires):
    from companion.base.keys import Key

    # Unbuffered, since a thread that waits on sys.stdin would spoil the interpreter's exit.
    for line in os.fdopen(0, "rb", buffering=0):
        match line.decode().strip().split(":"):
            case ["unplug"]:
                wires.unplug_display()
            case ["plug"]:
                wires.plug_display()
            case ["look"]:
                look(wires)
            case ["clock", seconds]:
                WallClock.error += float(seconds)
            case [name]:
                wires.press(Key(name))
                time.sleep(_TAP)
                wires.release(Key(name))
                time.sleep(_TAP)


def main(display, *arguments):
    datetime.datetime, time.time = WallClock, WallClock.time
    from companion.app import launch
    from companion.cli.main import main as companion

    class WiresInReach(launch.Wires):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            if display == "blind":
                self.unplug_display()
            built.append(self)
            threading.Thread(target=obey, args=(self,), daemon=True).start()

    built = []
    launch.Wires = WiresInReach
    try:
        companion(arguments)
    finally:
        for wires in built:
            look(wires)


if __name__ == "__main__":
    main(*sys.argv[1:])
