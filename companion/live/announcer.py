"""What the box says, sounds and points out."""

from dataclasses import dataclass
from typing import Protocol

from companion.base.loop import Job, Loop, Timer
from companion.base.pictures import Picture
from companion.base.ports import EFFECT_SECONDS, Effect, Sentence, Speaker
from companion.base.words import Text, show
from companion.live.owed_speech import OwedSpeech
from companion.live.speech import SpeechQueue
from companion.phrases import Wording

ROOM_EMPTY_AFTER = 15 * 60.0
"""With no press, tap or count for this many seconds, there is nobody to tell anything."""

_NOTE_SECONDS = 2.0
_HINT_SECONDS = 5.0
_LULL = 1.0


class Outputs(Protocol):
    """Where the announcer's work goes, besides the speaker."""

    def said(self, sentence: Sentence) -> None: ...

    def counted(self, number: int | None) -> None:
        """A second of the count starts, or, for None, the count has ended."""

    def buzz(self, seconds: float) -> None: ...


@dataclass(frozen=True, slots=True)
class Notice:
    """A passing message that takes up a screen."""

    title: Text
    lines: tuple[Text, ...]


@dataclass(frozen=True, slots=True)
class Note:
    """A passing remark. With no text, it draws the eye to the hint of which key goes on."""

    text: Text | None


@dataclass(frozen=True, slots=True)
class Flourish:
    """A picture to celebrate with, while a siren or a fanfare sounds."""

    picture: Picture
    caption: Text
    starts_at: float
    ends_at: float


class Announcer:
    """The speech queue, and the `passing` message, which stays until its time is up or a press.

    `changed` is called when either ends by itself.
    """

    def __init__(
        self, speaker: Speaker, wording: Wording, loop: Loop, outputs: Outputs, changed: Job
    ) -> None:
        self.speaker = speaker
        self.wording = wording
        self.outputs = outputs
        self.speech = SpeechQueue(speaker, wording, loop, outputs.said, changed)
        self.owed = OwedSpeech(self.speech, loop, changed)
        self.passing: Notice | Note | None = None
        self.flourish: Flourish | None = None
        self.hint: Text | None = None
        """In place of the screen's own, for a few seconds or until a press."""
        self.counting = False
        """Whether a count is sounding."""
        self.active_at = loop.now()
        """When there was last a press, a tap or a second of a count."""
        self.lull_at = 0.0
        """When news could be told without the next press cutting it off."""
        self._loop = loop
        self._changed = changed
        self._passing_ends: Timer | None = None

    @property
    def room_is_empty(self) -> bool:
        return self._loop.now() >= self.active_at + ROOM_EMPTY_AFTER

    def wake(self) -> None:
        self.active_at = self._loop.now()

    def say(self, *texts: Text) -> None:
        """In one breath, unless it would talk over a count."""
        if not self.counting:
            self.speech.say(*texts)

    def aside(self, *texts: Text) -> None:
        """After what the next phase has to say, or after the count that is running."""
        self.speech.aside(*texts)

    def afterwards(self, text: Text, started: Job | None = None) -> None:
        """After the count that is on its way, so that it keeps no drinker waiting."""
        self.speech.afterwards(text, started)

    def hint_at(self, hint: Text) -> None:
        def end() -> None:
            if self.hint is hint:
                self.hint = None
                self._changed()

        self.hint = hint
        self._loop.post(self._changed)
        self._loop.call_later(_HINT_SECONDS, end)

    def celebrate(self, effect: Effect, picture: Picture, caption: Text) -> None:
        """A siren or a fanfare, with a flourish for as long as it lasts or until a press."""
        self.speech.herald(effect)
        now = self._loop.now()
        self.flourish = Flourish(picture, caption, now, now + EFFECT_SECONDS[effect])

    def notice(self, title: Text, *lines: Text, seconds: float = 3.0) -> None:
        self._pass(Notice(title, lines), seconds)

    def note(self, text: Text | None = None) -> None:
        if not isinstance(self.passing, Notice):
            self._pass(Note(text), _NOTE_SECONDS)

    def refuse(self, reason: Text) -> None:
        self.speaker.effect(Effect.NO)
        self.notice(show("refused"), reason)
        self.speech.say(reason)

    def interrupt(self) -> None:
        """Somebody has moved on, so what was being said or pointed out is over."""
        self.speech.hush()
        self._clear()
        self.flourish = self.hint = None
        self.lull_at = self._loop.now() + _LULL

    def _pass(self, message: Notice | Note, seconds: float) -> None:
        def end() -> None:
            self._clear()
            self._changed()

        self._clear()
        self.passing, self._passing_ends = message, self._loop.call_later(seconds, end)

    def _clear(self) -> None:
        if self._passing_ends:
            self._passing_ends.cancel()
        self.passing = None
