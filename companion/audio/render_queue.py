"""One voice's queue of texts, and the thread that renders them."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable

from companion.audio.clip_cache import ClipCache
from companion.audio.memory import has_room
from companion.audio.samples import Clip
from companion.audio.synthesizer import SpeechError, Synthesizer, VoiceSpec
from companion.base.text import excerpt

_IDLE_SECONDS = 3.0
_FIRST_RETRY = 1.0

_log = logging.getLogger(__name__)


class RenderQueue:
    """Texts that wait to be rendered. Its thread calls `changed` after each clip or failure."""

    def __init__(self, spec: VoiceSpec, cache: ClipCache, changed: Callable[[], object]) -> None:
        self.problem: str | None = None
        self._spec = spec
        self._identity = spec.identity()
        self._engine = Synthesizer(spec)
        self._cache = cache
        self._changed = changed
        self._wake = threading.Condition()
        self._queue: OrderedDict[str, bool] = OrderedDict()  # text: whether it is wanted soon
        self._closed = False
        self._short_of_memory = False
        threading.Thread(target=self._work, name="speech", daemon=True).start()

    def clip(self, text: str) -> Clip | None:
        """None if it is not ready, and empty if the engine has nothing to say for it."""
        return self._cache.get(self._key(text))

    def want(self, texts: Iterable[str], *, soon: bool) -> None:
        with self._wake:
            if soon:
                for text in reversed(list(texts)):
                    self._queue[text] = True
                    self._queue.move_to_end(text, last=False)
            else:
                for text in texts:
                    self._queue.setdefault(text, False)
            self._wake.notify()

    def close(self) -> None:
        with self._wake:
            self._closed = True
            self._wake.notify()
        self._engine.kill()

    def _key(self, text: str) -> str:
        return self._cache.key(self._identity, text)

    def _work(self) -> None:
        retry = _FIRST_RETRY
        while not self._closed:
            if (job := self._next()) is None:
                self._engine.stop()
            elif self._render(*job):
                retry = _FIRST_RETRY
                with self._wake:
                    self._queue.pop(job[0], None)
            else:
                self._rest(retry)
                retry = min(2 * retry, 3 * self._spec.time_limit)
        self._engine.stop()

    def _next(self) -> tuple[str, bool] | None:
        with self._wake:
            idle = _IDLE_SECONDS if self._engine.running else None
            self._wake.wait_for(lambda: self._queue or self._closed, idle)
            return None if self._closed else next(iter(self._queue.items()), None)

    def _rest(self, seconds: float) -> None:
        """Starting an engine is dear, so wait longer each time, unless speech is wanted."""
        self._engine.stop()
        earliest = time.monotonic() + _FIRST_RETRY
        with self._wake:
            if not self._closed:
                self._wake.wait(seconds)
            self._wake.wait_for(lambda: self._closed, earliest - time.monotonic())

    def _render(self, text: str, soon: bool) -> bool:
        if self.problem is None and self._can_skip(text, soon):
            return True
        if self._spec.heavy and not has_room(text, soon=soon, running=self._engine.running):
            self._mention_memory()
            return True
        try:
            clip = self._twice(text)
        except SpeechError as error:
            self.problem = str(error)
        else:
            self._identity = self._spec.identity()  # the model may only now have been added
            if len(clip):
                self._cache.put(self._key(text), clip)
            else:
                _log.warning("%s cannot say %s.", self._spec.title, excerpt(text))
                self._cache.hold(self._key(text), clip)
            self.problem = None
        self._changed()
        return self.problem is None

    def _mention_memory(self) -> None:
        if not self._short_of_memory:
            self._short_of_memory = True
            _log.warning(
                "%s has too little memory while the box runs, so the default voice says what it "
                "has not rendered. Run: companion voice render",
                self._spec.title,
            )

    def _can_skip(self, text: str, soon: bool) -> bool:
        if soon:  # read it now, in case the file is damaged
            return self.clip(text) is not None
        return self._cache.crowded or self._cache.has(self._key(text))

    def _twice(self, text: str) -> Clip:
        """Raises only if the engine is at fault. The second try is in a new child."""
        if self.problem is None:
            try:
                return self._engine.render(text)
            except SpeechError:
                self._engine.stop()
                if self._closed:
                    raise
        return self._engine.render_or_blank(text)
