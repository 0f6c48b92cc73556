"""Read a journal in any state, with no lock, no write and no new file."""

import struct
from itertools import chain
from pathlib import Path

from companion.base.errors import UserError
from companion.storage import pages, schema
from companion.storage.nights import Contents

_HEADER = struct.Struct(">16s44xI4xI28x")
_MAGIC = b"SQLite format 3\0"
_TRIES = 200


def rollback_file(path: Path) -> Path:
    """Where SQLite keeps the old pages while it commits."""
    return path.with_name(f"{path.name}-journal")


def load(path: Path) -> Contents:
    """All that can be read of it. A journal that is missing is an empty one.

    Raises UserError for one from a newer version, and OSError if the disk refuses.
    """
    if not path.exists():
        return Contents()
    if not path.is_file():
        raise UserError(f"{path} should be the journal, but is not a file. Move it away.")
    raw, rollback = _snapshot(path)
    image = pages.rolled_back(raw, rollback)
    version = _version(image)
    if version > schema.FORMAT:
        raise UserError(
            f"The journal {path} is from a newer version of Table Companion (format {version}; "
            f"this version reads up to {schema.FORMAT}), and has been left untouched. "
            "Upgrade, or name another folder with --data-dir."
        )
    rows = schema.select_rows(image) if version else None
    if rows is not None:
        contents = schema.assemble(rows, damaged=False)
        if not contents.damaged:
            return contents
    # The rollback file may itself be what is damaged, so look at the pages without it too.
    images = (image,) if image == raw else (raw, image)
    return schema.assemble(chain.from_iterable(map(pages.scavenge, images)), damaged=True)


def _snapshot(path: Path) -> tuple[bytes, bytes]:
    """The file and its rollback file, as a matching pair even while the box is writing.

    Every commit changes the header before any other page, so if the header has stood still,
    any pages that changed meanwhile are in the rollback file.
    """
    for _ in range(_TRIES):
        header = _read_header(path)
        try:
            rollback = rollback_file(path).read_bytes()
        except FileNotFoundError:
            rollback = b""
        image = path.read_bytes()
        if _read_header(path) == header:
            break
    return image, rollback


def _read_header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEADER.size)


def _version(image: bytes) -> int:
    """The format's number, or 0 if the header is not a journal's."""
    if len(image) < _HEADER.size:
        return 0
    magic, version, application = _HEADER.unpack_from(image)
    return int(version) if (magic, application) == (_MAGIC, schema.APPLICATION_ID) else 0
