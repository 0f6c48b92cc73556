"""One open stream, and when its samples are heard."""

from collections import deque
from collections.abc import Callable
from typing import Any

from companion.audio.device import Device, choose, portaudio, unusable
from companion.audio.mixer import BLOCK
from companion.audio.playback import RATE
from companion.audio.samples import Resampler, Wave, limit

_BUFFER_SECONDS = 0.04
_STALL_SECONDS = 0.5
_STEADYING = 25


class Stream:
    """Open from the start, since HDMI and Bluetooth swallow a sound that follows a closed one.

    `source` is given the time at which its block will be heard.
    """

    def __init__(
        self, wanted: str, now: Callable[[], float], source: Callable[[float], Wave | None]
    ) -> None:
        sounddevice = portaudio()
        self.device: Device = choose(sounddevice, wanted)
        self.latency = _BUFFER_SECONDS
        self._now = now
        self._source = source
        self._fed_at = now()
        self._ended = False
        self._blocks = 0
        self._starts: deque[float] = deque(maxlen=_STEADYING)
        size = BLOCK * self.device.rate // RATE
        self._silence = bytes(4 * size)
        self._stretch = None if size == BLOCK else Resampler(BLOCK, size)
        try:
            self._stream = sounddevice.RawOutputStream(
                samplerate=self.device.rate,
                blocksize=size,
                device=self.device.index,
                channels=1,
                dtype="float32",
                latency=_BUFFER_SECONDS,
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
            out[:] = limit(self._stretch(block) if self._stretch else block).tobytes()

    def _heard_at(self, delay: float) -> float:
        """Each block gives a rough time for the stream's start, and the median is a steady one."""
        now = self._now()
        if now - self._fed_at > 0.1:
            self._starts.clear()
        self._fed_at = now
        position = self._blocks * BLOCK / RATE
        self._blocks += 1
        self._starts.append(now + (delay if 0 < delay < 3 else _BUFFER_SECONDS) - position)
        heard_at = sorted(self._starts)[len(self._starts) // 2] + position
        self.latency = heard_at - now
        return heard_at
