"""Ocho Rojo on the box."""

from companion.games.ocho_rojo.keypad.host import OchoRojoHost

HOST = OchoRojoHost
