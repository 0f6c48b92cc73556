"""When things were heard, in a finished recording of the sink."""

import math

import numpy as np

from companion.audio.playback import RATE
from tests.rigs.sink import Recording, Samples, find

_AUDIBLE = 0.01
"""Of full scale, which is about 25 dB below the voice."""
_ALIKE = 0.5
_ASIDE = 200


def onsets(samples: Samples, after_quiet: float) -> list[float]:
    """The seconds at which sound begins, after that many seconds with none."""
    loud = np.flatnonzero(np.abs(samples) > _AUDIBLE)
    starts = loud[np.diff(loud, prepend=-math.inf) > after_quiet * RATE]
    return [int(start) / RATE for start in starts]


def _end(samples: Samples) -> int:
    return int(np.flatnonzero(np.abs(samples) > _AUDIBLE).max(initial=0))


class SoundTimes:
    """Every time, given or taken, is by `time.monotonic()`. What was not heard is at `inf`."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._samples = recording.samples

    def start_of(self, clip: Samples, since: float, until: float) -> float:
        start = self._find(clip, since, until)
        return math.inf if start is None else self._recording.clock(start)

    def silence(self, since: float, until: float, but_for: Samples) -> float:
        """When everything other than that clip had stopped."""
        first, last = (round(self._place(at) * RATE) for at in (since, until))
        window = self._samples[first:last]
        ends = [_end(window)]
        if (start := self._find(but_for, since, until)) is not None:
            # What is under the clip can pull the match aside, and only the true place cancels it.
            place = round(start * RATE) - first
            for nearby in range(max(0, place - _ASIDE), place + _ASIDE):
                laid = np.pad(but_for, (nearby, len(window)))[: len(window)]
                ends.append(_end(window - laid))
        return self._recording.clock((first + min(ends)) / RATE)

    def _find(self, clip: Samples, since: float, until: float) -> float | None:
        start, end = self._place(since), self._place(until)
        match = find(self._samples, clip, start, end) if end > start else None
        return match.seconds if match and match.score > _ALIKE else None

    def _place(self, at: float) -> float:
        """The second of the recording. Its clock drifts, so the guess is refined."""
        seconds = 0.0
        for _ in range(3):
            seconds = min(max(0, seconds + at - self._recording.clock(seconds)), self._length)
        return seconds

    @property
    def _length(self) -> float:
        return len(self._samples) / RATE
