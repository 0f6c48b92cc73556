"""The system's engine, which fills a folder with clips on a thread of its own."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from companion.audio.clips import RenderedClips
from companion.audio.samples import Clip
from companion.audio.synthesizer import SpeechError, Synthesizer, VoiceSpec
from companion.core.text import excerpt

_IDLE_SECONDS = 3.0
_FIRST_RETRY = 1.0
_LAST_RETRY = 60.0

_log = logging.getLogger(__name__)


class Renderer:
    """Its clips, and its queue of texts. `report` hears when it fails, and when it is back."""

    def __init__(
        self, spec: VoiceSpec, folder: Path, report: Callable[[str | None], object]
    ) -> None:
        self._problem: str | None = None
        self._spec = spec
        self._engine = Synthesizer(spec)
        self._clips = RenderedClips(folder)
        self._report = report
        self._news = threading.Condition()
        self._queue: OrderedDict[str, bool] = OrderedDict()  # text: whether it is wanted soon
        self._closed = False
        threading.Thread(target=self._work, name="speech", daemon=True).start()

    def clip(self, text: str) -> Clip | None:
        with self._news:
            clip = self._clips.clip(text)
        return clip if clip is not None and len(clip) else None

    def want(self, texts: Iterable[str], *, soon: bool) -> None:
        with self._news:
            for text in reversed(list(texts)) if soon else texts:
                if soon and self._clips.clip(text) is None:
                    self._queue[text] = True
                    self._queue.move_to_end(text, last=False)
                elif not soon:
                    self._queue.setdefault(text, False)
            self._news.notify_all()

    def wait_for(self, texts: Sequence[str], give_up: Callable[[], bool]) -> None:
        """Until they are rendered. An engine that is known to be failing is not waited for."""
        with self._news:
            self.want(texts, soon=True)
            while any(map(self._queue.get, texts)) and not self._problem and not give_up():
                self._news.wait(0.02)

    def forget(self, unwanted: Callable[[str], bool]) -> None:
        """Render none of these texts, and let go of every clip in memory."""
        with self._news:
            for text in list(filter(unwanted, self._queue)):
                del self._queue[text]
            self._clips.let_go()

    def close(self) -> None:
        with self._news:
            self._closed = True
            self._news.notify_all()
        self._engine.close()

    def _work(self) -> None:
        retry = _FIRST_RETRY
        while not self._closed:
            with self._news:
                idle = _IDLE_SECONDS if self._engine.running else None
                self._news.wait_for(lambda: self._queue or self._closed, idle)
                job = next(iter(self._queue.items()), None)
            if job is None or self._closed:
                self._engine.stop()
                continue
            try:
                self._render(*job)
            except SpeechError as error:
                self._tell(str(error))
                # Starting an engine is dear, so wait longer each time, unless speech is wanted.
                time.sleep(_FIRST_RETRY)
                with self._news:
                    self._news.wait(retry - _FIRST_RETRY)
                retry = min(2 * retry, _LAST_RETRY)
        self._engine.stop()

    def _render(self, text: str, soon: bool) -> None:
        clip = None
        if soon or not (self._clips.unsaved or self._clips.has(text)):
            clip = self._engine.render_or_blank(text)
            self._tell(None)
            if not len(clip):
                _log.warning("%s cannot say %s.", self._spec.title, excerpt(text))
        with self._news:
            # It may have been forgotten meanwhile.
            if self._queue.pop(text, None) is not None and clip is not None:
                self._clips.put(text, clip)
            self._news.notify_all()

    def _tell(self, problem: str | None) -> None:
        """Once for each failure, though its message may differ from one try to the next."""
        if bool(problem) != bool(self._problem) and not self._closed:
            self._problem = problem
            self._report(problem)
