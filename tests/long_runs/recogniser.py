"""A speech recogniser, and the marking of what it heard."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from companion.audio.playback import RATE
from companion.audio.samples import Wave, loudness

_EAR_RATE = 16000
_WINDOW = 28 * RATE  # Whisper takes 30 s at a time
_GAP = round(0.8 * RATE)
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_DIGITS = {word: str(n) for n, word in enumerate(_SMALL.split())} | {"thirty": "30"}


class Recogniser:
    """Whisper, with no prompt and no list of words to expect."""

    def __init__(self, model: str) -> None:
        from transformers import logging, pipeline

        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self._pipeline = pipeline("automatic-speech-recognition", model)

    def hear(self, waves: Sequence[Wave], noise_db: float | None) -> str:
        """One after another, under pink noise that is `noise_db` quieter than they are."""
        windows: list[Wave] = []
        for wave in waves:
            if not windows or len(windows[-1]) + len(wave) > _WINDOW:
                windows.append(np.zeros(_GAP, np.float32))
            windows[-1] = np.concatenate((windows[-1], np.pad(wave, (0, _GAP))))
        return " ".join(self._transcribe(window, noise_db) for window in windows)

    def _transcribe(self, wave: Wave, noise_db: float | None) -> str:
        if noise_db is not None:
            wave = wave + _pink(len(wave)) * loudness(wave) * 10 ** (-noise_db / 20)
        size = len(wave) * _EAR_RATE // RATE
        slowed = np.fft.irfft(np.fft.rfft(wave), size) * size / len(wave)
        options = {"language": "en", "num_beams": 1, "max_new_tokens": 120}
        return str(self._pipeline(slowed.astype(np.float32), generate_kwargs=options)["text"])


def _pink(size: int) -> Wave:
    white = np.fft.rfft(np.random.default_rng(0).normal(size=size))
    noise = np.fft.irfft(white / np.sqrt(np.maximum(np.fft.rfftfreq(size, 1 / RATE), 200)), size)
    pink: Wave = (noise / noise.std()).astype(np.float32)
    return pink


def words(text: str) -> list[str]:
    """In lower case, with no punctuation, and with numbers as digits."""
    text = re.sub(r"twenty-(\w+)", lambda unit: "2" + _DIGITS.get(unit[1], ""), text.lower())
    return [_DIGITS.get(word, word) for word in re.findall(r"\w+", re.sub("['’]", "", text))]


def missed(said: Sequence[str], heard: str) -> list[list[str]]:
    """For each thing said, its words that are not in their place in the transcript."""
    wanted = [(which, word) for which, text in enumerate(said) for word in words(text)]
    matcher = SequenceMatcher(None, [word for _, word in wanted], words(heard), autojunk=False)
    found = {block.a + n for block in matcher.get_matching_blocks() for n in range(block.size)}
    misses: list[list[str]] = [[] for _ in said]
    for place, (which, word) in enumerate(wanted):
        if place not in found:
            misses[which].append(word)
    return misses
