"""Asshole: get rid of your cards, and pull rank on those who did not."""

from pathlib import Path

from companion.game import Game
from companion.games.asshole.keypad import AssholeKeypad
from companion.games.asshole.phone import AssholePhone
from companion.games.asshole.recap import chapter
from companion.games.asshole.turn import AssholeTurn

GAME = Game(AssholeTurn, AssholeKeypad, AssholePhone, Path(__file__).with_name("phrases"), chapter)
