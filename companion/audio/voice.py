"""The sound of each sentence, count and effect, spliced from clips."""

import logging
import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from companion.audio.clips import Recordings, RenderedClips, ShippedClips, effect_stem
from companion.audio.effects import effect_clip, tick_clip
from companion.audio.playback import RATE
from companion.audio.renderer import Renderer
from companion.audio.samples import Clip, frames, to_clip, to_wave
from companion.audio.speech_text import number_text, readings, speech_steps
from companion.audio.synthesizer import VoiceSpec, voice_spec
from companion.audio.voices import (
    SYSTEM_VOICE,
    is_piper,
    is_system,
    recordings_folder,
    shipped_path,
)
from companion.core.ports import CountPlan, CountStyle, Effect, Playable, Sentence
from companion.settings.model import VoiceSettings

_BETWEEN_WORDS = 0.06
"""With less, "for twenty" runs together and is heard as "four twenty"."""
_AT_THE_END = 0.02
"""In place of a full stop's pause, since the table is waiting for the count."""

_log = logging.getLogger(__name__)


class Voice:
    """One language's folders of clips, for one thread. Each part comes from the first that has it:

    the table's recordings, a voice that was chosen, the shipped voice, and the system's engine.
    `report` hears, on any thread, when there is nothing left to speak with.
    """

    def __init__(
        self,
        settings: VoiceSettings,
        data_dir: Path,
        cache_dir: Path,
        report: Callable[[str | None], object] = lambda problem: None,
    ) -> None:
        def spec(name: str) -> VoiceSpec:
            return voice_spec(name, settings.rate, data_dir, settings.language)

        self._recordings = Recordings(recordings_folder(data_dir), settings.language)
        self._shipped = ShippedClips(shipped_path(settings.language))
        system = spec(SYSTEM_VOICE)
        self._engine = Renderer(
            system, system.folder(cache_dir), _warn if self._shipped else report
        )
        self._engine_first = is_system(settings.name)
        self._added: list[RenderedClips] = []
        if is_piper(settings.name):
            added = spec(settings.name)
            self._added.append(RenderedClips(added.folder(cache_dir)))
            if not self._added[0].has(number_text(1)):
                remedy = "Run: companion voice render" if added.variant else added.remedy
                _warn(f"{added.title} has no clips. {remedy}")

    def prepare(self, parts: Iterable[str], *, soon: bool) -> None:
        texts = [text for part in parts for text in readings(part)]
        lacking = [text for text in texts if self._engine_first or not self._shipped.has(text)]
        self._engine.want(lacking, soon=soon)
        for text in texts if soon else ():  # so that no verdict or count waits for the decoder
            self._recordings.clip(text)
            self._shipped.clip(text)

    def forget(self, unwanted: Callable[[str], bool]) -> None:
        self._engine.forget(unwanted)
        for clips in self._added:
            clips.let_go()

    def next_takes(self, sound: Playable) -> None:
        """Where the table has recorded a part of it several times, go on to the next."""
        for text in dict.fromkeys(_texts(sound)):
            self._recordings.turn(text)

    def sound(
        self, sound: Playable, patience: float = math.inf, wanted: Callable[[], bool] = lambda: True
    ) -> Clip | None:
        """None if nothing can say it. It stops waiting for the engine once it is not `wanted`."""
        if isinstance(sound, Effect):
            return self._effect(sound)
        clips = self._clips(_texts(sound), patience, wanted)
        if isinstance(sound, CountPlan):
            return splice_count(sound, clips, self._effect)
        for name, colour in sound.colours:
            for text, other in zip(readings(name), readings(colour), strict=False):
                if text not in clips and (clip := self._shipped.clip(other)) is not None:
                    clips[text] = clip
        return splice_sentence(speech_steps(sound.parts), clips)

    def close(self) -> None:
        self._engine.close()

    def _effect(self, effect: Effect) -> Clip:
        recorded = self._recordings.clip(effect_stem(effect))
        return effect_clip(effect) if recorded is None else recorded

    def _clips(
        self, texts: Sequence[str], patience: float, wanted: Callable[[], bool]
    ) -> dict[str, Clip]:
        clips: dict[str, Clip] = {}
        end = time.monotonic() + patience
        beneath: list[ShippedClips | Renderer] = [self._shipped, self._engine]
        folders: list[Recordings | RenderedClips] = [self._recordings, *self._added]
        for folder in folders + beneath[:: -1 if self._engine_first else 1]:
            lacking = [text for text in texts if text not in clips]
            if folder is self._engine and lacking:
                self._engine.wait_for(lacking, lambda: time.monotonic() > end or not wanted())
            clips |= {text: clip for text in lacking if (clip := folder.clip(text)) is not None}
        return clips


def _warn(problem: str | None) -> None:
    if problem:
        _log.warning("%s", problem)


def _texts(sound: Playable) -> list[str]:
    if isinstance(sound, Sentence):
        return [step for step in speech_steps(sound.parts) if isinstance(step, str)]
    return spoken_numbers(sound) if isinstance(sound, CountPlan) else [effect_stem(sound)]


def splice_sentence(steps: Sequence[str | float], clips: Mapping[str, Clip]) -> Clip | None:
    """Words that nothing can say, such as a decree with no engine, are left to the caption."""
    if not any(step in clips for step in steps):
        return None
    pieces = []
    for place, step in enumerate(steps, 1):
        if not isinstance(step, str):
            pieces.append(_silence(step if place < len(steps) else _AT_THE_END))
        elif step in clips:
            pieces += [clips[step], _silence(_BETWEEN_WORDS)]
    return np.concatenate(pieces)


def spoken_numbers(plan: CountPlan) -> list[str]:
    most = {CountStyle.NUMBERS: plan.seconds, CountStyle.ONE_TWO: 2, CountStyle.TICKS: 0}
    return [number_text(n) for n in range(1, min(plan.seconds, most[plan.style]) + 1)]


def splice_count(
    plan: CountPlan, clips: Mapping[str, Clip], effect: Callable[[Effect], Clip] = effect_clip
) -> Clip:
    """One track, with number n at n - 1 seconds. A second that has no clip ticks."""
    end = effect(Effect.END)
    track = np.zeros(plan.seconds * RATE + len(end), np.int16)

    def lay(second: int, clip: Clip) -> None:
        place = track[second * RATE :][: len(clip)]
        clip = clip[: len(place)]
        place[:] = to_clip(to_wave(place) + to_wave(clip)) if place.any() else clip

    for second in range(plan.seconds):
        lay(second, clips.get(number_text(second + 1), tick_clip()))
        if second in plan.chimes:
            lay(second, effect(Effect.CHIME))
    lay(plan.seconds, end)
    return track


def _silence(seconds: float) -> Clip:
    return np.zeros(frames(seconds), np.int16)
