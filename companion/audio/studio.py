"""Makes the sound of each sentence and count, in the best voice that is ready in time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from companion.audio.engine import recipe_for
from companion.audio.renderer import Renderer
from companion.audio.samples import Clip
from companion.audio.script import is_number, readings, script
from companion.audio.shelf import Shelf
from companion.audio.splice import splice_count, splice_sentence, spoken_numbers
from companion.audio.voices import DEFAULT_VOICE, is_default
from companion.base.loop import Loop
from companion.base.ports import CountPlan
from companion.settings.sound import Voice

_WAIT_FOR_CHOSEN = 0.1
_WAIT_FOR_DEFAULT = 2.5
_SAVE_AGAIN = 3.0

Deliver = Callable[[Clip | None], object]


@dataclass(slots=True)
class _Order:
    texts: Sequence[str]
    fill: Callable[[Mapping[str, Clip]], object]
    since: float
    patient: bool
    """Whether to wait for the chosen voice as long as for the default."""
    found: dict[Renderer, dict[str, Clip]] = field(default_factory=dict)

    def missing(self, voice: Renderer) -> list[str]:
        found = self.found.setdefault(voice, {})
        for text in self.texts:
            if text not in found and (clip := voice.clip(text)) is not None:
                found[text] = clip
        return [text for text in self.texts if text not in found]

    def whole(self, voice: Renderer) -> bool:
        """Whether the voice has said every text, and none came out empty."""
        return not self.missing(voice) and all(len(clip) for clip in self.found[voice].values())


class Studio:
    """Lives on one worker, which may wait for the disk but never for an engine."""

    def __init__(
        self,
        worker: Loop,
        voice: Voice,
        report: Callable[[str | None], object],
        *,
        data_dir: Path,
        cache_dir: Path,
    ) -> None:
        self._worker = worker
        self._rate = voice.rate
        self._report = report
        self._data_dir = data_dir
        self._shelf = Shelf(cache_dir)
        self._prepared: dict[str, bool] = {}  # text: whether it was wanted soon
        self._orders: list[_Order] = []
        self._failing: Renderer | None = None
        self._saving = worker.post(self._save_again)
        self._name = DEFAULT_VOICE
        self._default = self._renderer(DEFAULT_VOICE)
        self._voices = [self._default]  # the best first
        self.set_voice(voice.name)
        self._just_chosen = False

    def set_voice(self, name: str) -> None:
        if name == self._name:
            return
        self._name = name
        self._just_chosen = True  # the next sentence is a sample, and no use in another voice
        if len(self._voices) > 1:
            self._voices.pop(0).close()
        if not is_default(name):
            chosen = self._renderer(name)
            self._voices.insert(0, chosen)
            chosen.want(self._prepared, soon=False)
            chosen.want((text for text, soon in self._prepared.items() if soon), soon=True)
        self._review()

    def prepare(self, parts: Iterable[str], soon: bool) -> None:
        """In the default voice too, which stands in whenever the chosen one cannot speak."""
        texts = [text for part in parts for text in readings(part)]
        texts.sort(key=lambda text: not is_number(text))
        self._prepared.update(dict.fromkeys(texts, soon))
        for voice in self._voices:
            voice.want(texts, soon=soon)

    def sentence(self, parts: Sequence[str], deliver: Deliver) -> None:
        steps = script(parts)
        texts = [step for step in steps if isinstance(step, str)]
        self._order(texts, lambda clips: deliver(splice_sentence(steps, clips)))

    def count(self, plan: CountPlan, deliver: Deliver) -> None:
        self._order(spoken_numbers(plan), lambda clips: deliver(splice_count(plan, clips)))

    def close(self) -> None:
        for voice in self._voices:
            voice.close()

    def _renderer(self, name: str) -> Renderer:
        recipe = recipe_for(name, self._rate, self._data_dir)
        return Renderer(recipe, self._shelf, lambda: self._worker.post(self._review))

    def _order(self, texts: Sequence[str], fill: Callable[[Mapping[str, Clip]], object]) -> None:
        order = _Order(texts, fill, self._worker.now(), self._just_chosen)
        self._just_chosen = False
        for voice in self._voices:
            if order.whole(voice):
                break
            voice.want(order.missing(voice), soon=True)
        if not self._try_to_fill(order):
            self._orders.append(order)
            self._worker.call_later(_WAIT_FOR_CHOSEN, self._review)
            self._worker.call_later(_WAIT_FOR_DEFAULT, self._review)

    def _try_to_fill(self, order: _Order) -> bool:
        """All in one voice if it can be, and with whatever is ready once time is up."""
        waited = self._worker.now() - order.since
        for voice in self._voices:
            if order.whole(voice):
                order.fill(order.found[voice])
                return True
            patient = order.patient or voice is self._default or self._default.problem
            patience = _WAIT_FOR_DEFAULT if patient else _WAIT_FOR_CHOSEN
            if order.missing(voice) and not voice.problem and waited < patience:
                return False
        order.fill(order.found[self._voices[0]] | order.found[self._default])
        return True

    def _review(self) -> None:
        self._orders = [order for order in self._orders if not self._try_to_fill(order)]
        if self._shelf.unsaved and not self._saving.pending:
            self._saving = self._worker.call_later(_SAVE_AGAIN, self._save_again)
        # By voice and not by message, which may differ from one try to the next.
        failing = next((voice for voice in reversed(self._voices) if voice.problem), None)
        if failing is not self._failing:
            self._failing = failing
            self._report(failing.problem if failing else None)

    def _save_again(self) -> None:
        if self._shelf.unsaved:
            self._shelf.catch_up()
            if not self._shelf.unsaved:
                for voice in self._voices:
                    voice.want(self._prepared, soon=False)
            self._review()
