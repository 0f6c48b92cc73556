"""The one place where the games are listed. Each is a folder that exports its `GAME`."""

from importlib import import_module
from typing import Any

from companion.engine.night import Rulebook
from companion.game import Game

_FOLDERS = ("ocho_rojo", "asshole")

GAMES: tuple[Game[Any], ...] = tuple(import_module(f"{__name__}.{name}").GAME for name in _FOLDERS)
BOOK = Rulebook([game.rules for game in GAMES])
PHRASE_FOLDERS = tuple(game.phrases for game in GAMES if game.phrases)
CHAPTERS = tuple(game.chapter for game in GAMES)
