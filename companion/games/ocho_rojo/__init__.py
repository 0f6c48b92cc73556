"""Ocho Rojo: flip an Uno card each, and drink for the primes."""

from companion.game import Game
from companion.games.ocho_rojo.keypad import OchoRojoKeypad
from companion.games.ocho_rojo.phone import OchoRojoPhone
from companion.games.ocho_rojo.recap import chapter
from companion.games.ocho_rojo.turn import OchoRojoTurn

GAME = Game(OchoRojoTurn, OchoRojoKeypad, OchoRojoPhone, chapter)
