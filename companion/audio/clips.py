"""Folders of clips: a shipped voice, a table's own recordings, and what an engine has rendered."""

import errno
import io
import itertools
import logging
import os
import re
import shutil
import zipfile
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np
import soundfile
from anyascii import anyascii
from cachetools import LRUCache

from companion.audio.playback import RATE
from companion.audio.samples import (
    Clip,
    fade,
    frames,
    hurry,
    level,
    resample,
    to_clip,
    trim_room,
)
from companion.audio.speech_text import TUNES, clip_name, file_stem, is_number
from companion.core.errors import UserError
from companion.core.ports import EFFECT_SECONDS, Effect
from companion.core.text import escape

_LONGEST_RECORDING = 30
_ANOTHER_TAKE = re.compile(r"( ?\(\d+\)|_\d+)$")
_MOST_WORDS = 3
_DISK_FOR_THE_JOURNAL = 32_000_000

_log = logging.getLogger(__name__)


class ShippedClips:
    """A voice that comes with the box: a zip of Opus files. It is empty if there is none."""

    def __init__(self, path: Path) -> None:
        self._files: dict[str, str] = {}
        self._read = lru_cache(100)(self._decode)
        try:
            self._archive = zipfile.ZipFile(path)
        except (OSError, zipfile.BadZipFile):
            return
        files = {file.removesuffix(".opus"): file for file in self._archive.namelist()}
        # A keypad has few accents, so "Jose" must find "José".
        self._files = {anyascii(name): file for name, file in files.items()} | files

    def __bool__(self) -> bool:
        return bool(self._files)

    def has(self, text: str) -> bool:
        return bool(self._files_for(text))

    def clip(self, text: str) -> Clip | None:
        try:
            clips = [self._read(file) for file in self._files_for(text)]
        except (OSError, zipfile.BadZipFile, soundfile.SoundFileError):
            return None
        spaced = [np.pad(clip, (0, frames(0.04))) for clip in clips[:-1]]
        return np.concatenate([*spaced, clips[-1]]) if clips else None

    def _files_for(self, text: str) -> list[str]:
        """Its own clip, or else one for each word of a label such as "Ana 2"."""
        *leading, last = text.split()
        for texts in ([text], [*(f"{word}," for word in leading), last]):
            files = [file for each in texts if (file := self._in_any_tune(each))]
            if len(files) == len(texts) <= _MOST_WORDS:
                return files
        return []

    def _in_any_tune(self, text: str) -> str | None:
        names = (clip_name(text), *(file_stem(text) + tune for tune in TUNES.values()))
        return next(filter(None, map(self._files.get, names)), None)

    def _decode(self, file: str) -> Clip:
        return to_clip(soundfile.read(io.BytesIO(self._archive.read(file)), dtype="float32")[0])


class Recordings:
    """A table's own sounds. Those in a language's folder win over those beside it."""

    def __init__(self, folder: Path, language: str) -> None:
        self._takes: dict[str, deque[Path]] = {}
        self._read = lru_cache(60)(read_recording)
        for each in (folder, folder / language):
            for stem, paths in itertools.groupby(_recordings_in(each), recording_stem):
                self._takes[stem] = deque(paths)
                self._takes[stem].rotate()  # so that the first turn brings the first
        self._without_accents = {anyascii(stem): takes for stem, takes in self._takes.items()}

    def __iter__(self) -> Iterator[Path]:
        return itertools.chain(*self._takes.values())

    def turn(self, text: str) -> None:
        """Go on to its next file."""
        self._takes_of(text).rotate(-1)

    def clip(self, text: str) -> Clip | None:
        takes = self._takes_of(text)
        while takes:
            try:
                return self._read(takes[0])
            except UserError as error:
                _log.warning("%s", error)
                takes.popleft()
        return None

    def _takes_of(self, text: str) -> deque[Path]:
        stem = file_stem(text)
        return self._takes.get(stem) or self._without_accents.get(stem, deque())


def _recordings_in(folder: Path) -> list[Path]:
    try:
        files = [path for path in folder.iterdir() if path.is_file() and path.name[0] != "."]
    except OSError:
        return []
    return sorted(files, key=lambda path: (recording_stem(path), path.stem))


def recording_stem(path: Path) -> str:
    """What a file is a recording of: "Ana.wav", "ana_2.mp3" and "Ana (3).ogg" are all "ana"."""
    stem = file_stem(_ANOTHER_TAKE.sub("", path.stem).replace("_", " "))
    return str(int(stem)) if stem.isdecimal() else stem


def effect_stem(effect: Effect) -> str:
    return f"effect-{effect}"


def read_recording(path: Path) -> Clip:
    """Trimmed, levelled and fitted to its place. Raises `UserError`."""

    def skipped(reason: str) -> UserError:
        return UserError(f"The recording {escape(str(path))} is skipped: {reason}.")

    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            if sound.frames > _LONGEST_RECORDING * sound.samplerate:
                raise skipped(f"it is longer than {_LONGEST_RECORDING} seconds")
            channels = np.nan_to_num(sound.read(dtype="float32", always_2d=True)).clip(-8, 8)
            wave = trim_room(resample(channels.mean(axis=1), sound.samplerate))
    except OSError as error:
        raise skipped(str(error.strerror).lower()) from error
    except soundfile.SoundFileError as error:
        raise skipped("it is not a WAV, OGG or MP3 file, or it is damaged") from error
    if not len(wave):
        raise skipped("it is silent")
    stem = recording_stem(path)
    if is_number(f"{stem}."):
        wave = hurry(wave)
    for effect in Effect:
        if stem == effect_stem(effect):  # only a sentence can wait for one that is longer
            most = 3.0 if effect in (Effect.SIREN, Effect.FANFARE) else 1.0
            wave = wave[: frames(EFFECT_SECONDS[effect] if effect is Effect.CUPS else most)]
    return to_clip(fade(level(wave)))


class RenderedClips:
    """What one engine has said, as FLAC, whose checksums show a file torn by a power cut.

    What the disk refuses is held in memory. It takes no lock: the renderer holds one for it.
    """

    def __init__(self, folder: Path) -> None:
        self.unsaved = False
        """Whether the disk refused the last clip."""
        self._folder = folder
        self._held: LRUCache[str, Clip] = LRUCache(100)

    def has(self, text: str) -> bool:
        """A quick look. Only `clip` finds out whether the file is sound."""
        return clip_name(text) in self._held or os.path.isfile(self._path(text))  # noqa: PTH113

    def clip(self, text: str) -> Clip | None:
        """Empty if the engine has nothing to say for it."""
        if (name := clip_name(text)) not in self._held:
            with suppress(OSError, soundfile.SoundFileError):
                file = io.BytesIO(self._path(text).read_bytes())
                self._held[name] = soundfile.read(file, dtype="int16")[0]
        return self._held.get(name)

    def put(self, text: str, clip: Clip) -> None:
        try:
            if len(clip):
                self._write(self._path(text), clip)
                self.unsaved = False
                return
        except OSError as error:
            if not self.unsaved:
                place = escape(str(self._folder))
                _log.warning("Speech cannot be kept in %s: %s.", place, error.strerror)
            self.unsaved = True
        self._held[clip_name(text)] = clip

    def let_go(self) -> None:
        """Drop what is held in memory."""
        self._held.clear()

    def _path(self, text: str) -> Path:
        return self._folder / f"{clip_name(text)}.flac"

    def _write(self, path: Path, clip: Clip) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(self._folder).free < _DISK_FOR_THE_JOURNAL:
            raise OSError(errno.ENOSPC, "The disk is nearly full")
        soundfile.write(file := io.BytesIO(), clip, RATE, format="FLAC")
        path.write_bytes(file.getvalue())
