"""The one place where the games are listed. Each is a folder whose game.py has its `GAME`."""

from importlib import import_module

from companion.core.night import Rulebook
from companion.live.game import Game

_FOLDERS = ("ocho_rojo", "asshole", "kings_cup")

GAMES: tuple[Game, ...] = tuple(import_module(f"{__name__}.{name}.game").GAME for name in _FOLDERS)
BOOK = Rulebook([game.rules for game in GAMES])
PHRASE_FOLDERS = tuple(game.phrases for game in GAMES if game.phrases)
CHAPTERS = tuple(game.chapter for game in GAMES)
