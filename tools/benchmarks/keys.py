"""From a contact closing to the buzzer, the frame, the click and the voice."""

import math
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass

from companion.audio.effects import effect_clip
from companion.audio.samples import frames, to_wave
from companion.core.ports import Effect
from tools.benchmarks.box import NAMES, Box, running
from tools.benchmarks.count import SETTLE
from tools.benchmarks.environment import Environment
from tools.benchmarks.figures import Figure, Unmeasured, latency
from tools.benchmarks.sound_times import SoundTimes

_TURNS = 100
_TURN = (("5", 0.14), ("go", 0.22), ("dome", 0.16), ("undo", 0.1), ("undo", 0.1), ("undo", 0.1))
"""Keys, and the seconds until the next. The dome cuts the verdict off, and the rest take it back.

Every one of them changes the picture. Only the dome and the card are followed by silence.
"""
_JITTER = 0.015
"""Or the presses might fall into step with the sound's blocks."""
_BUS_SECONDS = 0.023
_FIRST_WORD = frames(0.06)


@dataclass(frozen=True, slots=True)
class _Press:
    key: str
    closed: float
    next_closed: float


def measure(environment: Environment) -> Iterator[Figure]:
    with running(environment, wired=True) as box, environment.sink.record() as recording:
        time.sleep(SETTLE)
        presses = _play(box)
    read = box.all("key")
    if [event.detail for event in read] != [press.key for press in presses]:
        raise Unmeasured(f"The box read {len(read)} of {len(presses)} presses.")

    def of(*keys: str) -> list[_Press]:
        return [press for press in presses if press.key in keys]

    buzzes = [event.at for event in box.all("buzz")]
    yield latency("Dome to buzzer", [_next(buzzes, p.closed) - p.closed for p in of("dome")], 5)

    # A frame that arrives sooner than the bus allows was already on its way.
    sent = [event.at for event in box.all("screen")]
    pairs = zip(presses, read, strict=True)
    shown = [_next(sent, event.at + _BUS_SECONDS) - press.closed for press, event in pairs]
    yield latency("Key to frame sent", shown, 60)

    sounds, click = SoundTimes(recording), to_wave(effect_clip(Effect.CLICK))
    clicks = [sounds.start_of(click, p.closed, p.next_closed) - p.closed for p in of("5", "dome")]
    yield latency("Key to click", clicks, 80)

    cuts = [sounds.silence(p.closed, p.next_closed, click) - p.closed for p in of("dome")]
    yield latency("Key to a sentence cut off", cuts, 80)

    name = environment.clip(f"{NAMES[0]},")[:_FIRST_WORD]  # every verdict opens with who drinks
    verdicts = [sounds.start_of(name, p.closed, p.next_closed) - p.closed for p in of("go")]
    yield latency("GO to the start of the verdict", verdicts, 150)


def _play(box: Box) -> list[_Press]:
    presses = []
    for key, then in _TURN * _TURNS:
        closed = box.press(key, then + random.uniform(0, _JITTER))
        presses.append(_Press(key, closed, time.monotonic()))
    return presses


def _next(times: list[float], since: float) -> float:
    return next((at for at in times if at >= since), math.inf)
