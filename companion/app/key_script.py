"""Key scripts: read, and played on the simulated pins."""

import math
from dataclasses import dataclass
from pathlib import Path

from companion.app.box import Box
from companion.core.errors import UserError, did_you_mean
from companion.core.keys import Key
from companion.core.loop import Job
from companion.core.text import FileError, excerpt, fold, read_text
from companion.devices.simulated import Wires

PRESSES_APART = 0.35

_TAP, _HOLD = 0.08, 1.0
_LOOK_EVERY = 0.05
_LONGEST_WAIT = 7 * 24 * 3600
_MOST_BYTES = 5 * 1024 * 1024
_KEYS = {key.value: key for key in Key}


@dataclass(frozen=True, slots=True)
class Step:
    """Hold a key for some seconds, or wait them. With neither, wait for the box."""

    key: Key | None = None
    seconds: float | None = None


Script = tuple[Step, ...]


def read_script(path: Path) -> Script:
    try:
        return parse_script(read_text(path, _MOST_BYTES, "5 MB for a key script"))
    except FileError as error:
        place = f"{path}, line {error.line}" if error.line else path
        raise UserError(f"{place}: {error}") from error


def parse_script(text: str) -> Script:
    words = [
        (word, number)
        for number, line in enumerate(text.split("\n"), 1)
        for word in line.partition("#")[0].split()
    ]
    return tuple(_step(*word) for word in words)


def _step(word: str, line: int) -> Step:
    match fold(word).split(":", 1):
        case ["wait"]:
            return Step()
        case ["wait", written]:
            try:
                seconds = float(written)
            except ValueError:
                seconds = math.nan
            if not 0 <= seconds <= _LONGEST_WAIT:
                raise FileError(f"{excerpt(word)} needs 0 to {_LONGEST_WAIT} seconds.", line)
            return Step(seconds=seconds)
        case ["hold", name] if name in _KEYS:
            return Step(_KEYS[name], _HOLD)
        case [name] if name in _KEYS:
            return Step(_KEYS[name], _TAP)
    advice = did_you_mean(fold(word), [*_KEYS, "wait", "hold:go"])
    raise FileError(f"{excerpt(word)} is not a key.{advice}", line)


def play_script(script: Script, wires: Wires, box: Box, done: Job) -> None:
    loop, remaining = box.table.loop, iter(script)

    def go_on() -> None:
        match next(remaining, None):
            case Step(Key() as key, float(seconds)):
                loop.call_later(seconds, lambda: wires.release(key))
                loop.call_later(seconds + PRESSES_APART - _TAP, go_on)
                wires.press(key)
            case Step(None, float(seconds)):
                loop.call_later(seconds, go_on)
            case Step():
                wait()
            case None:
                done()

    def wait() -> None:
        if box.table.busy or not box.keypad.ready:
            loop.call_later(_LOOK_EVERY, wait)
        else:
            loop.post(go_on)

    loop.post(go_on)
