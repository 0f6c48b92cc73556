"""Sentences that the table must hear, since they call for a drink that nothing counts."""

from dataclasses import dataclass

from companion.base.loop import Job, Loop, Timer
from companion.base.words import Text
from companion.live.speech import SpeechQueue

_HEARD_AFTER = 1.5
"""One that is cut off later than this is not repeated, or it might be taken for a second drink."""


@dataclass(slots=True, eq=False)
class _Owed:
    text: Text
    tried: bool = False
    started_at: float | None = None


class OwedSpeech:
    """Each waits for any count, and one that is cut off is said again in the next lull."""

    def __init__(self, speech: SpeechQueue, loop: Loop, changed: Job) -> None:
        self.being_said = False
        self._speech = speech
        self._loop = loop
        self._changed = changed
        self._owed: list[_Owed] = []
        self._lull: Timer | None = None

    @property
    def about_to_tell(self) -> bool:
        return self._lull is not None

    def add(self, text: Text) -> None:
        self._owed.append(_Owed(text))

    def withdraw(self, text: Text) -> None:
        if same := [each for each in self._owed if each.text == text]:
            self._owed.remove(same[-1])

    def clear(self) -> None:
        self._owed.clear()

    def tell(self, *, held: bool, lull_at: float) -> None:
        if self._lull:
            self._lull.cancel()
            self._lull = None
        if held or self.being_said or not self._owed:
            return
        owed = min(self._owed, key=lambda each: each.tried)
        if owed.tried and self._speech.busy:
            return
        if owed.tried and self._loop.now() < lull_at:
            self._lull = self._loop.call_at(lull_at, self._changed)
        else:
            self._say(owed)

    def _say(self, owed: _Owed) -> None:
        def started() -> None:
            owed.started_at = self._loop.now()

        def ended(whole: bool) -> None:
            self.being_said = False
            lasted = 0.0 if owed.started_at is None else self._loop.now() - owed.started_at
            if owed in self._owed and (whole or lasted >= _HEARD_AFTER):
                self._owed.remove(owed)

        self.being_said, owed.tried, owed.started_at = True, True, None
        self._speech.say_and_report(owed.text, started, ended)
