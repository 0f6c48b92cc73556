"""`--sound`: all that the box plays, as a WAV file."""

import logging
import struct
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.audio.playback import RATE, Playback
from companion.core.errors import UserError
from companion.core.loop import Loop

_HEADER = struct.Struct("<4sI8sIHHIIHH4sI")
_MOST_SAMPLES = 2**31 - _HEADER.size
"""All that a WAV can hold, which is a day's worth."""

_log = logging.getLogger(__name__)


class Tape:
    """A WAV whose first sample is at the time that `start` gives.

    Each sound is mixed in once it is over, when its true start and end are known.
    """

    def __init__(self, path: Path, loop: Loop, start: Callable[[], float]) -> None:
        self._loop = loop
        self._start = start
        self._playing: list[tuple[Playback, float, float]] = []
        self._length = 0
        try:
            self._file = path.open("w+b", buffering=0)
            self._extend(0)
        except OSError as error:
            reason = error.strerror or "it must be an ordinary file"
            raise UserError(f"Cannot write the sound to {path}: {reason}.") from error
        self._worker = loop.worker("tape")

    def add(self, playback: Playback, gain: float) -> None:
        now = self._loop.now()
        for entry in [entry for entry in self._playing if entry[0].over(now)]:
            self._playing.remove(entry)
            self._worker.post(partial(self._lay, *entry))
        self._playing.append((playback, playback.position / RATE, gain))

    def close(self) -> None:
        end = self._loop.now()

        def finish() -> None:
            for entry in self._playing:
                self._lay(*entry)
            with suppress(OSError, ValueError), self._file:
                self._extend(round((end - self._start()) * RATE))

        self._worker.finish(finish, timeout=10)

    def _lay(self, playback: Playback, skipped: float, gain: float) -> None:
        import numpy as np

        from companion.audio.samples import fade, frames, to_clip, to_wave

        if playback.clip is None or self._file.closed:
            return
        place = frames(playback.origin - self._start())
        first = max(frames(skipped), -place)
        last = (
            None if playback.cut_at is None else max(0, frames(playback.cut_at - playback.origin))
        )
        wave = to_wave(playback.clip[first:last]) * np.float32(gain)
        if first + len(wave) < len(playback.clip) or first:
            wave = fade(wave)
        if not len(wave) or place + first + len(wave) > _MOST_SAMPLES:
            return
        try:
            self._extend(place + first + len(wave))
            self._file.seek(offset := _HEADER.size + 2 * (place + first))
            under = to_wave(np.frombuffer(self._file.read(2 * len(wave)), np.int16))
            self._file.seek(offset)
            self._file.write(to_clip(under + wave).tobytes())
        except (OSError, ValueError) as error:
            _log.warning("The sound file has stopped: %s.", error)
            self._file.close()

    def _extend(self, length: int) -> None:
        """With silence. The header is kept true, so the file is sound however the box ends."""
        self._length = min(max(self._length, length), _MOST_SAMPLES)
        size = 2 * self._length
        self._file.truncate(_HEADER.size + size)
        self._file.seek(0)
        form = (16, 1, 1, RATE, 2 * RATE, 2, 16)
        self._file.write(_HEADER.pack(b"RIFF", 36 + size, b"WAVEfmt ", *form, b"data", size))
