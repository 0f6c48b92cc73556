"""The one source of sound, for the box's own speaker and for a TV."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion.audio.voices import installed
from companion.base.loop import Loop
from companion.base.ports import CountPlan, Playable, Sentence
from companion.settings.model import VoiceSettings

if TYPE_CHECKING:
    from companion.audio.assembler import Deliver, SpeechAssembler


class SpeechPipeline:
    """A `SpeechAssembler` on a worker of its own. Any thread may call it, and none waits.

    The assembler is loaded when it is first needed, since numpy takes a second to import on a
    small Pi. `report` and every `deliver` are called on the worker.
    """

    def __init__(
        self,
        voice: VoiceSettings,
        loop: Loop,
        report: Callable[[str | None], object] = lambda problem: None,
        *,
        data_dir: Path,
        cache_dir: Path,
    ) -> None:
        self.worker = loop.worker("assembler")
        self._voice = voice
        self._report = report
        self._data_dir = data_dir
        self._cache_dir = cache_dir
        self._voices = installed(data_dir)
        self._assembler: SpeechAssembler | None = None

    def make(
        self, sound: Playable, deliver: Deliver, wanted: Callable[[], bool] = lambda: True
    ) -> None:
        """Deliver its clip, or None if no voice can say it, unless it is no longer `wanted`."""

        def job() -> None:
            from companion.audio.effects import effect_clip

            if not wanted():
                return
            if isinstance(sound, Sentence):
                self._loaded().sentence(sound.parts, deliver)
            elif isinstance(sound, CountPlan):
                self._loaded().count(sound, deliver)
            else:
                deliver(effect_clip(sound))

        self.worker.post(job)

    def samples(self, sound: Playable, deliver: Callable[[bytes | None], object]) -> None:
        """Deliver the same clip as 16-bit samples."""
        self.make(sound, lambda clip: deliver(None if clip is None else clip.tobytes()))

    def prepare(self, parts: Iterable[str], *, soon: bool = False) -> None:
        wanted = list(parts)
        self.worker.post(lambda: self._loaded().prepare(wanted, soon))

    def voices(self) -> tuple[str, ...]:
        """As of the last call, since a look at the disk may hold up a key."""
        self.worker.post(lambda: setattr(self, "_voices", installed(self._data_dir)))
        return self._voices

    def set_voice(self, name: str, language: str) -> None:
        def job() -> None:
            self._voice = replace(self._voice, name=name, language=language)
            if self._assembler:
                self._assembler.set_voice(name, language)

        self.worker.post(job)

    def close(self) -> None:
        def job() -> None:
            if self._assembler:
                self._assembler.close()

        self.worker.finish(job, timeout=0.5)

    def _loaded(self) -> SpeechAssembler:
        from companion.audio.assembler import SpeechAssembler

        self._assembler = self._assembler or SpeechAssembler(
            self.worker,
            self._voice,
            self._report,
            data_dir=self._data_dir,
            cache_dir=self._cache_dir,
        )
        return self._assembler
