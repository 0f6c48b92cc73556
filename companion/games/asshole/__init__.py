"""Asshole: get rid of your cards, and pull rank on those who did not."""

from companion.game import Game
from companion.games.asshole.keypad import AssholeKeypad
from companion.games.asshole.phone import AssholePhone
from companion.games.asshole.recap import chapter
from companion.games.asshole.turn import AssholeTurn

GAME = Game(AssholeTurn, AssholeKeypad, AssholePhone, chapter)
