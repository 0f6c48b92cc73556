"""What a long night costs in memory, beyond the night itself, and in time for a key."""

import gc
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType

from companion.games import BOOK
from companion.storage import StoredLine
from tests.rigs.masher.box import MashedBox, keys
from tests.rigs.masher.way_out import close_menus, find_way_out, start_the_first_game

_A_TURN_TAKEN_BACK = keys("2 go go undo undo menu 4 menu dome undo")


def bytes_beyond_the_night(party: MashedBox, *, whole_process: bool = False) -> int:
    """The size of all that the box can reach, less its undo history and the journal's lines."""
    gc.collect()
    roots = gc.get_objects() if whole_process else [party.sitting.box]
    barred = () if whole_process else (type, ModuleType)
    everything = _reach(roots, barred, {id(roots)})
    lists = (each for each in everything.values() if type(each) in (list, tuple) and each)
    stored = [each for each in lists if type(each[0]) is StoredLine]
    history, editor = party.table.recorder.history, party.table.editor
    for_undo = (history, editor.lines, editor.marks, editor.moves)
    night = _reach([*for_undo, *stored], (type, ModuleType), {id(BOOK)})
    return sum(sys.getsizeof(each) for key, each in everything.items() if key not in night)


def _reach(roots, barred, skip):
    found, waiting = {}, list(roots)
    while waiting:
        each = waiting.pop()
        if id(each) in found or id(each) in skip or issubclass(type(each), barred):
            continue
        found[id(each)] = each
        if barred and type(each) is FunctionType:  # its globals lead to the whole program
            waiting += each.__closure__ or ()
        else:
            waiting += gc.get_referents(each)
    return found


def costs_of_keys(party: MashedBox, meter: Callable[[], float], turns: int) -> list[float]:
    """What `meter` rose by for each press of a turn that is entered, counted and taken back."""
    party.mend_disk()
    party.plug_display()
    find_way_out(party)
    close_menus(party)
    start_the_first_game(party)
    party.listen()
    costs = []
    for key in _A_TURN_TAKEN_BACK * turns:
        before = meter()
        party.tap(key, 1.1)
        costs.append(meter() - before)
    return costs
