"""No dead end: from any state, one fixed recipe of keys gets a turn or a place recorded."""

from companion.base.keys import SEAT_BUTTONS, Key
from companion.games import BOOK
from tests.rigs.masher.box import keys

_MOST_MENUS = 64
"""MENU closes any menu in two presses, but is only one step of the self-test."""
_SEAT_TWO_MORE = keys("menu 2 2 2 menu 2 2 2")
_DEAL_OCHO_ROJO = keys("menu 7 1")
_PLAY_ON = [*keys("go go go 1 go go 4 go go 2"), *SEAT_BUTTONS]
_PROGRESS = ("flip", "out", "play", "pass")


def close_menus(party):
    for _ in range(_MOST_MENUS):
        if not party.keypad.screens.overlays:
            return
        party.tap(Key.MENU)
    raise AssertionError("MENU does not lead back to the game")


def deal_ocho_rojo(party):
    """For a table of any size, since it takes two to ten."""
    if len(party.table.night.table.players) < 2:
        for key in _SEAT_TWO_MORE:
            party.tap(key)
    for key in _DEAL_OCHO_ROJO:
        party.tap(key)


def find_way_out(party):
    """The keys are freed first, but the display and the disk may stay broken."""
    party.free_keys()
    close_menus(party)
    for key in _PLAY_ON * 2:
        night, latest = party.table.night, party.table.history.latest
        if not party.keypad.screens.setup and len(night.table.players) not in _sizes(night):
            deal_ocho_rojo(party)
        party.listen()
        party.wait(2)
        party.tap(key)
        now = party.table.history.latest
        if now is not latest and now.action.verb in _PROGRESS:
            party.seen["way out"] += 1
            return
    raise AssertionError("a dead end")


def _sizes(night):
    return BOOK.modes[night.mode or "ocho-rojo"].players
