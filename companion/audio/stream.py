"""An open stream, and the mixing of what is sounding, a block at a time, on its thread."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from companion.audio.device import Device, choose, portaudio, unusable
from companion.audio.playback import RATE, Playback
from companion.audio.samples import FULL_SCALE, Wave, frames, limit, stream_resampler

BLOCK = 320
"""13 ms, and a whole number of samples at 44.1 and 48 kHz too. Above 500 samples numpy would let
go of the interpreter at each step, and the stream would wait each time to get it back."""

_RISE = np.minimum(1, np.arange(BLOCK, dtype=np.float32) / frames(0.005))
_FALL = 1 - _RISE
_LONGEST_SLIP = frames(0.25)
_STALL_SECONDS = 0.5
_STEADYING = 25


class Stream:
    """A PortAudio stream that knows when its samples are heard.

    It stays open between sounds, since HDMI and Bluetooth swallow one that follows a closed stream.
    `source` is given the time at which its block will be heard.
    """

    def __init__(
        self, wanted: str, now: Callable[[], float], source: Callable[[float], Wave | None]
    ) -> None:
        sounddevice = portaudio()
        self.device: Device = choose(sounddevice, wanted)
        self.latency = self.device.latency
        self._now = now
        self._source = source
        self._fed_at = now()
        self._ended = False
        self._blocks = 0
        self._starts: deque[float] = deque(maxlen=_STEADYING)
        size = BLOCK * self.device.rate // RATE
        self._silence = bytes(4 * size)
        self._resample = stream_resampler(self.device.rate, BLOCK)
        try:
            self._stream = sounddevice.RawOutputStream(
                samplerate=self.device.rate,
                blocksize=size,
                device=self.device.index,
                channels=1,
                dtype="float32",
                latency=self.device.latency,
                callback=self._feed,
                finished_callback=self._end,
            )
            self._stream.start()
        except sounddevice.PortAudioError as error:  # restarting PortAudio closes what it opened
            raise unusable(self.device.name) from error
        self._fed_at = now()

    @property
    def flowing(self) -> bool:
        """A device that has gone ends the stream. One that has hung stops asking for sound."""
        return not self._ended and self._now() - self._fed_at < _STALL_SECONDS

    def close(self) -> None:
        self._stream.close(ignore_errors=True)

    def _end(self) -> None:
        self._ended = True

    def _feed(self, out: Any, size: int, times: Any, status: object) -> None:
        block = self._source(self._heard_at(times.outputBufferDacTime - times.currentTime))
        if block is None:
            out[:] = self._silence
        else:
            out[:] = self._resample(limit(block)).tobytes()

    def _heard_at(self, delay: float) -> float:
        """Each block gives a rough time for the stream's start, and the median is a steady one."""
        now = self._now()
        if now - self._fed_at > 0.1:
            self._starts.clear()
        self._fed_at = now
        position = self._blocks * BLOCK / RATE
        self._blocks += 1
        self._starts.append(now + (delay if 0 < delay < 3 else self.device.latency) - position)
        heard_at = sorted(self._starts)[len(self._starts) // 2] + position
        self.latency = heard_at - now
        return heard_at


def mix(playbacks: Iterable[Playback], heard_at: float, muted: bool = False) -> Wave | None:
    """The block that will be heard at that time, or None for silence. It is not limited yet."""
    total = None
    for playback in playbacks:
        block = None if playback.finished else _take(playback, heard_at)
        if block is not None and not (muted and playback.can_be_muted):
            total = block if total is None else total + block
    return total


def _take(playback: Playback, heard_at: float) -> Wave | None:
    cut = playback.cut_at is not None
    joining = not playback.started
    # After a short hitch the count follows the sound. After a long one the clock has gone on
    # without it, and the sound must catch up, or numbers would be heard twice.
    due = round((heard_at - playback.origin) * RATE)
    if due - playback.position > _LONGEST_SLIP:
        playback.position, joining = due, True
    start = playback.position
    if playback.clip is None or start >= len(playback.clip) or (cut and joining):
        playback.finished = True
        return None
    playback.origin = heard_at - start / RATE
    playback.position += BLOCK
    playback.started = True
    block = np.zeros(BLOCK, np.float32)
    piece = playback.clip[start : start + BLOCK]
    block[: len(piece)] = piece
    block /= FULL_SCALE
    if cut:
        block *= _FALL
        playback.finished = True
    elif joining and start:
        block *= _RISE
    return block
