"""Arithmetic on sound."""

import numpy as np
from numpy.typing import NDArray

from companion.audio.playback import RATE

Wave = NDArray[np.float32]
"""Sound being worked on, from -1 to 1."""
Clip = NDArray[np.int16]
"""Sound that is kept or played."""

FULL_SCALE = 32767
LOUDNESS = 0.2
"""The root mean square of speech and effects alike, over the time that they sound."""

_KNEE, _CEILING = 0.6, 0.95
_FRAME = RATE // 200
_TAPS = np.arange(-7, 9)


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def to_wave(clip: Clip) -> Wave:
    return clip.astype(np.float32) / np.float32(FULL_SCALE)


def to_clip(wave: Wave) -> Clip:
    return (limit(wave) * FULL_SCALE).astype(np.int16)


def limit(wave: Wave) -> Wave:
    """Round off the peaks, so that no sum of sounds reaches full scale. The rest is untouched."""
    if np.abs(wave).max(initial=0) <= _KNEE:
        return wave
    within = np.minimum(np.maximum(wave, -_KNEE), _KNEE)
    room = _CEILING - _KNEE
    limited: Wave = within + room * np.tanh((wave - within) / room)
    return limited


def envelope(wave: Wave) -> Wave:
    """The root mean square of each 5 ms."""
    padded = np.pad(wave, (0, -len(wave) % _FRAME))
    levels: Wave = np.sqrt(np.square(padded).reshape(-1, _FRAME).mean(axis=1))
    return levels


def loudness(wave: Wave) -> float:
    levels = envelope(wave)
    return float(np.sqrt(np.square(levels[levels >= levels.max() / 10]).mean()))


def level(wave: Wave) -> Wave:
    return wave * np.float32(LOUDNESS / loudness(wave))


def brighten(wave: Wave) -> Wave:
    """Trade bass, which a small speaker wastes, for the treble that tells "drinks" from "rings"."""
    bright: Wave = wave - np.float32(0.8) * np.pad(wave[:-1], (1, 0))
    return bright


def trim(wave: Wave) -> Wave:
    """Without the silence at each end. Nothing is left of a wave that is all silence."""
    levels = envelope(wave)
    if not len(levels) or levels.max() < 0.003:
        return wave[:0]
    # Low enough to keep the "f" of "four" and the "th" of "three".
    sounding = np.flatnonzero(levels > levels.max() / 150)
    return wave[sounding[0] * _FRAME : (sounding[-1] + 1) * _FRAME]


def fade(wave: Wave, rise: float = 0.002, fall: float = 0.008) -> Wave:
    """Start and end at zero, where a step would click."""
    steps = np.arange(len(wave), dtype=np.float32)
    shaped: Wave = wave * np.minimum(
        1, np.minimum(steps / frames(rise), steps[::-1] / frames(fall))
    )
    return shaped


class Resampler:
    """Stretches a stream, `size_in` samples at a time, to `size_out`, by a windowed sinc."""

    def __init__(self, size_in: int, size_out: int) -> None:
        places = np.arange(size_out) * size_in / size_out
        nearby = places.astype(np.intp)[:, None] + _TAPS
        distance = nearby - places[:, None]
        band = min(1.0, size_out / size_in)
        weights = np.sinc(distance * band) * np.cos(np.pi * distance / len(_TAPS)) ** 2
        self._weights = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
        self._nearby = nearby - _TAPS[0]
        self._before = np.zeros(len(_TAPS) - 1, np.float32)

    def __call__(self, wave: Wave) -> Wave:
        known = np.concatenate((self._before, wave))
        self._before = known[len(wave) :]
        stretched: Wave = (known[self._nearby] * self._weights).sum(axis=1)
        return stretched


def resample(wave: Wave, rate: int) -> Wave:
    """From `rate` to ours."""
    if rate == RATE or not len(wave):
        return wave
    stretch = Resampler(rate, RATE)
    seconds = np.pad(wave, (0, -len(wave) % rate)).reshape(-1, rate)
    return np.concatenate([stretch(second) for second in seconds])[: len(wave) * RATE // rate]
