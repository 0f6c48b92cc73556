"""The sentences that are waiting to be said."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.core.loop import Job, Loop, Timer
from companion.core.ports import EFFECT_SECONDS, Effect, Sentence, Speaker
from companion.core.words import Text
from companion.live.line import Line
from companion.live.steps import Priority
from companion.phrases import Wording

_LONGEST_WAIT_FOR_THE_DISK = 0.3
_LULL = 1.0
"""So long after a press, a sentence has a chance of not being cut off by the next."""
_HEARD_AFTER = 1.5
"""One that is cut off later than this is not repeated, or it might be taken for a second drink."""
_KEEPS_FOR = {Priority.REMARK: 3.0, Priority.LATER: 90.0}


@dataclass(slots=True, eq=False)
class _Waiting:
    text: Text | Effect
    priority: Priority
    since: float
    about: Line | None
    started: Job | None
    started_at: float | None = None


class SpeechQueue:
    """Sentences, said one after another in the order of their `Priority`.

    Nothing starts before `flush`, so that all that follows from one answer is weighed together.
    `changed` is called when there may be something more to start.
    """

    def __init__(
        self,
        speaker: Speaker,
        wording: Wording,
        loop: Loop,
        on_say: Callable[[Sentence], None],
        changed: Job,
    ) -> None:
        self._speaker = speaker
        self._wording = wording
        self._loop = loop
        self._on_say = on_say
        self._changed = changed
        self._queue: list[_Waiting] = []
        self._speaking: _Waiting | None = None
        self._lull_at = 0.0
        self._timer: Timer | None = None
        """For the end of an effect, or for the lull."""
        self._disk: Timer | None = None

    @property
    def busy(self) -> bool:
        """Whether something is being said, or is about to be."""
        return bool(self._speaking or self._disk or (self._timer and self._timer.pending))

    @property
    def holds_up_play(self) -> bool:
        """Whether something that people are waiting for is yet to be said to its end."""
        return any(each.priority <= Priority.NOW for each in self._all)

    def add(
        self,
        text: Text | Effect,
        priority: Priority = Priority.NOW,
        about: Line | None = None,
        started: Job | None = None,
    ) -> None:
        """A sentence that is `about` a line goes unsaid if that is undone."""
        if priority <= Priority.OWED or all(each.text != text for each in self._all):
            self._queue.append(_Waiting(text, priority, self._loop.now(), about, started))

    def withdraw(self, text: Text | None) -> None:
        """Drop it, unless it has started."""
        self._queue = [each for each in self._queue if each.text != text]

    def hush(self) -> None:
        """Somebody has moved on."""
        cut, now = self._speaking, self._loop.now()
        self._speaker.hush()
        self._speaking, self._lull_at = None, now + _LULL
        self._queue = [each for each in self._queue if each.priority > Priority.NOW]
        self._queue = [each for each in self._queue if each.priority is not Priority.REMARK]
        if cut and cut.priority is Priority.OWED and now < (cut.started_at or 0) + _HEARD_AFTER:
            self._queue.insert(0, cut)

    def wait_for_the_disk(self) -> None:
        """What is heard should be saved, but a slow disk must not hold up the table."""
        if not self._disk:
            self._disk = self._loop.call_later(_LONGEST_WAIT_FOR_THE_DISK, self.disk_is_done)

    def disk_is_done(self) -> None:
        if self._disk:
            self._disk.cancel()
            self._disk = None
            self._changed()

    def flush(self, lowest: Priority) -> None:
        """Start the next sentence, if it is of this priority or above."""
        if self._speaking or self._disk:
            return
        if self._timer:
            self._timer.cancel()
        self._queue = list(filter(self._still_holds, self._queue))
        first = min(self._queue, key=lambda each: each.priority, default=None)
        if first is None or first.priority > lowest:
            return
        # A fault is shown as it starts, and would be cleared, unread, by the next press.
        is_a_fault = first.priority is Priority.OWED and first.started
        can_wait = first.priority is Priority.LATER or is_a_fault or first.started_at is not None
        if can_wait and self._loop.now() < self._lull_at:
            self._timer = self._loop.call_at(self._lull_at, self._changed)
        else:
            self._start(first)

    @property
    def _all(self) -> list[_Waiting]:
        return [self._speaking, *self._queue] if self._speaking else self._queue

    def _still_holds(self, each: _Waiting) -> bool:
        fresh = self._loop.now() <= each.since + _KEEPS_FOR.get(each.priority, float("inf"))
        return fresh and (each.about is None or each.about.saved)

    def _start(self, each: _Waiting) -> None:
        def done() -> None:
            if self._speaking is each:
                self._speaking = None
                self._changed()

        self._queue.remove(each)
        self._speaking, each.started_at = each, self._loop.now()
        if each.started:
            each.started()
        if isinstance(each.text, Effect):
            self._speaker.effect(each.text)
            self._timer = self._loop.call_later(EFFECT_SECONDS.get(each.text, 0), done)
        else:
            sentence = self._wording.sentence(each.text)
            self._on_say(sentence)
            self._speaker.say(sentence, done)
