"""No dead end: from any state, one fixed recipe of keys gets something of a game recorded."""

from companion.core.keys import SEAT_BUTTONS, Key
from companion.games import BOOK
from tests.rigs.masher.box import keys

_MOST_MENUS = 64
"""MENU closes any menu in two presses, but is only one step of the self-test."""
_FIRST_GAME = keys("menu 7 1")
_SOMEBODY_JOINS = keys("menu 2 2 2")
_PLAY_ON = [*keys("go go go 1 go go 4 go go 2"), *SEAT_BUTTONS]
_UNHURRIED = 3.0
"""No press that comes so long after the last is taken for a slip."""


def close_menus(party):
    for _ in range(_MOST_MENUS):
        if party.table.showing.raised_by_the_box and not party.keypad.self_test:
            return
        party.tap(Key.MENU, _UNHURRIED)
    raise AssertionError("MENU does not lead back to the game")


def start_the_first_game(party):
    """It takes two to ten, so only somebody who is left alone needs more keys."""
    if len(party.table.night.seats.players) == 1:
        for key in _SOMEBODY_JOINS:
            party.tap(key, _UNHURRIED)
        close_menus(party)
    for key in _FIRST_GAME:
        party.tap(key, _UNHURRIED)


def find_way_out(party):
    """The keys are freed first, but the display and the disk may stay broken."""
    party.free_keys()
    close_menus(party)
    for key in _PLAY_ON * 2:
        table, night = party.table, party.table.night
        playing = night.mode and not table.nights.on_offer
        if playing and len(night.seats.players) not in BOOK.modes[night.mode].players:
            start_the_first_game(party)
        party.listen()
        party.wait(_UNHURRIED)
        before = len(table.editor.lines)
        party.tap(key)
        added = table.editor.lines[before:]
        if playing and any(line.action.verb not in ("game", "rule") for line in added):
            party.seen["way out"] += 1
            return
    raise AssertionError("a dead end")
