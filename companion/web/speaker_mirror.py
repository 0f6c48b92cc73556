"""A record of what the speaker is asked to play, so that a TV can play it too."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from companion.base.loop import Job
from companion.base.ports import EFFECT_SECONDS, CountPlan, Effect, Playable, Sentence, Speaker


@dataclass(frozen=True, slots=True)
class Cue:
    """One sound that the speaker was asked for. A TV fetches it by its number."""

    number: int
    sound: Playable
    at: int | None = 0
    """How many seconds in it is, or None while it waits."""


class SpeakerMirror:
    """A `Speaker` that passes everything on. Any thread may use `cues` and `samples`."""

    def __init__(self, speaker: Speaker, changed: Job) -> None:
        self.cues: Mapping[str, Cue] = {}
        """The latest of each kind. One that has ended stays, and one that is cut off goes."""
        self._speaker = speaker
        self._changed = changed
        self._numbers = count(1)
        self._counting = False

    @property
    def audible(self) -> bool:
        return self._speaker.audible

    def effect(self, effect: Effect) -> None:
        self._speaker.effect(effect)
        if effect not in (Effect.CLICK, Effect.IGNORED):  # they would come too late to answer a key
            self._set("effect", Cue(next(self._numbers), effect))

    def say(self, sentence: Sentence, done: Callable[[], None]) -> None:
        self._speaker.say(sentence, done)
        self._set("sentence", Cue(next(self._numbers), sentence))

    def hush(self) -> None:
        self._speaker.hush()
        self._set("sentence", None)
        if "effect" in self.cues and self.cues["effect"].sound in EFFECT_SECONDS:
            self._set("effect", None)

    def start_count(
        self, plan: CountPlan, number: Callable[[int], None], done: Callable[[], None]
    ) -> None:
        cue = Cue(next(self._numbers), plan, None)

        def beat(n: int) -> None:
            self._set("count", replace(cue, at=n - 1))
            number(n)

        def end() -> None:
            self._counting = False
            self._set("count", replace(cue, at=plan.seconds))
            done()

        self._speaker.start_count(plan, beat, end)
        self._counting = True
        self._set("count", cue)

    def pause_count(self) -> None:
        self._speaker.pause_count()
        if self._counting:
            self._set("count", replace(self.cues["count"], at=None))

    def resume_count(self) -> None:
        self._speaker.resume_count()

    def stop_count(self) -> None:
        self._speaker.stop_count()
        if self._counting:
            self._counting = False
            self._set("count", None)

    def prepare(self, parts: Iterable[str], *, soon: bool = False) -> None:
        self._speaker.prepare(parts, soon=soon)

    def samples(self, sound: Playable, deliver: Callable[[bytes | None], object]) -> None:
        self._speaker.samples(sound, deliver)

    def set_volume(self, volume: int) -> None:
        self._speaker.set_volume(volume)

    def rest(self, resting: bool) -> None:
        self._speaker.rest(resting)

    def voices(self) -> Sequence[str]:
        return self._speaker.voices()

    def set_voice(self, name: str) -> None:
        self._speaker.set_voice(name)

    def close(self) -> None:
        self._speaker.close()

    def _set(self, kind: str, cue: Cue | None) -> None:
        if self.cues.get(kind) != cue:
            cues = {**self.cues, kind: cue}
            self.cues = {name: each for name, each in cues.items() if each}
            self._changed()
