"""The sentences that are waiting to be said."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from companion.base.loop import Job, Loop, Timer
from companion.base.ports import EFFECT_SECONDS, Effect, Sentence, Speaker
from companion.base.words import Text
from companion.phrases import Wording

_LONGEST_WAIT_FOR_THE_DISK = 0.3


@dataclass(frozen=True, slots=True)
class _Breath:
    """Sentences that are said as one."""

    texts: tuple[Text, ...]
    started: Job | None = None
    ended: Callable[[bool], None] | None = None
    """Told whether it was said whole."""


class SpeechQueue:
    """Sentences that are said one after another.

    Nothing starts before `flush`, which lets who drinks go ahead of any aside, and a count go
    ahead of whatever can wait for it.
    """

    def __init__(
        self,
        speaker: Speaker,
        wording: Wording,
        loop: Loop,
        on_say: Callable[[Sentence], None],
        on_quiet: Job,
    ) -> None:
        self._speaker = speaker
        self._wording = wording
        self._loop = loop
        self._on_say = on_say
        self._on_quiet = on_quiet
        self._queue: deque[_Breath] = deque()
        self._asides: list[_Breath] = []
        self._afterwards: list[_Breath] = []
        self._speaking: _Breath | None = None
        self._effect: Timer | None = None
        self._disk: Timer | None = None

    @property
    def busy(self) -> bool:
        return bool(self._speaking or self._queue or self._asides or self._effect)

    def say(self, *texts: Text) -> None:
        """In one breath."""
        if texts:
            self._queue.append(_Breath(texts))

    def say_and_report(self, text: Text, started: Job, ended: Callable[[bool], None]) -> None:
        """`ended` is told whether it was said whole, even if it never started."""
        self._queue.append(_Breath((text,), started, ended))

    def aside(self, *texts: Text) -> None:
        """After whatever the next screen has to say."""
        self._asides.append(_Breath(texts))

    def afterwards(self, text: Text, started: Job | None = None) -> None:
        """Once no count is on its way. Until then it outlasts a `hush`."""
        if all(breath.texts != (text,) for breath in (*self._afterwards, *self._queue)):
            self._afterwards.append(_Breath((text,), started))

    def drop_afterwards(self) -> None:
        self._afterwards.clear()

    def herald(self, effect: Effect) -> None:
        """Sound a siren or a fanfare, and let the next sentence wait for it."""
        self.hush()
        self._speaker.effect(effect)
        self._effect = self._loop.call_later(EFFECT_SECONDS[effect], self._done)

    def hush(self) -> None:
        if self._effect:
            self._effect.cancel()
        self._speaker.hush()
        for breath in (self._speaking, *self._queue):
            if breath and breath.ended:
                breath.ended(False)
        self._queue.clear()
        self._asides.clear()
        self._speaking, self._effect = None, None

    def wait_for_the_disk(self) -> None:
        """What is heard should be saved, but a slow disk must not hold up the table."""
        if not self._disk:
            self._disk = self._loop.call_later(_LONGEST_WAIT_FOR_THE_DISK, self.disk_is_done)

    def disk_is_done(self) -> None:
        if self._disk:
            self._disk.cancel()
            self._disk = None
            self._start_next()

    def flush(self, *, asides: bool, afterwards: bool) -> None:
        for due, waiting in ((asides, self._asides), (afterwards, self._afterwards)):
            if due:
                self._queue.extend(waiting)
                waiting.clear()
        self._start_next()

    def _start_next(self) -> None:
        if self._speaking or self._effect or self._disk or not self._queue:
            return
        breath = self._queue.popleft()
        sentences = [self._wording.sentence(text) for text in breath.texts]
        sentence = Sentence(
            " ".join(each.text for each in sentences),
            tuple(part for each in sentences for part in each.parts),
        )
        self._speaking = breath
        self._on_say(sentence)
        self._speaker.say(sentence, self._done)
        if breath.started:
            breath.started()

    def _done(self) -> None:
        if self._speaking and self._speaking.ended:
            self._speaking.ended(True)
        self._speaking, self._effect = None, None
        self._start_next()
        if not self.busy:
            self._on_quiet()
