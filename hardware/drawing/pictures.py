"""Files that need another program to make, and the digests that tell when one is stale."""

import hashlib
import json
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from companion.core.errors import UserError

_LIMIT_SECONDS = 900


@dataclass(frozen=True, slots=True)
class Picture:
    """`make` draws it from the first of its `sources`, which may refer to the others."""

    path: Path
    sources: tuple[Path, ...]
    make: Callable[["Picture"], None]
    options: tuple[str, ...] = ()

    def digest(self) -> str:
        """Covers the picture too, so that one that was swapped or cut short is noticed."""
        digest = hashlib.sha256(repr(self.options).encode())
        for path in (*self.sources, self.path):
            digest.update(hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()[:16]


class Digests:
    """Each picture's digest as it was drawn, kept in a file at the top of their folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = folder / "digests.json"
        try:
            self._known: dict[str, str] = dict(json.loads(self._file.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            self._known = {}  # after a merge conflict, say: everything is then drawn again

    def is_current(self, picture: Picture) -> bool:
        return picture.path.exists() and self._known.get(self._name(picture)) == picture.digest()

    def record(self, picture: Picture) -> None:
        self._known[self._name(picture)] = picture.digest()
        kept = {name: seen for name, seen in self._known.items() if (self._folder / name).exists()}
        self._file.write_text(json.dumps(kept, indent=2, sort_keys=True) + "\n")

    def _name(self, picture: Picture) -> str:
        return picture.path.relative_to(self._folder).as_posix()


def run(program: str, *arguments: str | Path) -> str:
    """Returns all that it printed."""
    if not shutil.which(program):
        raise UserError(f"{program} is not installed. scripts/draw-hardware installs it.")
    try:
        done = subprocess.run(
            [program, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=_LIMIT_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise UserError(f"{program} did not finish in {_LIMIT_SECONDS} seconds.") from error
    if done.returncode:
        raise UserError(f"{program} failed:\n{done.stdout[-1500:].strip()}")
    return done.stdout
