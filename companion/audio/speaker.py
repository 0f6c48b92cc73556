"""The speaker, which keeps the time of sentences and counts, with or without their sound."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from companion.audio.output import Output
from companion.audio.pipeline import SpeechPipeline
from companion.audio.playback import RATE, Beat, Playback
from companion.core.loop import Job, Loop, Timer
from companion.core.ports import EFFECT_SECONDS, KEY_EFFECTS, CountPlan, Effect, Playable, Sentence

if TYPE_CHECKING:
    from companion.audio.samples import Clip

_SECONDS_A_CHARACTER = 0.06
"""How long a sentence lasts that has no sound."""
_LONGEST_WAIT = 4.0
"""For a pipeline that does not answer, as on a stalled disk. Then the game goes on in silence."""
_COUNTED = range(1, 31)


@dataclass(slots=True)
class _Cue:
    """A sentence, a count or an effect, from when it is asked for."""

    timer: Timer | None = None
    playback: Playback | None = None
    paused: bool = False


class ClipSpeaker:
    """The `Speaker` whose pipeline makes clips, and whose output plays them.

    `offset` is the seconds of delay that the output does not report. It has no effects until its
    voice is set.
    """

    def __init__(
        self, loop: Loop, pipeline: SpeechPipeline, output: Output, offset: float = 0.0
    ) -> None:
        self._loop = loop
        self._pipeline = pipeline
        self._output = output
        self._offset = offset
        self._effect_clips: dict[Effect, Clip | None] = {}
        self._effects: dict[Effect, _Cue] = {}
        self._sentence = _Cue()
        self._count = _Cue()
        self._beat: Beat | None = None
        self._counted = 0.0
        self._quiet_at = 0.0

    @property
    def audible(self) -> bool:
        return self._output.audible

    def effect(self, effect: Effect) -> None:
        if earlier := self._effects.get(effect):
            self._cut(earlier)
        cue = self._effects[effect] = _Cue()

        def start() -> None:
            cue.playback = self._output.play(self._effect_clips.get(effect))
            cue.playback.can_be_muted = effect not in KEY_EFFECTS
            if effect is Effect.NO or effect in EFFECT_SECONDS:
                self._let_ring(effect)
            self._load(effect)  # a table may have recorded several

        self._when_open(cue, start)

    def say(self, sentence: Sentence, done: Callable[[], None]) -> None:
        self._cut(self._sentence)
        cue = self._sentence = _Cue()

        def start(clip: Clip | None) -> None:
            if self._quiet_at > self._loop.now():
                cue.timer = self._loop.call_at(self._quiet_at, lambda: start(clip))
                return
            cue.playback = self._output.play(clip)
            unspoken = len(sentence.text) * _SECONDS_A_CHARACTER
            seconds = unspoken if clip is None else len(clip) / RATE
            cue.timer = self._loop.call_at(cue.playback.origin + self._offset + seconds, done)

        self._when_ready(cue, sentence, start)

    def hush(self) -> None:
        self._cut(self._sentence)
        self._quiet_at = 0.0
        for effect in EFFECT_SECONDS.keys() & self._effects.keys():
            self._cut(self._effects[effect])

    def start_count(
        self, plan: CountPlan, number: Callable[[int], None], done: Callable[[], None]
    ) -> None:
        def end() -> None:
            self._let_ring(Effect.END)
            for effect in (Effect.CHIME, Effect.END):  # on to their next takes
                self._load(effect)
            done()

        self.stop_count()
        self._beat = Beat(self._loop, plan.seconds, number, end)
        self._counted = 0.0
        self._when_ready(self._count, plan, self._play_count)

    def pause_count(self) -> None:
        if not self._beat or self._beat.over or self._count.paused:
            return
        self._count.paused = True
        if playback := self._count.playback:
            self._output.cut(playback)
            self._beat.stop()
            self._counted = max(0.0, self._output.next_heard() - playback.origin)

    def resume_count(self) -> None:
        if self._count.paused:
            self._count.paused = False
            if paused := self._count.playback:
                self._count.playback = None
                self._when_open(self._count, lambda: self._play_count(paused.clip))

    def stop_count(self) -> None:
        if self._beat and not self._beat.over:  # the end tone of a finished count rings on
            self._beat.stop()
            self._cut(self._count)
        self._beat, self._count = None, _Cue()

    def prepare(self, parts: Iterable[str], *, soon: bool = False) -> None:
        self._pipeline.prepare(parts, soon=soon)

    def forget(self, parts: Iterable[str]) -> None:
        self._pipeline.forget(parts)

    def samples(self, sound: Playable, deliver: Callable[[bytes | None], object]) -> None:
        self._pipeline.samples(sound, deliver)

    def set_volume(self, volume: int) -> None:
        self._output.set_volume(volume)

    def mute(self, muted: bool) -> None:
        self._output.muted = muted

    def rest(self, resting: bool) -> None:
        self._output.rest(resting)

    def voices(self) -> Sequence[str]:
        return self._pipeline.voices()

    def set_voice(self, name: str, language: str) -> None:
        self._pipeline.set_voice(name, language)
        for effect in Effect:  # a table may have recorded them in this language
            self._load(effect)
        self.prepare(map(str, _COUNTED), soon=True)

    def close(self) -> None:
        self.hush()
        self.stop_count()
        self._pipeline.close()
        self._output.close()

    def _load(self, effect: Effect) -> None:
        """Ahead of time, since a click cannot wait for the pipeline."""
        self._pipeline.make(effect, partial(self._effect_clips.__setitem__, effect))

    def _cut(self, cue: _Cue) -> None:
        if cue.timer:
            cue.timer.cancel()
        if cue.playback:
            self._output.cut(cue.playback)

    def _let_ring(self, effect: Effect) -> None:
        """Hold back the next sentence, whose first word is often a name that must be heard."""
        clip = self._effect_clips.get(effect)
        self._quiet_at = self._loop.now() + (0 if clip is None else len(clip) / RATE)

    def _play_count(self, track: Clip | None) -> None:
        assert self._beat
        if self._count.paused:
            self._count.playback = Playback(track, 0.0)
            return
        self._count.playback = self._output.play(track, self._counted)
        self._beat.follow(self._count.playback, self._offset - self._output.lead)

    def _when_open(self, cue: _Cue, start: Job) -> None:
        cue.timer = self._output.when_open(start) or cue.timer

    def _when_ready(self, cue: _Cue, sound: Playable, start: Callable[[Clip | None], None]) -> None:
        """Call `start` once, when the sound is made and there is a stream, unless it is cut."""
        waiting = cue.timer = self._loop.call_later(_LONGEST_WAIT, lambda: start(None))

        def arrive(clip: Clip | None) -> None:
            if waiting.pending:
                waiting.cancel()
                self._when_open(cue, lambda: start(clip))

        self._pipeline.make(
            sound, lambda clip: self._loop.post(lambda: arrive(clip)), lambda: waiting.pending
        )
