"""A seeded crowd. It looks at the screen often enough to get deep into a game, and no oftener."""

import random
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from companion.base.keys import Key
from companion.base.language import language_codes
from companion.games import BOOK
from companion.phrases import SHIPPED_PACKS
from tests.rigs.masher.box import CASTS, MashedBox
from tests.rigs.masher.way_out import find_way_out

KEYS = list(Key)

_DIGITS = "1 2 3 4 5 6 7 8 9 0 "
# "seat" is somebody who is at the table, and "wait" is for the box to finish.
_HABITS = {
    "FlipScreen": "0 4 6 9 0 4 6 9 0 0 1 1 1 2 2 3 5 7 8 "
    "wild wild wild plus4 seat seat go go go go undo",
    "CardsOutScreen": "go go 1 dome",
    "SplitScreen": "seat seat seat plus4 1 2 go go go undo",
    "TokenScreen": "token token seat seat seat seat go undo dome",
    "VerdictScreen": "go go go go wait wait undo dome 0",
    "CountScreen": "wait wait wait wait go go undo dome",
    "FinishScreen": "go go 0 dome",
    "RoundOverScreen": "go go go go menu menu dome wait",
    "PenaltyScreen": "seat seat seat wild wild wild go go go token hold:go",
    "WhoIsOutScreen": "seat seat seat seat seat seat seat token dome undo menu",
    "PlayScreen": _DIGITS + "wild plus4 token 2 go go go go go undo",
    "CoronationScreen": "go go token dome menu menu wait",
    "BrokenDecreeScreen": "seat seat go",
    "HouseRulesScreen": _DIGITS + "5 6 7 8 go go go plus4 menu",
    "MenuScreen": _DIGITS + "0 0 2 2 2 7 go",
    "Menu": "1 1 2 2 2 3 3 4 5 6 7 8 go go undo",
    "Pick": "seat seat seat undo",
    "Pages": "go go go undo",
    "Number": "1 1 2 5 0 go go go",
    "Confirm": "undo undo undo undo undo menu go",
    "PastNightsScreen": "1 1 2 go undo",
    "NightScreen": "undo undo undo menu go 0",
    "LettersScreen": _DIGITS + "2 2 wild go go undo",
    "CarryOnScreen": "go go go go 1 menu",
    "HowManyScreen": "undo undo undo undo 3 4 5 8 0 menu",
    "ChooseGameScreen": "1 2 3 go go undo",
}
_ENDS_THE_NIGHT = ("HowManyScreen", "Confirm", "NightScreen")


def party_for(seed, folder):
    chance = random.Random(f"party {seed}")
    game = chance.choice([*BOOK.modes, "ocho-rojo"])
    rules = {
        "max-seconds": chance.choice(["5", "5", "8", "30"]),
        "deck-size": chance.choice(["20", "40", "108"]),
    }
    size, pack = chance.choice(BOOK.modes[game].players), chance.choice(SHIPPED_PACKS)
    cast, language = chance.choice(list(CASTS)), chance.choice(language_codes())
    return MashedBox(folder, cast, size, game, pack, language, **rules)


def mash_a_night(
    seed: int,
    folder: Path,
    play: Callable[[MashedBox, "Crowd"], None],
    seen: Counter[str],
    *,
    steady: bool = False,
) -> None:
    """Call `play(party, crowd)`, make the last checks, and add what happened to `seen`."""
    with closing(party_for(seed, folder)) as party:
        try:
            play(party, Crowd(party, seed, steady=steady))
            party.audit()
            find_way_out(party)
        except Exception as error:
            error.add_note(f"The last moves: {' '.join(party.log)}")
            raise
        finally:
            seen.update(party.seen)


class Crowd:
    """A `steady` one keeps to one night, on a box that stays on."""

    def __init__(self, party, seed, *, steady=False):
        self._party = party
        self._chance = random.Random(seed)
        self._steady = steady
        in_ten_thousand = {
            self._play: 8000,
            lambda: self._tap(self._any_key()): 1300,
            lambda: party.tap(Key.MENU): 100,
            lambda: party.hold(self._any_key()): 30,
            lambda: party.bounce(self._any_key(), self._chance.random()): 60,
            self._lean: 60,
            self._pause: 60,
            self._undo_a_lot: 10,
            self._break_something: 30,
            lambda: find_way_out(party): 8,
            party.restart: 0 if steady else 4,
            party.audit: 0 if steady else 12,  # each replays the whole night
            self._self_test: 0 if steady else 2,
        }
        self._moves = [move for move, share in in_ten_thousand.items() for _ in range(share)]

    def mash(self, presses: int) -> None:
        party = self._party
        goal = party.seen["presses"] + presses
        while party.seen["presses"] < goal:
            self.move()

    def move(self):
        party = self._party
        if self._steady and type(party.keypad.screens.top).__name__ in _ENDS_THE_NIGHT:
            party.free_keys()
            party.tap(Key.UNDO)
        else:
            self._chance.choice(self._moves)()
        self._mend_something()

    def _play(self):
        party, chance = self._party, self._chance
        habit = _HABITS.get(type(party.keypad.screens.top).__name__)
        word = chance.choice(habit.split() if habit else KEYS)
        players = party.table.night.table.players
        if word == "wait":
            party.listen()
        elif word == "hold:go":
            party.hold(Key.GO)
        elif word != "seat":
            self._tap(Key(word))
        else:
            seat = chance.choice(players).seat if players else 1
            self._tap(Key(chance.choice([f"seat{seat}", f"seat{seat}", str(seat % 10)])))

    def _tap(self, key):
        self._party.tap(key, self._chance.choice((0.03, 0.1, 0.32, 0.32, 0.32)))

    def _any_key(self):
        return self._chance.choice(KEYS)

    def _lean(self):
        if not (self._steady and self._party.keypad.screens.overlays):
            self._party.chord(self._chance.sample(KEYS, self._chance.randint(2, 5)))

    def _pause(self):
        self._party.wait(self._chance.choices((1, 3, 11, 25, 130, 910), (80, 80, 40, 10, 2, 1))[0])

    def _undo_a_lot(self):
        for _ in range(self._chance.choice((5, 10, 40))):
            self._party.tap(Key.UNDO, 0.05)

    def _self_test(self):
        """It is on offer only in setup, such as straight after a restart."""
        self._party.restart()
        self._party.tap(Key.MENU)
        self._party.tap(Key.ONE)

    def _break_something(self):
        party, chance = self._party, self._chance
        fault = chance.choices(("display", "key", "full", "stalled"), (12, 8, 4, 1))[0]
        if fault == "display":
            party.pull_display(chance.choice((0, chance.randrange(1200))))
        elif fault == "key":
            party.stick(self._any_key())
            party.wait(chance.choice((0, 0, 11)))
        else:
            party.break_disk(fault)

    def _mend_something(self):
        """A stall is the soonest mended, because each try at the disk takes real time."""
        party, luck = self._party, self._chance.random()
        if party.blind and luck < 0.01:
            party.plug_display()
        if party.stuck and luck < 0.05:
            party.free_keys()
        if party.disk_fault and luck < (0.1 if party.disk_fault == "stalled" else 0.04):
            party.mend_disk()
