"""Arithmetic on sound."""

from collections.abc import Callable
from functools import partial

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
_SMOOTHING = (1, 3, 4, 3, 1)
_DEEPEST_DIP = 0.03
_CONVERTER = "sinc_fastest"
"""It delays a stream by 1 ms. soxr's filters hold back up to 43 ms, and give it in bursts."""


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


def compress(wave: Wave) -> Wave:
    """Halve each dip in level, in decibels, so that soft consonants stand above a room's noise."""
    levels = np.sqrt(np.convolve(np.square(envelope(wave)), _SMOOTHING)[2:-2])
    gains = np.maximum(levels / levels.max(), _DEEPEST_DIP) ** -0.5
    middles = (np.arange(len(gains)) + 0.5) * _FRAME
    even: Wave = wave * np.interp(np.arange(len(wave)), middles, gains).astype(np.float32)
    return even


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


def stream_resampler(rate: int, block: int) -> Callable[[Wave], Wave]:
    """From our rate to a device's, for one stream of blocks of this size."""
    import samplerate  # few devices and voices need it, and it takes a megabyte

    convert = partial(samplerate.Resampler(_CONVERTER).process, ratio=rate / RATE)
    convert(np.zeros(block, np.float32))  # only the first block comes out short
    return convert


def resample(wave: Wave, rate: int) -> Wave:
    """From `rate` to ours."""
    if rate == RATE or not len(wave):
        return wave
    import samplerate

    converted: Wave = samplerate.resample(wave, RATE / rate, _CONVERTER)
    return converted
