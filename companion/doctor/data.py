"""The data folder and its journal. Nothing is left behind, not even a folder that was missing."""

import os
import shutil
import tempfile
from pathlib import Path

from companion.base.errors import UserError
from companion.storage.database import explain
from companion.storage.folder import check_folder
from companion.storage.reading import load
from companion.storage.schema import FILE_NAME, PAGE_SIZE

_ELSEWHERE = "Or name another folder with --data-dir."


def check_data_folder(folder: Path) -> str:
    check_folder(folder)
    try:
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        with tempfile.TemporaryFile(dir=nearest) as trial:
            trial.write(bytes(PAGE_SIZE))
            trial.flush()
            os.fsync(trial.fileno())
        free = shutil.disk_usage(nearest).free
    except OSError as error:
        raise UserError(f"Cannot write in {folder}. {explain(error)} {_ELSEWHERE}") from error
    state = "is writable" if nearest == folder else "will be made at the first start"
    return f"{folder} {state}, with {free // 2**20:,} MB free."


def check_journal(folder: Path) -> str:
    """It is read with no lock, so a running box is neither held up nor in the way."""
    path = folder / FILE_NAME
    try:
        contents = load(path)
    except OSError as error:
        raise UserError(
            f"Cannot read {path}: {error.strerror}. Check its owner and its permissions."
        ) from error
    count = len(contents.nights)
    nights = f"{count} night{'' if count == 1 else 's'}"
    if contents.damaged:
        raise UserError(
            f"{path} is damaged, and {nights} can be read of it. "
            "Start the box: it sets the file aside and recovers what it can."
        )
    if not path.exists():
        return "None yet: the box makes it as it starts."
    if not os.access(path, os.W_OK):
        raise UserError(f"{path} may not be written. Check its owner and its permissions.")
    return f"{path} is whole, and holds {nights}."
