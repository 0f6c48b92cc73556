"""The sound output, which keeps a stream open until the box rests, whatever the device does."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from companion.audio import alsa
from companion.audio.device import silence_libraries, take_precedence
from companion.audio.playback import RATE, Playback, Played
from companion.core.errors import UserError
from companion.core.loop import Job, Loop, Timer
from companion.core.ports import Part, Report

if TYPE_CHECKING:
    from companion.audio.samples import Clip, Wave
    from companion.audio.stream import Stream

_WATCH_SECONDS = 0.25
_RETRY_SECONDS = 2.0
_OPENING_SECONDS = 8.0
_LONGEST_HOLD = 4.0
"""For a stream that does not open. Then the game goes on in silence."""
_WAKING_SECONDS = 0.25
"""The silence before the first sound after a rest, for a speaker that is slow to unmute."""
_QUIET_BEFORE_REST = 2.0
_LOOKS_TO_TRUST = 4
"""A device may open and then take no sound, so it is back only after this many good looks."""
_LOST = "The sound output has stopped. Check the speaker's cable and power."


class Output:
    """A player of clips with no device, for `--fast`. Only `played` hears of them."""

    lead = 0.0
    """How long before a number is heard its frame must set off, to reach the display with it."""

    def __init__(self, loop: Loop, played: Played | None = None) -> None:
        self._loop = loop
        self._played = played
        self.muted = False
        self._sounding: tuple[Playback, ...] = ()  # replaced whole, as the stream reads it
        self._gain = 1.0

    @property
    def audible(self) -> bool:
        return True

    def when_open(self, job: Job) -> Timer | None:
        job()
        return None

    def rest(self, resting: bool) -> None:
        """There is no stream to close."""

    def set_volume(self, volume: int) -> None:
        self._gain = (min(max(volume, 0), 10) / 10) ** 2  # about even steps to the ear

    def next_heard(self) -> float:
        """When a sound that started now would be heard."""
        return self._loop.now()

    def play(self, clip: Clip | None, skip: float = 0.0) -> Playback:
        playback = Playback(clip, self.next_heard() - skip, round(skip * RATE))
        if self._played:
            self._played(playback, self._gain)
        now = self._loop.now()
        self._sounding = tuple(one for one in (*self._sounding, playback) if not one.over(now))
        return playback

    def cut(self, playback: Playback) -> None:
        if playback.cut_at is None:
            playback.cut_at = self.next_heard()

    def close(self) -> None:
        """There is nothing to let go of."""


class DeviceOutput(Output):
    """The main loop's player of clips. The device is on a worker, because PortAudio may hang."""

    lead = 0.03

    def __init__(
        self, wanted: str, loop: Loop, report: Report, played: Played | None = None
    ) -> None:
        super().__init__(loop, played)
        silence_libraries()
        self._wanted = wanted
        self._report = report
        self._worker = loop.worker("speaker")
        self._worker.post(take_precedence)
        self._stream: Stream | None = None
        self._failed = False
        self._closed = False
        self._opening = loop.call_later(_OPENING_SECONDS, lambda: self._fail(_LOST))
        self._held: list[Timer] = []
        self._asleep = False
        """From when the stream is closed for a rest, until the try to open it again is over."""
        self._resting: Timer | None = None
        self._next_look: Timer | None = None  # the worker's
        self._worker.post(self._open)

    @property
    def audible(self) -> bool:
        return self._asleep or self._flowing

    def when_open(self, job: Job) -> Timer | None:
        """Do it at once, or hold it while the stream opens, so that its sound is heard whole."""
        self._wake()
        if self._resting:
            self.rest(True)
        if self._opening.pending:
            self._held.append(timer := self._loop.call_later(_LONGEST_HOLD, job))
            return timer
        job()
        return None

    def rest(self, resting: bool) -> None:
        """While it rests, the stream is open only for as long as there is something to play."""
        if self._resting:
            self._resting.cancel()
        self._resting = self._loop.call_later(_QUIET_BEFORE_REST, self._sleep) if resting else None
        if not resting:
            self._wake()

    def next_heard(self) -> float:
        stream = self._stream
        return self._loop.now() + max(self.lead, stream.latency if stream and stream.flowing else 0)

    def close(self) -> None:
        self._closed = True
        self._opening.cancel()
        self._worker.finish(self._shut, timeout=0.5)

    @property
    def _flowing(self) -> bool:
        return bool((stream := self._stream) and stream.flowing)

    def _sleep(self) -> None:
        now = self._loop.now()
        # The search for a missing speaker goes on, so that its warning ends when it is back.
        if self._failed or self._opening.pending or not all(p.over(now) for p in self._sounding):
            self.rest(True)
        else:
            self._asleep = True
            self._worker.post(self._shut)

    def _wake(self) -> None:
        if self._asleep and not self._opening.pending:
            self._opening = self._loop.call_later(_LONGEST_HOLD, lambda: self._fail(_LOST))
            self._worker.post(lambda: self._open(_WAKING_SECONDS))

    def _opened(self) -> None:
        """The try is over, for good or ill."""
        self._opening.cancel()
        self._asleep = False
        self._release()

    def _release(self) -> None:
        held, self._held = self._held, []
        for timer in held:
            timer.fire()

    def _fail(self, problem: str) -> None:
        if self._asleep:  # it may have been lost just as it was closed, and the search must go on
            self._worker.post(self._open)
        self._opened()
        if not self._failed and not self._closed:
            self._failed = True
            self._report(Part.SPEAKER, problem)

    def _work(self) -> None:
        if self._failed and not self._closed:
            self._failed = False
            self._report(Part.SPEAKER, None)

    # The rest is on the worker.

    def _open(self, silence: float = 0.0) -> None:
        from companion.audio.stream import Stream, mix

        def source(heard_at: float) -> Wave | None:
            block = mix(self._sounding, heard_at, self.muted)
            return None if block is None else block * self._gain

        if self._closed:
            return
        self._shut()
        try:
            self._stream = Stream(self._wanted, self._loop.now, source)
        except UserError as error:
            problem = str(error)
            self._loop.post(lambda: self._fail(problem))
            self._look_again(_RETRY_SECONDS, self._open)
        else:
            self._turn_up()
            self._loop.call_later(silence, self._opened)
            self._watch()

    def _watch(self, good_looks: int = 0, doubted: bool = False) -> None:
        if self._flowing:
            if good_looks + 1 == _LOOKS_TO_TRUST:
                self._turn_up()  # ALSA's own udev rule may have been slower than the first time
                self._loop.post(self._work)
            self._look_again(_WATCH_SECONDS, lambda: self._watch(good_looks + 1))
        elif not doubted:  # it may be this whole process that was held up
            self._look_again(_WATCH_SECONDS, lambda: self._watch(doubted=True))
        else:
            self._loop.post(lambda: self._fail(_LOST))
            self._shut()
            self._look_again(_WATCH_SECONDS, self._open)

    def _look_again(self, seconds: float, job: Job) -> None:
        self._next_look = self._worker.call_later(seconds, job)

    def _turn_up(self) -> None:
        with suppress(UserError):  # settings that have broken since are named at the next opening
            if card := alsa.own_card():
                alsa.turn_up(card)

    def _shut(self) -> None:
        if self._next_look:
            self._next_look.cancel()
        stream, self._stream = self._stream, None
        if stream:
            stream.close()
