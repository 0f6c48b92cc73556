"""Clips laid end to end for a sentence, and a second apart for a count."""

from collections.abc import Mapping, Sequence

import numpy as np

from companion.audio.effects import effect_clip, tick_clip
from companion.audio.playback import RATE
from companion.audio.samples import Clip, frames, to_clip, to_wave
from companion.audio.script import number_text
from companion.base.ports import CountPlan, CountStyle, Effect

_BETWEEN_WORDS = 0.06
"""With less, "for twenty" runs together and is heard as "four twenty"."""


def splice_sentence(steps: Sequence[str | float], clips: Mapping[str, Clip]) -> Clip | None:
    """None if a clip is missing, because half a verdict is worse than its caption alone."""
    pieces = []
    for step in steps:
        if not isinstance(step, str):
            pieces.append(_silence(step))
        elif step in clips:
            pieces += [clips[step], _silence(_BETWEEN_WORDS)]
        else:
            return None
    return np.concatenate(pieces) if pieces else None


def spoken_numbers(plan: CountPlan) -> list[str]:
    most = {CountStyle.NUMBERS: plan.seconds, CountStyle.ONE_TWO: 2, CountStyle.TICKS: 0}
    return [number_text(n) for n in range(1, min(plan.seconds, most[plan.style]) + 1)]


def splice_count(plan: CountPlan, clips: Mapping[str, Clip]) -> Clip:
    """One track, with number n at n - 1 seconds. A second that has no clip ticks."""
    end = effect_clip(Effect.END)
    track = np.zeros(plan.seconds * RATE + len(end), np.int16)

    def lay(second: int, clip: Clip) -> None:
        place = track[second * RATE :][: len(clip)]
        place[:] = to_clip(to_wave(place) + to_wave(clip)) if place.any() else clip

    for second in range(plan.seconds):
        number = clips.get(number_text(second + 1))
        lay(second, number if number is not None and len(number) else tick_clip())
        if second in plan.chimes:
            lay(second, effect_clip(Effect.CHIME))
    lay(plan.seconds, end)
    return track


def _silence(seconds: float) -> Clip:
    return np.zeros(frames(seconds), np.int16)
