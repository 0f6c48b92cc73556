"""A speaker that keeps time and makes no sound."""

from collections.abc import Callable, Iterable, Sequence

from companion.audio.pipeline import SpeechPipeline
from companion.audio.playback import Beat, Playback
from companion.audio.voices import DEFAULT_VOICE
from companion.base.loop import Loop, Timer
from companion.base.ports import CountPlan, Effect, Playable, Sentence

SECONDS_A_CHARACTER = 0.06


class TimedSpeaker:
    """The speaker of `--fast`. It passes for audible, so the buzzer leaves the count to it.

    Given a pipeline, it can still make sound for a TV.
    """

    def __init__(self, loop: Loop, pipeline: SpeechPipeline | None = None) -> None:
        self._loop = loop
        self._pipeline = pipeline
        self._sentence: Timer | None = None
        self._beat: Beat | None = None
        self._count = Playback(None, 0.0)
        self._paused_at: float | None = None

    @property
    def audible(self) -> bool:
        return True

    def effect(self, effect: Effect) -> None:
        """Nothing waits for an effect."""

    def say(self, sentence: Sentence, done: Callable[[], None]) -> None:
        self.hush()
        self._sentence = self._loop.call_later(len(sentence.text) * SECONDS_A_CHARACTER, done)

    def hush(self) -> None:
        if self._sentence:
            self._sentence.cancel()

    def start_count(
        self, plan: CountPlan, number: Callable[[int], None], done: Callable[[], None]
    ) -> None:
        self.stop_count()
        self._count = Playback(None, self._loop.now())
        self._beat = Beat(self._loop, plan.seconds, number, done)
        self._beat.follow(self._count)

    def pause_count(self) -> None:
        if self._beat and self._paused_at is None:
            self._paused_at = self._loop.now()
            self._beat.stop()

    def resume_count(self) -> None:
        if self._beat and self._paused_at is not None:
            self._count.origin += self._loop.now() - self._paused_at
            self._paused_at = None
            self._beat.follow(self._count)

    def stop_count(self) -> None:
        if self._beat:
            self._beat.stop()
        self._beat = self._paused_at = None

    def prepare(self, parts: Iterable[str], *, soon: bool = False) -> None:
        """Nothing is rendered ahead."""

    def samples(self, sound: Playable, deliver: Callable[[bytes | None], object]) -> None:
        if self._pipeline:
            self._pipeline.samples(sound, deliver)
        else:
            deliver(None)

    def set_volume(self, volume: int) -> None:
        """Nothing is heard."""

    def rest(self, resting: bool) -> None:
        """There is no stream to close."""

    def voices(self) -> Sequence[str]:
        return (DEFAULT_VOICE,)

    def set_voice(self, name: str, language: str) -> None:
        if self._pipeline:
            self._pipeline.set_voice(name, language)

    def close(self) -> None:
        self.hush()
        self.stop_count()
        if self._pipeline:
            self._pipeline.close()
