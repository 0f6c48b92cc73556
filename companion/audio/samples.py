"""Arithmetic on sound."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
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
_LONGEST_NUMBER = round(0.9 * RATE)
_GRAIN = RATE // 80
_TAPS = 32
_STRIDE = 80
"""This many samples are a whole number of them at 44.1 and 48 kHz too."""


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


def trim(wave: Wave, noise: float = 0.0) -> Wave:
    """Without the silence at each end. Nothing is left of a wave that is all silence."""
    levels = envelope(wave)
    if not len(levels) or levels.max() < 0.003:
        return wave[:0]
    # Low enough to keep the "f" of "four" and the "th" of "three".
    sounding = np.flatnonzero(levels > np.clip(noise, levels.max() / 150, levels.max() / 8))
    return wave[sounding[0] * _FRAME : (sounding[-1] + 1) * _FRAME]


def trim_room(wave: Wave) -> Wave:
    """For a microphone's recording, whose silence is the hum of a room."""
    levels = envelope(wave)
    heard = levels[levels > 1e-5]
    return trim(wave, 2.5 * float(np.percentile(heard, 10)) if len(heard) else 0.0)


def hurry(wave: Wave) -> Wave:
    """Fit a number into its second at its own pitch, by overlapping grains where they agree."""
    if len(wave) <= _LONGEST_NUMBER:
        return wave
    padded, window = np.pad(wave, (_GRAIN, 4 * _GRAIN)), np.hanning(2 * _GRAIN + 1)[:-1]
    hurried, taken = np.zeros(_LONGEST_NUMBER + 2 * _GRAIN, np.float32), -_GRAIN
    for place in range(0, _LONGEST_NUMBER + 1, _GRAIN):
        earliest = max(0, place * len(wave) // _LONGEST_NUMBER - _GRAIN // 2)
        sequel = padded[taken + _GRAIN :][:_GRAIN]
        taken = earliest + int(np.correlate(padded[earliest:][: 2 * _GRAIN], sequel).argmax())
        hurried[place : place + 2 * _GRAIN] += window * padded[taken:][: 2 * _GRAIN]
    return hurried[_GRAIN:-_GRAIN]


def polish(wave: Wave, *, number: bool = False, muffled: bool = False) -> Clip:
    """An engine's speech as a clip: compressed, levelled and, if it is a number, fitted."""
    wave = hurry(wave) if number else wave
    return to_clip(fade(level(compress(brighten(wave) if muffled else wave))))


def fade(wave: Wave, rise: float = 0.002, fall: float = 0.008) -> Wave:
    """Start and end at zero, where a step would click."""
    steps = np.arange(len(wave), dtype=np.float32)
    shaped: Wave = wave * np.minimum(
        1, np.minimum(steps / frames(rise), steps[::-1] / frames(fall))
    )
    return shaped


def stream_resampler(rate: int, block: int) -> Callable[[Wave], Wave]:
    """From our rate up to a device's, for one stream of blocks of this size. It delays by 0.7 ms.

    It is one product of matrices, because the stream may have to wait for the interpreter after
    each large step.
    """
    places = np.arange(_STRIDE * rate // RATE) * RATE / rate + _TAPS / 2
    away = np.clip(np.arange(_STRIDE + _TAPS)[:, None] - places, -_TAPS / 2, _TAPS / 2)
    weights = (0.92 * np.sinc(0.92 * away) * np.cos(np.pi * away / _TAPS) ** 2).astype(np.float32)
    recent = np.zeros(_TAPS + block, np.float32)
    windows = sliding_window_view(recent, _STRIDE + _TAPS)[::_STRIDE]

    def convert(wave: Wave) -> Wave:
        recent[:_TAPS], recent[_TAPS:] = recent[-_TAPS:], wave
        converted: Wave = windows.copy() @ weights
        return converted.ravel()

    return convert


def resample(wave: Wave, rate: int, to: int = RATE) -> Wave:
    """A whole sound, from `rate`."""
    if rate == to or not len(wave):
        return wave
    seconds = len(wave) // rate + 2  # whole ones, with silence to keep the end from the start
    converted = np.fft.irfft(np.fft.rfft(wave, seconds * rate), seconds * to) * (to / rate)
    return converted[: len(wave) * to // rate].astype(np.float32)
