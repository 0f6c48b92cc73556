"""The cache of rendered speech."""

import errno
import hashlib
import logging
import os
import shutil
import threading
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
from cachetools import LRUCache

from companion.audio.samples import Clip
from companion.base.text import escape

MOST_ON_DISK = 512_000_000
MOST_IN_MEMORY = 4_000_000
_MOST_CLIPS = 1000
_EDITION = 5
"""Raise it when clips are rendered or shaped differently, so that the old ones are not used."""

_log = logging.getLogger(__name__)


class ClipCache:
    """Clips on disk, and the latest in memory, each with a limit. Any thread may use it.

    A file is a checksum and samples, so one torn by a power cut is noticed.
    It leaves `spare` bytes of the disk free, since the journal needs them more.
    """

    def __init__(self, cache_dir: Path, spare: int = 32_000_000) -> None:
        self.unsaved = False
        """Whether the disk refused the last clip."""
        self._folder = cache_dir / "clips"
        self._spare = spare
        self._memory_lock = threading.Lock()
        self._memory: LRUCache[str, Clip] = LRUCache(MOST_IN_MEMORY, _weight)
        self._disk_lock = threading.Lock()
        self._on_disk: int | None = None  # added up at the first write

    @staticmethod
    def key(voice: str, text: str) -> str:
        return hashlib.sha256(ascii((_EDITION, voice, text)).encode()).hexdigest()[:32]

    @property
    def crowded(self) -> bool:
        """Whether another clip would only push out one that is nowhere else."""
        return self.unsaved and self._memory.currsize > 0.8 * MOST_IN_MEMORY

    def has(self, key: str) -> bool:
        """A quick look. Only `get` finds out whether the file is sound."""
        with suppress(OSError):
            return key in self._memory or (self._folder / key).is_file()
        return False

    def get(self, key: str) -> Clip | None:
        with self._memory_lock:
            clip = self._memory.get(key)
        if clip is None and (clip := self._read(key)) is not None:
            self.hold(key, clip)
        return clip

    def put(self, key: str, clip: Clip) -> None:
        if not self._save(key, clip):
            self.hold(key, clip)

    def hold(self, key: str, clip: Clip) -> None:
        """Keep it in memory, for as long as there is room."""
        with self._memory_lock:
            self._memory[key] = clip

    def catch_up(self) -> None:
        """Save what is only in memory, if the folder takes it now."""
        with self._memory_lock:
            held = list(self._memory.items())
        for key, clip in held:
            if len(clip) and self._read(key) is None and not self._save(key, clip):
                return

    def _read(self, key: str) -> Clip | None:
        with suppress(OSError):
            if (self._folder / key).is_file():
                with (self._folder / key).open("rb") as file:
                    checksum, samples = file.read(4), file.read(MOST_IN_MEMORY)
                if samples and checksum == _checksum(samples):
                    return np.frombuffer(samples, np.int16)
        return None

    def _save(self, key: str, clip: Clip) -> bool:
        with self._disk_lock:
            try:
                self._write(key, clip.tobytes())
            except OSError as error:
                if not self.unsaved:
                    _log.warning(
                        "Speech cannot be kept in %s: %s. It is rendered as it is needed.",
                        escape(str(self._folder)),
                        error.strerror,
                    )
                self.unsaved = True
            else:
                self.unsaved = False
            return not self.unsaved

    def _write(self, key: str, samples: bytes) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        if self._on_disk is None or self._on_disk + len(samples) > MOST_ON_DISK:
            self._on_disk = self._prune()
        if shutil.disk_usage(self._folder).free < self._spare:
            raise OSError(errno.ENOSPC, "The disk is nearly full")
        draft = self._folder / f"{key}.{os.getpid()}"
        try:
            draft.write_bytes(_checksum(samples) + samples)
            draft.replace(self._folder / key)
        finally:
            draft.unlink(missing_ok=True)
        self._on_disk += 4 + len(samples)

    def _prune(self) -> int:
        """Drop the oldest files until there is room to spare, and give the size of the rest."""
        files = [(path.stat(), path) for path in self._folder.iterdir() if path.is_file()]
        total = sum(facts.st_size for facts, _ in files)
        for facts, path in sorted(files, key=lambda file: file[0].st_mtime):
            if total <= 0.9 * MOST_ON_DISK:
                break
            path.unlink(missing_ok=True)
            total -= facts.st_size
        return total


def _weight(clip: Clip) -> int:
    """Even an empty clip takes a place, and even a huge one fits."""
    return min(max(clip.nbytes, MOST_IN_MEMORY // _MOST_CLIPS), MOST_IN_MEMORY)


def _checksum(samples: bytes) -> bytes:
    return zlib.crc32(samples).to_bytes(4)
