"""Asshole on the box."""

from companion.games.asshole.keypad.host import AssholeHost

HOST = AssholeHost
