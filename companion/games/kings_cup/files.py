"""The games that are files: those that are shipped, and a table's own in the data folder."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from companion.core.action import action
from companion.core.text import FileError, keyword, read_text, visible
from companion.games.kings_cup import meanings
from companion.games.kings_cup.meanings import LONGEST_TITLE, USUAL, Variant
from companion.games.kings_cup.rules import MODE
from companion.games.kings_cup.wording import words
from companion.live.listed import Listed, Mistake
from companion.storage.data_folder import GAMES_NAME, write_atomically

_MOST_FILES = 100
_MOST_BYTES = 32 * 1024
_ENDING = ".toml"
_MEANT_AS_A_GAME = (_ENDING, ".txt", ".rtf")
"""An editor may add an ending of its own, and the game must not then go missing unexplained."""


def listed(data_dir: Path) -> Iterator[Listed]:
    shipped = (path for path in _files(meanings.SHIPPED) if path.stem != MODE)
    taken = {MODE}
    for place, path in enumerate((*shipped, *_files(data_dir / GAMES_NAME))):
        match _read(path, _version(path)) if place <= _MOST_FILES else _too_many():
            case FileError() as error:
                mistake = Mistake(path, error.line, str(error))
                yield Listed(path.name, _stem(path), also=(path.stem,), mistake=mistake)
            case Variant(name, cards):
                # A copy that has kept the name of its original goes by that of its file.
                title = visible(path.name) if keyword(name) in taken else words(name)
                taken.add(keyword(name))
                changed = (card.line(r) for r, card in cards.items() if card != USUAL.cards[r])
                lines = (action("variant", name), *changed, action("game", MODE))
                key = path.stem if path.parent == meanings.SHIPPED else path.name
                yield Listed(key, title, lines, also=(path.stem, name))


def path_for(data_dir: Path, name: str) -> Path:
    """The file of the table's own game of this name, which need not exist yet."""
    folder = data_dir / GAMES_NAME
    for path in _files(folder)[:_MOST_FILES]:
        found = _read(path, _version(path))
        if isinstance(found, Variant) and keyword(found.name) == keyword(name):
            return path
    stem = "-".join(re.findall(r"\w+", keyword(name))) or "game"
    paths = (folder / f"{stem}{f'-{n}' * (n > 1)}{_ENDING}" for n in range(1, 2**31))
    return next(path for path in paths if not path.exists())


def keep(path: Path, variant: Variant) -> None:
    """Raises `OSError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, meanings.file_text(variant).encode())


def _files(folder: Path) -> list[Path]:
    with suppress(OSError):
        found = (path for path in folder.iterdir() if path.suffix.lower() in _MEANT_AS_A_GAME)
        return sorted(path for path in found if path.name[0] != "." and path.is_file())
    return []


def _version(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return None


def _too_many() -> FileError:
    return FileError(f"The box lists {_MOST_FILES} games of your own. Take some out.")


def _stem(path: Path) -> str:
    return visible(path.stem)[:LONGEST_TITLE].strip() or "?"


@lru_cache(maxsize=2 * _MOST_FILES)  # an open list is worked out afresh at every press
def _read(path: Path, version: object) -> Variant | FileError:
    if path.suffix != _ENDING:
        return FileError(f"A game is plain text, in a file whose name ends in {_ENDING}.")
    try:
        return meanings.parse(read_text(path, _MOST_BYTES, "32 KB for a game"), _stem(path), USUAL)
    except FileError as error:
        return error
