"""Where each shipped voice comes from, the takes to try for a text, and the cache of raw takes."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol

import numpy as np

from companion.audio.playback import RATE
from companion.audio.samples import Wave, resample, trim
from companion.audio.speech_text import in_words
from companion.core.language import load_language
from tools.voices.kokoro import Floats, Kokoro, Take
from tools.voices.texts import COUNTED

_SHORT = 14
_KEY_NAME = r"\b[A-Z]*[AEIOUÁÉÍÓÚÜ][A-ZÁÉÍÓÚÜ]*\b"
"""Such as GO, which would be spelt out."""


class Source(Protocol):
    def say(self, takes: Iterable[Take]) -> Iterator[Floats]: ...


class Pico:
    """SVOX Pico, which is plainer than Kokoro, but has a native German voice."""

    def __init__(self, voice: str) -> None:
        self._voice = voice

    def say(self, takes: Iterable[Take]) -> Iterator[Floats]:
        from py_nanotts import NanoTTS

        for take in takes:
            samples = NanoTTS().speak(take.text, self._voice, take.speed, take.pitch, volume=0.5)
            yield np.frombuffer(samples, np.int16) / np.float32(32768)


@dataclass(frozen=True)
class Recipe:
    """A shipped voice: its source, and the ways to say each kind of text, likeliest first."""

    name: str
    source: Callable[[Path], Source]
    rate: int
    words: Sequence[Take]
    """For a name, or a few letters of a phrase."""
    numbers: Sequence[Take]
    phrases: Sequence[Take]
    tone: Sequence[tuple[float, float]] = ()
    """Decibels of gain at some frequencies, with straight lines between them in octaves."""

    def wave(self, raw: Floats) -> Wave:
        """A take at the box's rate and in its tone, without the silence around it."""
        wave = trim(resample(raw, self.rate))
        if not self.tone:
            return wave
        hertz, decibels = zip(*self.tone, strict=True)
        size = len(wave) + RATE // 10  # with silence to keep the end from the start
        octaves = np.log2(np.fft.rfftfreq(size, 1 / RATE) + 1)
        gains = 10 ** (np.interp(octaves, np.log2(hertz), decibels) / 20)
        return np.fft.irfft(np.fft.rfft(wave, size) * gains, size)[: len(wave)].astype(np.float32)

    def takes(self, kind: str, text: str, language: str) -> list[Take]:
        ways = self.phrases if kind == "phrases" and len(text) > _SHORT else self.words
        if kind == "numbers" and text[-1] == ".":
            ways = self.numbers[: None if int(text[:-1]) <= COUNTED else 2]
        said = in_words(text, load_language(language))
        said = re.sub(_KEY_NAME, lambda key: key[0].capitalize(), said)
        return [way._replace(text=said) for way in ways]


def _ways(speeds: Sequence[float], *settings: tuple[str, str]) -> list[Take]:
    """Each setting of words before and after, at each speed."""
    return [Take("", speed, *setting) for speed in speeds for setting in settings or [("", "")]]


RECIPES = {
    "en": Recipe(
        "af_heart",
        partial(Kokoro, "af_heart", "en-us"),
        24000,
        words=[*_ways([0.95]), *_ways([0.85, 1], ("", "take twelve.")), *_ways([0.8, 1.05])],
        numbers=_ways([0.95, 0.8, 1.1], ("Anna, Bill:", ""), ("", ""), ("", "Take ten.")),
        phrases=_ways([1.05, 0.92]),
    ),
    "es": Recipe(
        "ef_dora",
        partial(Kokoro, "ef_dora", "es"),
        24000,
        # A word that stands alone may gain a syllable. A "p" after it gives a clean cut, but is
        # heard in the word's last vowel, so that comes second.
        words=[
            *_ways([1.0, 0.9, 1.1]),
            *_ways([0.9], ("", "por favor.")),
            *_ways([1.0], ("Ahora le toca a Manuel:", "pero solo por esta vez, y nada más.")),
            *_ways([0.8], ("", "te toca."), ("Ana,", "Carlos, doce.")),
        ],
        numbers=_ways(
            [0.9, 1.05, 0.8],
            ("", "Puedes empezar cuando quieras."),
            ("Ana y Manuel:", "Por favor."),
            ("Ahora le toca a Manuel:", ""),
            ("Ana,", "Te toca."),
            ("", ""),
        ),
        phrases=_ways([1.12, 0.95]),
    ),
    "de": Recipe(
        "pico-de",
        lambda folder: Pico("de-DE"),
        16000,
        words=[Take("", s, pitch=p) for p in (1, 1.12, 1.25) for s in (0.9, 0.75)],
        numbers=[Take("", s, pitch=p) for p in (1.1, 1.25, 0.95) for s in (0.8, 1.0, 0.7)],
        phrases=_ways([1.05, 0.9]),
        # Nine tenths of its power lie under 500 Hz, where a small speaker and a loud room lose it.
        tone=[(150, -28), (450, -15), (1200, -1), (3000, 2)],
    ),
}


class Studio:
    """A source whose takes are kept in `folder`, so that none is rendered twice."""

    def __init__(self, recipe: Recipe, folder: Path) -> None:
        self._make, self._folder = partial(recipe.source, folder), folder / "takes" / recipe.name
        self._folder.mkdir(parents=True, exist_ok=True)

    @cached_property
    def _source(self) -> Source:
        return self._make()

    def path(self, take: Take) -> Path:
        return self._folder / f"{hashlib.sha256(ascii(tuple(take)).encode()).hexdigest()[:20]}.npy"

    def record(self, takes: Sequence[Take]) -> list[Floats]:
        # Takes that are decoded together share a style, which goes by their length.
        lacking = sorted({t for t in takes if not self.path(t).exists()}, key=lambda t: len(t.text))
        for take, wave in zip(lacking, self._source.say(lacking) if lacking else (), strict=True):
            draft = self.path(take).with_suffix(".draft.npy")
            np.save(draft, wave.astype(np.float16))
            draft.replace(self.path(take))
        return [np.load(self.path(take)).astype(np.float32) for take in takes]
