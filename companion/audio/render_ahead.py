"""The rendering of a voice's clips in one go, outside the running box."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from companion.audio.clip_cache import ClipCache
from companion.audio.speech_text import NUMBERS, readings
from companion.audio.synthesizer import SpeechError, Synthesizer, VoiceSpec
from companion.base.errors import UserError

Progress = Callable[[Sequence[str]], Iterable[str]]


def render_ahead(
    spec: VoiceSpec, parts: Iterable[str], cache_dir: Path, progress: Progress
) -> list[str]:
    """Render the numbers and parts that the cache lacks. Gives the texts that cannot be said."""
    cache, identity = ClipCache(cache_dir), spec.identity()
    keys = {t: cache.key(identity, t) for part in (*NUMBERS, *parts) for t in readings(part)}
    lacking = [text for text, key in keys.items() if cache.get(key) is None]
    engine, unsaid = Synthesizer(spec), []
    try:
        for text in progress(lacking) if lacking else ():
            try:
                clip = engine.render(text)
            except SpeechError:
                clip = engine.render_or_blank(text)
            if not len(clip):
                unsaid.append(text)
                continue
            cache.put(keys[text], clip)
            if cache.unsaved:
                raise UserError("The clips cannot be saved. Mend that, and run this again.")
    finally:
        engine.stop()
    return unsaid
