"""The sound output, which keeps a stream open whatever happens to the device."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.audio.device import silence_libraries, take_precedence
from companion.audio.playback import RATE, Playback
from companion.base.errors import UserError
from companion.base.loop import Loop

if TYPE_CHECKING:
    from companion.audio.samples import Clip, Wave
    from companion.audio.stream import Stream

LEAD = 0.03
"""How long before a number is heard its frame must set off, to reach the display with it."""

_WATCH_SECONDS = 0.25
_RETRY_SECONDS = 2.0
_OPENING_SECONDS = 8.0
_LOOKS_TO_TRUST = 4
"""A device may open and then take no sound, so it is back only after this many good looks."""
_LOST = "The sound output has stopped. Check the speaker's cable and power."


class Output:
    """The main loop's player of clips. The device is on a worker, because PortAudio may hang."""

    def __init__(self, wanted: str, loop: Loop, report: Callable[[str | None], object]) -> None:
        silence_libraries()
        self._wanted = wanted
        self._loop = loop
        self._report = report
        self._worker = loop.worker("speaker")
        self._worker.post(take_precedence)
        self._stream: Stream | None = None
        self._sounding: tuple[Playback, ...] = ()  # replaced whole, as the stream reads it
        self._gain = 1.0
        self._failed = False
        self._closed = False
        self._opening = loop.call_later(_OPENING_SECONDS, lambda: self._fail(_LOST))

    def open(self) -> None:
        """From any thread."""
        self._worker.post(self._open)

    @property
    def opening(self) -> bool:
        """Whether the first try is still under way."""
        return self._opening.pending

    @property
    def audible(self) -> bool:
        return bool((stream := self._stream) and stream.flowing)

    def set_volume(self, volume: int) -> None:
        self._gain = (min(max(volume, 0), 10) / 10) ** 2  # about even steps to the ear

    def next_heard(self) -> float:
        """When a sound that started now would be heard."""
        stream = self._stream
        return self._loop.now() + max(LEAD, stream.latency if stream and stream.flowing else 0)

    def play(self, clip: Clip | None, skip: float = 0.0) -> Playback:
        playback = Playback(clip, self.next_heard() - skip, round(skip * RATE))
        now = self._loop.now()
        self._sounding = tuple(one for one in (*self._sounding, playback) if not one.over(now))
        return playback

    def close(self) -> None:
        self._closed = True
        self._opening.cancel()
        self._worker.finish(self._shut, timeout=0.5)

    def _fail(self, problem: str) -> None:
        self._opening.cancel()
        if not self._failed and not self._closed:
            self._failed = True
            self._report(problem)

    def _work(self) -> None:
        if self._failed and not self._closed:
            self._failed = False
            self._report(None)

    # The rest is on the worker.

    def _open(self) -> None:
        from companion.audio.stream import Stream, mix

        def source(heard_at: float) -> Wave | None:
            block = mix(self._sounding, heard_at)
            return None if block is None else block * self._gain

        if self._closed:
            return
        try:
            self._stream = Stream(self._wanted, self._loop.now, source)
        except UserError as error:
            problem = str(error)
            self._loop.post(lambda: self._fail(problem))
            self._worker.call_later(_RETRY_SECONDS, self._open)
        else:
            self._loop.post(self._opening.cancel)
            self._watch()

    def _watch(self, good_looks: int = 0, doubted: bool = False) -> None:
        if self.audible:
            if good_looks + 1 == _LOOKS_TO_TRUST:
                self._loop.post(self._work)
            self._worker.call_later(_WATCH_SECONDS, lambda: self._watch(good_looks + 1))
        elif not doubted:  # it may be this whole process that was held up
            self._worker.call_later(_WATCH_SECONDS, lambda: self._watch(doubted=True))
        else:
            self._loop.post(lambda: self._fail(_LOST))
            self._shut()
            self._worker.call_later(_WATCH_SECONDS, self._open)

    def _shut(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            stream.close()
