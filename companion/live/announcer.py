"""What the box says, sounds and points out."""

from dataclasses import dataclass
from typing import Protocol

from companion.core.loop import Job, Loop, Timer
from companion.core.ports import EFFECT_SECONDS, Effect, Part, Sentence, Speaker
from companion.core.words import Text, show, why
from companion.live.line import Line
from companion.live.speech import SpeechQueue
from companion.live.steps import Celebrate, Note, Notice, Priority, Say, Telling
from companion.phrases import Wording

ROOM_EMPTY_AFTER = 15 * 60.0
"""With no press, tap or count for this many seconds, there is nobody to tell anything."""
_NOTE_SECONDS = 2.0


class Outputs(Protocol):
    """Where the announcer's work goes, besides the speaker."""

    def said(self, sentence: Sentence) -> None: ...

    def counted(self, number: int | None) -> None:
        """A second of the count starts, or, for None, the count has ended."""

    def buzz(self, seconds: float) -> None: ...


@dataclass(frozen=True, slots=True)
class Flourish:
    """A celebration, while it lasts."""

    of: Celebrate
    starts_at: float
    ends_at: float


class Announcer:
    """The queue of speech, and the `passing` message, which stays until its time is up or a press.

    `changed` is called when either moves on by itself.
    """

    def __init__(
        self, speaker: Speaker, wording: Wording, loop: Loop, outputs: Outputs, changed: Job
    ) -> None:
        self.speaker = speaker
        self.wording = wording
        self.outputs = outputs
        self.speech = SpeechQueue(speaker, wording, loop, outputs.said, changed)
        self.passing: Notice | Note | None = None
        self.flourish: Flourish | None = None
        self.failing: set[Part] = set()
        self.active_at = loop.now()
        """When there was last a press, a tap or a second of a count."""
        self._loop = loop
        self._changed = changed
        self._passing_ends: Timer | None = None

    @property
    def room_is_empty(self) -> bool:
        return self._loop.now() >= self.active_at + ROOM_EMPTY_AFTER

    def wake(self) -> None:
        self.active_at = self._loop.now()

    def tell(self, *tellings: Telling, about: Line | None = None) -> None:
        for each in tellings:
            match each:
                case Say(text, priority):
                    self.speech.add(text, priority, about)
                case Celebrate(effect):
                    now = self._loop.now()
                    self.speech.add(effect, about=about)
                    self.flourish = Flourish(each, now, now + EFFECT_SECONDS[effect])
                case Notice(seconds=seconds):
                    self.point_out(each, seconds)
                case Note() if not isinstance(self.passing, Notice):
                    self.point_out(each, _NOTE_SECONDS)

    def point_out(self, message: Notice | Note, seconds: float) -> None:
        def end() -> None:
            self.passing = None
            self._changed()

        self._clear()
        self.passing, self._passing_ends = message, self._loop.call_later(seconds, end)

    def refuse(self, reason: Text) -> None:
        self.speaker.effect(Effect.NO)
        self.tell(Notice(show("refused"), (reason,)), Say(reason, Priority.REFUSAL))

    def warn(self, text: Text, seconds: float = 4.0) -> None:
        """Of a fault. It is shown as it is said, in a lull, since a press would clear it unread."""
        notice = Notice(show("warning"), (text,))
        self.speech.add(text, Priority.OWED, started=lambda: self.point_out(notice, seconds))

    def report(self, part: Part, *, failed: bool) -> None:
        """A part of the box has failed, or is back."""
        if failed or part in self.failing:
            self.failing = self.failing | {part} if failed else self.failing - {part}
            self.warn(why(f"{part}-failed" if failed else f"{part}-back"))
            self._changed()

    def interrupt(self) -> None:
        """Somebody has moved on, so what was being said or pointed out is over."""
        self.speech.hush()
        self._clear()
        self.flourish = None

    def _clear(self) -> None:
        if self._passing_ends:
            self._passing_ends.cancel()
        self.passing = None
