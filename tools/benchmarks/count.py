"""A count of thirty: how it keeps the beat, beside the plain pyttsx3 loop, and the OLED with it."""

import math
import subprocess
import sys
import time
from collections.abc import Iterator

from companion.audio.speech_text import number_text
from tests.rigs.sink import Recording
from tools.benchmarks.box import PATIENCE, Box, running
from tools.benchmarks.environment import DIES_WITH_PARENT, Environment
from tools.benchmarks.figures import Figure, Unmeasured, spread
from tools.benchmarks.sound_times import SoundTimes, onsets

NUMBERS = range(1, 31)
CARDS = "3333355555"
"""Enough for the longest count, and no more of a kind than the deck holds."""
SETTLE = 2.0
"""After `ready`, for the sound stream to open."""
BEAT_MS = 11.5
"""A twentieth of the 230 ms by which `say` at fixed deadlines strays when it does well."""

_FRAME_MS = 23
_BETWEEN_NUMBERS = 0.15
_SINK_LEAD = 0.02
"""The sink records a block as it begins to play it."""


def measure(environment: Environment) -> Iterator[Figure]:
    with running(environment, wired=True) as box, environment.sink.record() as recording:
        time.sleep(SETTLE)
        for key in (*CARDS, "go"):
            box.press(key)
        wait_for_the_count(box)
    heard = numbers_heard(environment, box, recording)
    late = _plain_loop(environment)
    plain, note = 1000 * (max(late) - min(late)), f"{len(late)} heard"
    yield Figure(
        "Spread of 30 numbers about the beat", 1000 * spread(heard), "ms", min(BEAT_MS, plain / 20)
    )
    yield Figure("The same for pyttsx3's `say` at fixed deadlines", plain, "ms", note=note)
    worst = max(abs(_shown(box, n) - at) for n, at in zip(NUMBERS, heard, strict=True))
    yield Figure(
        "The OLED's number against the spoken one, at worst", 1000 * worst, "ms", _FRAME_MS
    )


def wait_for_the_count(box: Box) -> None:
    box.wait_until(lambda: len(box.all("number")) == len(NUMBERS), "count to thirty")
    time.sleep(1.2)


def numbers_heard(environment: Environment, box: Box, recording: Recording) -> list[float]:
    """When each became audible. It is known by its clip, and timed as the plain loop's are."""
    sounds, times = SoundTimes(recording), []
    for n, event in zip(NUMBERS, box.all("number"), strict=True):
        clip = environment.clip(number_text(n))
        start = sounds.start_of(clip, event.at - 0.5, event.at + 0.5)
        if math.isinf(start):
            raise Unmeasured(f"The number {n} is not in the recording.")
        times.append(start + onsets(clip, 0)[0])
    return times


def _shown(box: Box, number: int) -> float:
    frames = (e.at for e in box.all("screen") if str(e.detail).startswith(f"{number} | of 30"))
    return next(frames, math.inf)


def _plain_loop(environment: Environment) -> list[float]:
    """How late each number was heard. It may drop one, or run two together, at no cost."""
    command = [*DIES_WITH_PARENT, sys.executable, "-m", "tools.benchmarks.plain_loop"]
    with environment.sink.record() as recording:
        try:
            told = subprocess.check_output(command, env=environment.env, timeout=PATIENCE)
        except subprocess.SubprocessError as error:
            raise Unmeasured(f"The plain loop failed: {error}") from error
    deadlines = [tuple(map(float, line.split())) for line in told.splitlines()]
    late: dict[float, float] = {}
    for onset in map(recording.clock, onsets(recording.samples, _BETWEEN_NUMBERS)):
        if asked_for := [due for asked, due in deadlines if asked < onset + _SINK_LEAD]:
            late.setdefault(asked_for[-1], onset - asked_for[-1])
    if len(late) < len(NUMBERS) / 2:
        raise Unmeasured(f"The plain loop was heard to say only {len(late)} numbers.")
    return list(late.values())
