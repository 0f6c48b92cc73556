"""`companion`, with its simulated contacts worked by lines on standard input: `down go`, `up go`.

A thread that wakes on a pipe stands where lgpio's stands on a Pi. A key script would not do, since
it presses from the main loop, and so never presses while that loop is busy.
"""

import json
import os
import threading
import time
from typing import Any

from companion.__main__ import main
from companion.app import launch
from companion.core.keys import Key
from companion.devices.simulated import Wires


def _wires_in_reach(*arguments: Any, **options: Any) -> Wires:
    wires = Wires(*arguments, **options)
    origin = max(time.monotonic() - wires.circuit.clock() for _ in range(10))
    os.write(1, json.dumps({"event": "origin", "t": origin}).encode() + b"\n")
    threading.Thread(target=_obey, args=(wires,), daemon=True).start()
    return wires


def _obey(wires: Wires) -> None:
    # Not sys.stdin, since a thread that waits on it would spoil the interpreter's exit.
    for line in os.fdopen(0, "rb"):
        move, name = line.decode().split()
        (wires.press if move == "down" else wires.release)(Key(name))


if __name__ == "__main__":
    vars(launch)["Wires"] = _wires_in_reach
    main()
