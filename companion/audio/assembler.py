"""The sound of each sentence and count, spliced from clips."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from companion.audio.clip_cache import ClipCache
from companion.audio.effects import effect_clip, tick_clip
from companion.audio.playback import RATE
from companion.audio.render_queue import RenderQueue
from companion.audio.samples import Clip, frames, to_clip, to_wave
from companion.audio.speech_text import is_number, number_text, readings, speech_steps
from companion.audio.synthesizer import voice_spec
from companion.audio.voices import DEFAULT_VOICE, is_default
from companion.base.loop import Loop
from companion.base.ports import CountPlan, CountStyle, Effect
from companion.settings.model import VoiceSettings

_WAIT_FOR_CHOSEN = 0.1
_WAIT_FOR_DEFAULT = 2.5
_SAVE_AGAIN = 3.0
_BETWEEN_WORDS = 0.06
"""With less, "for twenty" runs together and is heard as "four twenty"."""
_AT_THE_END = 0.12
"""Shorter than a full stop's pause, since the table is waiting for the count."""

Deliver = Callable[[Clip | None], object]


@dataclass(slots=True)
class _Request:
    """A sentence or count that is waiting for its clips."""

    texts: Sequence[str]
    fill: Callable[[Mapping[str, Clip]], object]
    since: float
    patient: bool
    """Whether to wait for the chosen voice as long as for the default."""
    found: dict[RenderQueue, dict[str, Clip]] = field(default_factory=dict)

    def missing(self, voice: RenderQueue) -> list[str]:
        found = self.found.setdefault(voice, {})
        for text in self.texts:
            if text not in found and (clip := voice.clip(text)) is not None:
                found[text] = clip
        return [text for text in self.texts if text not in found]

    def whole(self, voice: RenderQueue) -> bool:
        """Whether the voice has said every text, and none came out empty."""
        return not self.missing(voice) and all(len(clip) for clip in self.found[voice].values())


class SpeechAssembler:
    """The maker of sentences and counts, each in the best voice that is ready in time.

    It lives on one worker, which may wait for the disk but never for an engine.
    """

    def __init__(
        self,
        worker: Loop,
        voice: VoiceSettings,
        report: Callable[[str | None], object],
        *,
        data_dir: Path,
        cache_dir: Path,
    ) -> None:
        self._worker = worker
        self._rate = voice.rate
        self._report = report
        self._data_dir = data_dir
        self._cache = ClipCache(cache_dir)
        self._prepared: dict[str, bool] = {}  # text: whether it was wanted soon
        self._requests: list[_Request] = []
        self._failing: RenderQueue | None = None
        self._saving = worker.post(self._save_again)
        self._name, self._language = DEFAULT_VOICE, voice.language
        self._voices = [self._queue_for(DEFAULT_VOICE)]  # the best first, and the default last
        self.set_voice(voice.name, voice.language)
        self._just_chosen = False

    @property
    def _default(self) -> RenderQueue:
        return self._voices[-1]

    def set_voice(self, name: str, language: str) -> None:
        if (name, language) == (self._name, self._language):
            return
        kept = self._voices[-1:]
        if language != self._language:
            kept = []
            self._prepared = {
                text: soon for text, soon in self._prepared.items() if soon or text[:-1].isdecimal()
            }
        for voice in self._voices:
            if voice not in kept:
                voice.close()
        self._name, self._language = name, language
        self._just_chosen = True  # the next sentence is a sample, and no use in another voice
        self._voices = kept or [self._queue_for(DEFAULT_VOICE)]
        if not is_default(name):
            self._voices.insert(0, self._queue_for(name))
        self._review()

    def prepare(self, parts: Iterable[str], soon: bool) -> None:
        """In the default voice too, which stands in whenever the chosen one cannot speak."""
        texts = [text for part in parts for text in readings(part)]
        texts.sort(key=lambda text: not is_number(text))
        self._prepared.update(dict.fromkeys(texts, soon))
        for voice in self._voices:
            voice.want(texts, soon=soon)

    def sentence(self, parts: Sequence[str], deliver: Deliver) -> None:
        steps = speech_steps(parts)
        texts = [step for step in steps if isinstance(step, str)]
        self._request(texts, lambda clips: deliver(splice_sentence(steps, clips)))

    def count(self, plan: CountPlan, deliver: Deliver) -> None:
        self._request(spoken_numbers(plan), lambda clips: deliver(splice_count(plan, clips)))

    def close(self) -> None:
        for voice in self._voices:
            voice.close()

    def _queue_for(self, name: str) -> RenderQueue:
        spec = voice_spec(name, self._rate, self._data_dir, self._language)
        voice = RenderQueue(spec, self._cache, lambda: self._worker.post(self._review))
        voice.want(self._prepared, soon=False)
        voice.want((text for text, soon in self._prepared.items() if soon), soon=True)
        voice.want((text for request in self._requests for text in request.texts), soon=True)
        return voice

    def _request(self, texts: Sequence[str], fill: Callable[[Mapping[str, Clip]], object]) -> None:
        request = _Request(texts, fill, self._worker.now(), self._just_chosen)
        self._just_chosen = False
        for voice in self._voices:
            if request.whole(voice):
                break
            voice.want(request.missing(voice), soon=True)
        if not self._try_to_fill(request):
            self._requests.append(request)
            self._worker.call_later(_WAIT_FOR_CHOSEN, self._review)
            self._worker.call_later(_WAIT_FOR_DEFAULT, self._review)

    def _try_to_fill(self, request: _Request) -> bool:
        """Always in one voice: the best that has it all or, once time is up, the readiest."""
        waited = self._worker.now() - request.since
        for voice in self._voices:
            if request.whole(voice):
                request.fill(request.found[voice])
                return True
            patient = request.patient or voice is self._default or self._default.problem
            patience = _WAIT_FOR_DEFAULT if patient else _WAIT_FOR_CHOSEN
            if request.missing(voice) and not voice.problem and waited < patience:
                return False
        request.fill(max((request.found[voice] for voice in reversed(self._voices)), key=len))
        return True

    def _review(self) -> None:
        self._requests = [request for request in self._requests if not self._try_to_fill(request)]
        if self._cache.unsaved and not self._saving.pending:
            self._saving = self._worker.call_later(_SAVE_AGAIN, self._save_again)
        # By voice and not by message, which may differ from one try to the next.
        failing = next((voice for voice in reversed(self._voices) if voice.problem), None)
        if failing is not self._failing:
            self._failing = failing
            self._report(failing.problem if failing else None)

    def _save_again(self) -> None:
        if self._cache.unsaved:
            self._cache.catch_up()
            if not self._cache.unsaved:
                for voice in self._voices:
                    voice.want(self._prepared, soon=False)
            self._review()


def splice_sentence(steps: Sequence[str | float], clips: Mapping[str, Clip]) -> Clip | None:
    """None if a clip is missing, because half a verdict is worse than its caption alone."""
    pieces = []
    for place, step in enumerate(steps, 1):
        if not isinstance(step, str):
            pieces.append(_silence(step if place < len(steps) else _AT_THE_END))
        elif step in clips:
            pieces += [clips[step], _silence(_BETWEEN_WORDS)]
        else:
            return None
    return np.concatenate(pieces) if pieces else None


def spoken_numbers(plan: CountPlan) -> list[str]:
    most = {CountStyle.NUMBERS: plan.seconds, CountStyle.ONE_TWO: 2, CountStyle.TICKS: 0}
    return [number_text(n) for n in range(1, min(plan.seconds, most[plan.style]) + 1)]


def splice_count(plan: CountPlan, clips: Mapping[str, Clip]) -> Clip:
    """One track, with number n at n - 1 seconds. A second that has no clip ticks."""
    end = effect_clip(Effect.END)
    track = np.zeros(plan.seconds * RATE + len(end), np.int16)

    def lay(second: int, clip: Clip) -> None:
        place = track[second * RATE :][: len(clip)]
        place[:] = to_clip(to_wave(place) + to_wave(clip)) if place.any() else clip

    for second in range(plan.seconds):
        number = clips.get(number_text(second + 1))
        lay(second, number if number is not None and len(number) else tick_clip())
        if second in plan.chimes:
            lay(second, effect_clip(Effect.CHIME))
    lay(plan.seconds, end)
    return track


def _silence(seconds: float) -> Clip:
    return np.zeros(frames(seconds), np.int16)
