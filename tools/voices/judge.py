"""The recogniser's check of clips against their texts, several to a hearing."""

import hashlib
import json
import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.audio.playback import RATE
from companion.audio.samples import Wave, frames
from companion.core.language import load_language
from tools.long_runs.babble import babble, in_babble
from tools.long_runs.recogniser import MODEL, Recogniser, has_name, last_number, words
from tools.voices.texts import COUNTED

_COMMON_NAMES = 200
_LONGEST_HEARING = 8.5
_GAP = 0.1
"""Between the names of a verdict, in seconds."""
_CLOSE_ENOUGH = 0.85
"""The share of a phrase's letters that must be heard."""
_ROOMS = (0, 8) * 3
"""For each hearing: quiet, or babble this many decibels down."""


class Mark(NamedTuple):
    score: float
    heard: str = ""

    @property
    def passed(self) -> bool:
        return self.score >= 1


Marks = Iterator[tuple[str, Mark]]


class Judge:
    """The numbers of a count and the commonest names are also heard in babble.

    A mark is kept in `folder` by the clip's sound, so that none is heard twice.
    """

    def __init__(self, language: str, folder: Path, shipped: Callable[[str], Wave]) -> None:
        self._language, self._folder, self._shipped = language, folder, shipped
        self._names = load_language(language).first_names
        self._file = folder / f"marks-{language}.json"
        self._known = json.loads(self._file.read_text()) if self._file.exists() else {}

    @cached_property
    def _recogniser(self) -> Recogniser:
        return Recogniser(MODEL, self._folder)

    def marks(self, kind: str, clips: Mapping[str, Wave]) -> dict[str, Mark]:
        keys = {
            t: hashlib.sha256(t.encode() + w.tobytes()).hexdigest()[:20] for t, w in clips.items()
        }
        new = [text for text in clips if keys[text] not in self._known]
        random.Random(len(self._known)).shuffle(new)  # or each number would give the next away
        check = {"names": self._of_names, "numbers": self._of_numbers, "phrases": self._of_phrases}
        for text, mark in check[kind](new, clips):
            self._known[keys[text]] = mark
        self._file.write_text(json.dumps(self._known))
        return {text: Mark(*self._known[key]) for text, key in keys.items()}

    def _of_names(self, texts: list[str], clips: Mapping[str, Wave]) -> Marks:
        rare = set(self._names[_COMMON_NAMES:])
        for are_rare, size, rooms in ((False, 3, _ROOMS), (True, 6, _ROOMS[:1])):
            alike = [text for text in texts if (text[:-1] in rare) == are_rare]
            for group in (alike[start : start + size] for start in range(0, len(alike), size)):
                waves = [clips[text] for text in group]
                hearings = [
                    self._hear(waves[n % size :] + waves[: n % size], _GAP, room)
                    for n, room in enumerate(rooms)
                ]
                for text in group:
                    yield text, _mean([self._of_name(text, heard) for heard in hearings])

    def _of_name(self, name: str, heard: str) -> Mark:
        if has_name(heard, name, self._language):
            return Mark(1)
        likes = ((SequenceMatcher(None, name.lower(), w).ratio(), w) for w in words(heard))
        likeness, nearest = max(likes, default=(0, ""))
        return Mark(0.8 * likeness, nearest)

    def _of_numbers(self, texts: list[str], clips: Mapping[str, Wave]) -> Marks:
        """Those of a count are each heard at the end of some verdicts."""
        counted = [text for text in texts if text[-1] == "." and int(text[:-1]) <= COUNTED]
        yield from self._of_phrases([text for text in texts if text not in counted], clips)
        for text in counted:
            chance, marks = random.Random(text), []
            for size, room in product((1, 2), _ROOMS):
                names = [
                    self._shipped(f"{name},") for name in chance.sample(self._names[:100], size)
                ]
                heard = self._hear([*names, clips[text]], _GAP, room)
                right = last_number(heard, (), self._language) == int(text[:-1])
                marks.append(Mark(right, heard[:40]))
            yield text, _mean(marks)

    def _of_phrases(self, texts: list[str], clips: Mapping[str, Wave]) -> Marks:
        """By the letters that they share with the transcript, with numbers written out."""
        while texts:
            ends = np.cumsum([len(clips[text]) / RATE + 0.4 for text in texts[:8]])
            size = max(1, int((ends < _LONGEST_HEARING).sum()))
            group, texts = texts[:size], texts[size:]
            heard = self._letters(self._hear([clips[text] for text in group], 0.4, 0))
            said = list(map(self._letters, group))
            places = np.full(len("".join(said)), -1)
            for a, b, n in SequenceMatcher(None, "".join(said), heard, False).get_matching_blocks():
                places[a : a + n] = range(b, b + n)
            each = np.split(places, np.cumsum(list(map(len, said)))[:-1])
            for text, own in zip(group, each, strict=True):
                found = own[own >= 0]
                stretch = heard[found[0] : found[-1] + 1] if len(found) else ""
                share = len(found) / max(len(own), len(stretch), 1)
                exact = text[:-1].isdecimal()
                yield text, Mark(min(1, share / (1 if exact else _CLOSE_ENOUGH)), stretch)

    def _letters(self, text: str) -> str:
        spell = load_language(self._language).spoken_number
        spelt = re.sub(r"\d{1,3}", lambda found: spell(int(found[0])), " ".join(words(text)))
        return "".join(words(spelt))

    def _hear(self, waves: Sequence[Wave], gap: float, decibels_down: int) -> str:
        wave = np.concatenate([np.pad(wave, (0, frames(gap))) for wave in waves])
        wave = np.pad(wave, (frames(0.3), 0))
        if decibels_down:
            wave = in_babble(wave, babble(self._folder), decibels_down, len(wave))
        return self._recogniser.hear(wave, self._language)


def _mean(marks: Sequence[Mark]) -> Mark:
    return Mark(round(sum(mark.score for mark in marks) / len(marks), 3), min(marks).heard)
