"""The data folder: its lock, and writes that a power cut cannot leave half done."""

import itertools
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.core.errors import UserError
from companion.storage.schema import FILE_NAME

PREFERENCES_NAME = "preferences.json"
GAMES_NAME = "games"
_LOCK_NAME = "lock"
_OWN_FILES = (FILE_NAME, f"{FILE_NAME}-journal", f"{FILE_NAME}.new", PREFERENCES_NAME, _LOCK_NAME)
_SQLITE_MAGIC = b"SQLite format 3\0"


def check_folder(folder: Path) -> None:
    """Refuse a path that could never be a folder. One that is merely missing is fine."""
    for path in (folder, *folder.parents):
        with suppress(OSError):
            if path.exists() and not path.is_dir():
                raise UserError(
                    f"The data folder cannot be {folder}, because {path} is a file. "
                    "Name a folder with --data-dir."
                )


def check_output(path: Path, folder: Path) -> None:
    """Refuse to write a trace or a page over a journal, or over anything else of the box's own."""
    with suppress(OSError):  # whoever writes the file will meet the same error, and report it
        own = [folder / name for name in _OWN_FILES]
        named = os.path.realpath(path) in map(os.path.realpath, own)
        linked = path.exists() and any(each.exists() and path.samefile(each) for each in own)
        if named or linked or _is_a_database(path):
            raise UserError(f"{path} is the box's own journal, or a part of it. Name another file.")


def _is_a_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


class FolderInUse(UserError):
    """Another copy of the program holds the data folder."""


class FolderLock:
    """A lock that keeps a second copy of the program off the data, and ends with the process."""

    def __init__(self, folder: Path) -> None:
        from filelock import FileLock  # here, since it is slow to import and reading needs no lock

        self._folder = folder
        self._lock = FileLock(folder / _LOCK_NAME, blocking=False, thread_local=False)

    def take(self) -> None:
        """Make the folder if need be, and lock it. Does nothing if this folder is held already."""
        if self._lock.is_locked and (self._folder / _LOCK_NAME).exists():
            return
        self.release()
        if not self._folder.is_dir():
            self._folder.mkdir(parents=True, exist_ok=True)
            _sync_folder(self._folder.parent)
        try:
            self._lock.acquire()
        except TimeoutError:
            raise FolderInUse(
                f"Another copy of Table Companion is already running on {self._folder}. "
                "Stop that one first, or name another folder with --data-dir."
            ) from None
        except (OSError, NotImplementedError):
            # A disk may be read-only, or unable to lock. Saving matters more than the guard.
            pass

    def release(self) -> None:
        self._lock.release(force=True)


@contextmanager
def replacing(path: Path, draft: Path | None = None) -> Iterator[Path]:
    """Gives a file to write, after which `path` holds either all of that or what it held before."""
    draft = draft or path.with_name(f"{path.name}.new")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


def write_output(path: Path, text: str, folder: Path) -> None:
    """Write a file that somebody named, whole or not at all. Raises UserError."""
    check_output(path, folder)
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            path.write_text(text, "utf-8")  # a pipe or a device takes it, and the rest say why not
            return
        file = Path(os.path.realpath(path))
        with replacing(file, file.with_name(f".companion-{os.getpid()}.new")) as draft:
            draft.write_text(text, "utf-8")
            with suppress(OSError):  # there may be no old file, and not every disk has modes
                shutil.copymode(file, draft)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error


def set_aside(path: Path) -> Path:
    """Copy a damaged file to a name of its own. A retry finds its copy and makes no other."""
    data = path.read_bytes()
    copies = (path.with_name(f"{path.name}.damaged-{n}") for n in itertools.count(1))
    copy = next(copy for copy in copies if not copy.exists() or copy.read_bytes() == data)
    if not copy.exists():
        write_atomically(copy, data)
    return copy


def _sync_folder(folder: Path) -> None:
    # Not every file system can, and the data itself is synced either way.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
