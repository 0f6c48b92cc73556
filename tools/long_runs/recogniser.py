"""A speech recogniser, and the marking of what it heard."""

import re
import subprocess
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from companion.audio.playback import RATE
from companion.audio.samples import Wave, resample
from companion.core.language import load_language

MODEL = "openai/whisper-base"

_EAR_RATE = 16000
_WINDOW = 1000
"""Ten seconds, in Whisper's frames. Its usual thirty take four times as long."""
_TOKENS_A_SECOND = 16
"""Whisper sometimes repeats itself without end."""
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * (n // 10) + _UNITS[n % 10]: str(n) for n in range(1, 31)}
_NO_STRESS_MARKS = str.maketrans("áéíóú", "aeiou")
_LONGEST_RUN = 3
"""One name or number may be written as this many words: "Lou C", "treinta y uno"."""


class Recogniser:
    """Whisper in 8 bits on one thread, with no prompt and no list of words to expect."""

    def __init__(self, model: str, folder: Path) -> None:
        from faster_whisper import WhisperModel

        converted = folder / model.replace("/", "--")
        if not (converted / "tokenizer.json").exists():
            from ctranslate2.converters import TransformersConverter

            converter = TransformersConverter(model, copy_files=["tokenizer.json"])
            converter.convert(str(converted), quantization="int8", force=True)
        self._model = WhisperModel(str(converted), "cpu", compute_type="int8", cpu_threads=1)

    def hear(self, wave: Wave, language: str) -> str:
        """One sentence, heard by itself, so that no other gives its words away."""
        from faster_whisper.tokenizer import Tokenizer

        whisper = self._model
        tokens = Tokenizer(whisper.hf_tokenizer, True, task="transcribe", language=language)
        slowed = resample(wave, RATE, _EAR_RATE)
        features = whisper.feature_extractor(slowed)[:, :-1]
        features = np.pad(features, ((0, 0), (0, max(0, _WINDOW - features.shape[1]))))
        opening = [*tokens.sot_sequence, tokens.no_timestamps]
        most = max(50, _TOKENS_A_SECOND * len(wave) // RATE)
        (heard,) = whisper.model.generate(
            whisper.encode(features), [opening], beam_size=1, max_length=most
        )
        return once(str(tokens.decode(heard.sequences_ids[0])).strip())


def once(heard: str) -> str:
    """Without the repeats of a transcript that goes round and round."""
    repeated = re.match(r"(.{12,}?) \1", heard)
    return repeated[1] if repeated else heard


def words(text: str) -> list[str]:
    """Whisper takes "Paul, six" for a pope, and writes "Paul VI"."""
    text = re.sub(r"\b(?!I\b)[IVX]+\b", lambda found: _ROMAN.get(found[0], found[0]), text)
    return re.findall(r"\w+", re.sub("['’]", "", text.lower()).translate(_NO_STRESS_MARKS))


@cache
def sound_of(word: str, language: str) -> str:
    """Its phonemes by espeak-ng's dictionary, with no stress or length: one for Jon and John."""
    command = ["espeak-ng", "-q", "--ipa", "-v", language, "--stdin"]
    phonemes = subprocess.run(command, input=word, capture_output=True, text=True, check=True)
    return re.sub(r"\(\w+\)|[ˈˌː\W]", "", phonemes.stdout)


def _sound(run: Iterable[str], language: str) -> str:
    return "".join(sound_of(word, language) for word in run)


def has_name(heard: str, name: str, language: str) -> bool:
    """Whether some whole words of the transcript sound just as the name does."""
    found, wanted = words(heard), _sound(words(name), language)
    return any(
        _sound(found[start : start + size], language) == wanted
        for start in range(len(found))
        for size in range(1, _LONGEST_RUN + 1)
    )


def last_number(heard: str, phrase: Sequence[str], language: str) -> int | None:
    """In figures or in words. The `phrase`'s own words are struck out, or "for" would be 4."""
    found = words(heard)
    for word in phrase:
        if word in found:
            found.remove(word)
    spellings = (str, load_language(language).spoken_number)  # espeak-ng reads them differently
    numbers = {sound_of(spell(n), language): n for n in range(100) for spell in spellings}
    for end in range(len(found), 0, -1):
        if found[end - 1].isdecimal():
            return int(found[end - 1])
        for start in range(max(0, end - _LONGEST_RUN), end):
            if (sound := _sound(found[start:end], language)) in numbers:
                return numbers[sound]
    return None
