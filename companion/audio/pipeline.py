"""The one source of sound, for the box's own speaker and for a TV."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion.audio.speech_text import among
from companion.audio.voices import drop_old_cache, forget_clips, installed
from companion.core.loop import Loop, VirtualLoop
from companion.core.ports import Playable
from companion.settings.model import VoiceSettings

if TYPE_CHECKING:
    from companion.audio.samples import Clip
    from companion.audio.voice import Voice

_PATIENCE = 2.5
"""How long a sound waits for the engine."""


class SpeechPipeline:
    """The `Voice` in use, on a worker of its own. Any thread may call it, and none waits.

    The voice is loaded when it is first needed, since numpy takes a second to import on a small
    Pi. Every `deliver` is called on the worker, and `report` on any thread.
    """

    def __init__(
        self,
        settings: VoiceSettings,
        loop: Loop,
        report: Callable[[str | None], object] = lambda problem: None,
        *,
        data_dir: Path,
        cache_dir: Path,
    ) -> None:
        self._worker = loop.worker("voice")
        self._settings = settings
        self._report = report
        self._data_dir = data_dir
        self._cache_dir = cache_dir
        self._voices = installed(data_dir)
        self._voice: Voice | None = None
        self._prepared: dict[str, bool] = {}  # part: whether it was wanted soon
        # A virtual clock stands still while an engine works, so nothing is ever too late.
        self._patience = math.inf if isinstance(loop, VirtualLoop) else _PATIENCE

    def make(
        self,
        sound: Playable,
        deliver: Callable[[Clip | None], object],
        wanted: Callable[[], bool] = lambda: True,
    ) -> None:
        """Deliver its clip, or None if no voice can say it, unless it is no longer `wanted`."""

        def job() -> None:
            if wanted():
                self._loaded().next_takes(sound)
                deliver(self._loaded().sound(sound, self._patience, wanted))

        self._worker.post(job)

    def samples(self, sound: Playable, deliver: Callable[[bytes | None], object]) -> None:
        """Deliver the same clip as 16-bit samples."""

        def job() -> None:
            clip = self._loaded().sound(sound, self._patience)
            deliver(None if clip is None else clip.tobytes())

        self._worker.post(job)

    def prepare(self, parts: Iterable[str], *, soon: bool = False) -> None:
        wanted = dict.fromkeys(parts, soon)

        def job() -> None:
            self._loaded().prepare(wanted, soon=soon)
            self._prepared = self._prepared | wanted if soon else wanted | self._prepared

        self._worker.post(job)

    def forget(self, parts: Iterable[str]) -> None:
        names = list(parts)

        def job() -> None:
            unwanted = among(names)
            self._prepared = {p: soon for p, soon in self._prepared.items() if not unwanted(p)}
            if self._voice:
                self._voice.forget(unwanted)
            forget_clips(names, self._cache_dir)

        self._worker.post(job)

    def voices(self) -> tuple[str, ...]:
        """As of the last call, since a look at the disk may hold up a key."""
        self._worker.post(lambda: setattr(self, "_voices", installed(self._data_dir)))
        return self._voices

    def set_voice(self, name: str, language: str) -> None:
        def job() -> None:
            settings = replace(self._settings, name=name, language=language)
            if settings.language != self._settings.language:
                self._prepared = {part: True for part, soon in self._prepared.items() if soon}
            if settings != self._settings:
                self._unload()
                self._settings = settings

        self._worker.post(job)

    def close(self) -> None:
        self._worker.finish(self._unload, timeout=0.5)

    def _unload(self) -> None:
        voice, self._voice = self._voice, None
        if voice:
            voice.close()

    def _loaded(self) -> Voice:
        from companion.audio.voice import Voice

        if not self._voice:
            drop_old_cache(self._cache_dir)
            self._voice = Voice(self._settings, self._data_dir, self._cache_dir, self._report)
            for soon in (True, False):
                parts = [part for part, when in self._prepared.items() if when is soon]
                self._voice.prepare(parts, soon=soon)
        return self._voice
