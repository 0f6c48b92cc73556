"""A speaker that keeps time and makes no sound."""

from collections.abc import Callable, Iterable

from companion.audio.output import Output
from companion.audio.pipeline import SpeechPipeline
from companion.audio.speaker import ClipSpeaker
from companion.core.loop import Loop
from companion.core.ports import Effect, Playable


class TimedSpeaker(ClipSpeaker):
    """The speaker of `--fast`, whose pipeline makes sound only for a TV.

    It passes for audible, so the buzzer leaves the count to it.
    """

    def __init__(self, loop: Loop, pipeline: SpeechPipeline) -> None:
        super().__init__(loop, pipeline, Output(loop))

    def prepare(self, parts: Iterable[str], *, soon: bool = False) -> None:
        """Nothing is rendered ahead."""

    def _load(self, effect: Effect) -> None:
        """Nothing waits for an effect."""

    def _when_ready(self, cue: object, sound: Playable, start: Callable[[None], None]) -> None:
        start(None)
