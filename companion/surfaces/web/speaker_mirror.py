"""A record of what the speaker is asked to play, so that a TV can play it too."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal

from companion.core.loop import Job
from companion.core.ports import (
    EFFECT_SECONDS,
    KEY_EFFECTS,
    CountPlan,
    Effect,
    Playable,
    Sentence,
    Speaker,
)

_ENDED_CUES_KEPT = 5


@dataclass(frozen=True, slots=True)
class Cue:
    """One sound that the speaker was asked for. A TV fetches it by its number."""

    number: int
    sound: Playable
    pauses: int = 0
    """A count that has been paused is another cue, with the same sound."""
    start: int | None = 0
    """The second that it is played from, or None while it waits."""
    reached: int = 0

    @property
    def kind(self) -> Literal["count", "in turn", "at once"]:
        if isinstance(self.sound, CountPlan):
            return "count"
        waited_for = isinstance(self.sound, Sentence) or self.sound in EFFECT_SECONDS
        return "in turn" if waited_for else "at once"

    @property
    def counting(self) -> bool:
        return isinstance(self.sound, CountPlan) and self.reached < self.sound.seconds

    def to_json(self) -> Mapping[str, object]:
        names = ("number", "pauses", "start", "reached", "kind", "counting")
        return {name: getattr(self, name) for name in names}


class SpeakerMirror:
    """A `Speaker` that passes everything on. Any thread may use `cues` and `samples`."""

    def __init__(self, speaker: Speaker, changed: Job) -> None:
        self.cues: tuple[Cue, ...] = ()
        """Oldest first. One that is cut off goes, and the last few that ended stay, so that a TV
        which is behind can still play them whole."""
        self._speaker = speaker
        self._changed = changed
        self._numbers = count(1)
        self._speaking: Cue | None = None
        self._count: Cue | None = None

    def __getattr__(self, name: str) -> Any:
        """Whatever starts or ends no sound goes straight to the speaker."""
        return getattr(self._speaker, name)

    def effect(self, effect: Effect) -> None:
        self._speaker.effect(effect)
        if effect not in KEY_EFFECTS:  # they would come too late to answer a key
            self._change(None, Cue(next(self._numbers), effect))

    def say(self, sentence: Sentence, done: Callable[[], None]) -> None:
        def end() -> None:
            self._speaking = None
            done()

        cut, self._speaking = self._speaking, Cue(next(self._numbers), sentence)
        self._change(cut, None)
        self._change(None, self._speaking)
        self._speaker.say(sentence, end)

    def hush(self) -> None:
        self._speaker.hush()
        self._speaking = self._change(self._speaking, None)
        if self.cues and self.cues[-1].sound in EFFECT_SECONDS:
            self._change(self.cues[-1], None)

    def start_count(
        self, plan: CountPlan, number: Callable[[int], None], done: Callable[[], None]
    ) -> None:
        def beat(n: int) -> None:
            self._reach(n - 1)
            number(n)

        def end() -> None:
            self._reach(plan.seconds)
            self._count = None
            done()

        self._count = self._change(self._count, Cue(next(self._numbers), plan, start=None))
        self._speaker.start_count(plan, beat, end)

    def pause_count(self) -> None:
        self._speaker.pause_count()
        if cue := self._count:
            self._count = self._change(cue, replace(cue, pauses=cue.pauses + 1, start=None))

    def stop_count(self) -> None:
        self._speaker.stop_count()
        self._count = self._change(self._count, None)

    def _reach(self, second: int) -> None:
        if cue := self._count:
            start = second if cue.start is None else cue.start
            self._count = self._change(cue, replace(cue, start=start, reached=second))

    def _change(self, old: Cue | None, new: Cue | None) -> Cue | None:
        """Take out `old`, put `new` last, and give it back."""
        if old or new:
            cues = [cue for cue in (*self.cues, new) if cue and cue is not old]
            forgotten = [cue for cue in cues if not cue.counting][:-_ENDED_CUES_KEPT]
            self.cues = tuple(cue for cue in cues if cue not in forgotten)
            self._changed()
        return new
