"""The one place where the games are listed. Each is a folder: rules, screens and phrases."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from companion.engine.night import Rulebook

_FOLDERS = ("ocho_rojo", "asshole")


def parts(name: str) -> list[ModuleType]:
    """That part of every game. Imported when asked for, so that `referee` loads no screens."""
    return [import_module(f"{__name__}.{folder}.{name}") for folder in _FOLDERS]


BOOK = Rulebook([part.RULES for part in parts("rules")])
PHRASE_FOLDERS = tuple(Path(__file__).with_name(folder) / "phrases" for folder in _FOLDERS)
