"""The speaker that makes real sound."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from companion.audio.output import LEAD, Output
from companion.audio.pipeline import SpeechPipeline
from companion.audio.playback import RATE, Beat, Playback
from companion.audio.speech_text import NUMBERS
from companion.audio.timed import SECONDS_A_CHARACTER
from companion.base.loop import Job, Loop, Timer
from companion.base.ports import EFFECT_SECONDS, CountPlan, Effect, Part, Playable, Report, Sentence
from companion.settings.model import SoundSettings, VoiceSettings

if TYPE_CHECKING:
    from companion.audio.samples import Clip

_LONGEST_WAIT = 4.0
"""For a pipeline that does not answer, as on a stalled disk. Then the game goes on in silence."""
_COUNTED = range(1, 31)


@dataclass(slots=True)
class _Cue:
    """A sentence, a count or an effect, from when it is asked for."""

    timer: Timer | None = None
    playback: Playback | None = None
    paused: bool = False

    def cut(self) -> None:
        if self.timer:
            self.timer.cancel()
        if self.playback:
            self.playback.cut = True


class DeviceSpeaker:
    """The `Speaker` for a sound device. Its pipeline makes the clips and its output plays them."""

    def __init__(
        self,
        sound: SoundSettings,
        voice: VoiceSettings,
        loop: Loop,
        report: Report,
        *,
        data_dir: Path,
        cache_dir: Path,
    ) -> None:
        self._loop = loop
        self._offset = sound.offset_ms / 1000
        self._effect_clips: dict[Effect, Clip] = {}
        self._effects: dict[Effect, _Cue] = {}
        self._sentence = _Cue()
        self._count = _Cue()
        self._beat: Beat | None = None
        self._counted = 0.0
        self._quiet_at = 0.0
        self._output = Output(sound.device, loop, lambda problem: report(Part.SPEAKER, problem))
        self._output.set_volume(sound.volume)
        self._pipeline = SpeechPipeline(
            voice,
            loop,
            lambda problem: loop.post(lambda: report(Part.SPEECH, problem)),
            data_dir=data_dir,
            cache_dir=cache_dir,
        )
        worker = self._pipeline.worker

        def load() -> None:  # numpy takes a second to import on a small Pi
            from companion.audio.effects import effect_clip

            self._output.open()
            self._effect_clips = {effect: effect_clip(effect) for effect in Effect}
            # Later, so that they queue behind the phrases.
            worker.call_later(5, lambda: self.prepare(NUMBERS))

        worker.post(load)
        self.prepare(map(str, _COUNTED), soon=True)

    @property
    def audible(self) -> bool:
        return self._output.audible

    def effect(self, effect: Effect) -> None:
        if earlier := self._effects.get(effect):
            earlier.cut()
        cue = self._effects[effect] = _Cue()

        def start() -> None:
            cue.playback = self._output.play(self._effect_clips.get(effect))
            if effect is Effect.NO or effect in EFFECT_SECONDS:
                self._let_ring(effect)

        self._when_open(cue, start)

    def say(self, sentence: Sentence, done: Callable[[], None]) -> None:
        self._sentence.cut()
        cue = self._sentence = _Cue()

        def start(clip: Clip | None) -> None:
            if self._quiet_at > self._loop.now():
                cue.timer = self._loop.call_at(self._quiet_at, lambda: start(clip))
                return
            cue.playback = self._output.play(clip)
            seconds = len(sentence.text) * SECONDS_A_CHARACTER if clip is None else len(clip) / RATE
            cue.timer = self._loop.call_at(cue.playback.origin + self._offset + seconds, done)

        self._when_ready(cue, sentence, start)

    def hush(self) -> None:
        self._sentence.cut()
        self._quiet_at = 0.0
        for effect in EFFECT_SECONDS.keys() & self._effects.keys():
            self._effects[effect].cut()

    def start_count(
        self, plan: CountPlan, number: Callable[[int], None], done: Callable[[], None]
    ) -> None:
        def end() -> None:
            self._let_ring(Effect.END)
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
            playback.cut = True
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
            self._count.cut()
        self._beat, self._count = None, _Cue()

    def prepare(self, parts: Iterable[str], *, soon: bool = False) -> None:
        self._pipeline.prepare(parts, soon=soon)

    def samples(self, sound: Playable, deliver: Callable[[bytes | None], object]) -> None:
        self._pipeline.samples(sound, deliver)

    def set_volume(self, volume: int) -> None:
        self._output.set_volume(volume)

    def rest(self, resting: bool) -> None:
        self._output.rest(resting)

    def voices(self) -> Sequence[str]:
        return self._pipeline.voices()

    def set_voice(self, name: str, language: str) -> None:
        self._pipeline.set_voice(name, language)

    def close(self) -> None:
        self.hush()
        self.stop_count()
        self._pipeline.close()
        self._output.close()

    def _let_ring(self, effect: Effect) -> None:
        """Hold back the next sentence, whose first word is often a name that must be heard."""
        self._quiet_at = self._loop.now() + len(self._effect_clips.get(effect, ())) / RATE

    def _play_count(self, track: Clip | None) -> None:
        assert self._beat
        if self._count.paused:
            self._count.playback = Playback(track, 0.0)
            return
        self._count.playback = self._output.play(track, self._counted)
        self._beat.follow(self._count.playback, self._offset - LEAD)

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
