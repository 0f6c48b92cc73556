"""The sounds that are not speech. All lie above 300 Hz, where a small speaker can play them."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from companion.audio.playback import RATE
from companion.audio.samples import Clip, Wave, fade, frames, level, to_clip
from companion.core.ports import EFFECT_SECONDS, Effect

_G4, _C5, _E5, _G5, _C6 = 392.0, 523.25, 659.26, 783.99, 1046.5
_BRASS = (1.0, 0.7, 0.5, 0.3, 0.2, 0.1)
_REED = (1.0, 0.0, 0.33, 0.0, 0.15)


def _tone(
    pitch: float | NDArray[np.float64],
    seconds: float,
    overtones: Sequence[float] = (1.0,),
    decay: float = 0.0,
) -> Wave:
    """`decay` is how many times a second the tone falls by a factor of e."""
    size = frames(seconds)
    phase = 2 * np.pi * np.cumsum(np.broadcast_to(pitch, size)) / RATE
    wave = np.zeros(size, np.float32)
    for multiple, share in enumerate(overtones, 1):
        wave += share * np.sin(multiple * phase)
    wave *= np.exp(-decay * np.arange(size) / RATE)
    return fade(wave, fall=min(0.03, seconds / 3))


def _click() -> Wave:
    return _tone(1800, 0.025, (1.0, 0.4), decay=130)


def _no() -> Wave:
    return np.concatenate([_tone(pitch, 0.11, (1.0, 0.25), decay=5) for pitch in (_G4, 311.13)])


def _ignored() -> Wave:
    """Two dull knocks, unlike both the click and the falling "no"."""
    knock = _tone(440, 0.07, (1.0, 0.5), decay=50)
    return np.concatenate((knock, knock))


def _chime() -> Wave:
    # It sounds with the next number, so it is high and thin, and hides little of the word.
    return _tone(2093, 0.4, decay=11) + 0.4 * _tone(3136, 0.4, decay=16)


def _end() -> Wave:
    return _tone(_C6, 0.45, _REED, decay=5) + _tone(_G5, 0.45, _REED, decay=5)


def _cups() -> Wave:
    """Two quick whoops upward. No other effect glides up and stops."""
    seconds = EFFECT_SECONDS[Effect.CUPS] / 2
    rise = np.geomspace(1, 1.5, frames(seconds))
    return np.concatenate([_tone(pitch * rise, seconds, _BRASS, decay=4) for pitch in (_C5, _G5)])


def _siren() -> Wave:
    seconds = EFFECT_SECONDS[Effect.SIREN]
    wails = np.linspace(0, 2 * 2 * np.pi, frames(seconds))
    return fade(_tone(950 - 350 * np.cos(wails), seconds, _REED), rise=0.02, fall=0.08)


def _fanfare() -> Wave:
    notes = ((_G4, 0.14), (_C5, 0.14), (_E5, 0.14), (_G5, 0.28), (_E5, 0.14))
    call = np.concatenate([_tone(pitch, seconds, _BRASS, decay=2) for pitch, seconds in notes])
    rest = EFFECT_SECONDS[Effect.FANFARE] - len(call) / RATE
    chord = np.sum([_tone(pitch, rest, _BRASS, decay=1) for pitch in (_C5, _E5, _G5, _C6)], axis=0)
    return np.concatenate((call, 0.4 * fade(chord, rise=0.015, fall=0.3)))


_RECIPES: dict[Effect, tuple[Callable[[], Wave], float]] = {
    Effect.CLICK: (_click, 0.7),
    Effect.NO: (_no, 1.0),
    Effect.IGNORED: (_ignored, 0.9),
    Effect.CHIME: (_chime, 0.7),
    Effect.END: (_end, 0.9),
    Effect.CUPS: (_cups, 0.9),
    Effect.SIREN: (_siren, 1.0),
    Effect.FANFARE: (_fanfare, 0.85),
}
"""Each with its share of the voice's level: the ear is keenest where the high ones lie."""


@cache
def effect_clip(effect: Effect) -> Clip:
    make, share = _RECIPES[effect]
    return to_clip(share * level(make()))


@cache
def tick_clip() -> Clip:
    """A wood block, for a second whose number is not spoken."""
    return to_clip(0.8 * level(_tone(880, 0.08, decay=55) + 0.5 * _tone(1480, 0.08, decay=80)))
