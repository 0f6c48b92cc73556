"""A seeded crowd. It looks at the screen often enough to get deep into a game, and no oftener."""

import random
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from companion.core.keys import Key
from companion.core.language import language_codes
from companion.games import BOOK
from companion.phrases import SHIPPED_PACKS
from tests.rigs.masher.box import CASTS, MashedBox
from tests.rigs.masher.way_out import find_way_out

KEYS = list(Key)

_ENDS_THE_NIGHT = ("players", "nights", "show.switch-off")
_GAPS = (0.03, 0.32, 0.32, 0.7, 0.7, 1.3, 1.3)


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
            lambda: self._tap(self._any_key()): 900,
            lambda: party.tap(Key.MENU): 300,
            lambda: party.tap(Key.DOME): 150,
            lambda: party.hold(self._any_key()): 250,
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
        if self._steady and party.showing in _ENDS_THE_NIGHT:
            party.free_keys()
            party.tap(Key.MENU, 3)
        else:
            self._chance.choice(self._moves)()
        self._mend_something()

    def _play(self):
        """A key that means something here. It knows no game."""
        party, chance = self._party, self._chance
        screen, now = party.keypad.screen, party.table.loop.now()
        meant = [key for key in KEYS if screen.read(key, now)]
        luck = chance.random()
        if party.table.busy and luck < (0.5 if screen.ask.count else 0.1):
            party.listen()
        elif not meant or luck > 0.93:
            self._tap(Key.UNDO)
        else:
            key = Key.GO if Key.GO in meant and luck > 0.68 else chance.choice(meant)
            option = screen.option(key)
            party.hold(key) if option and option.hold and luck < 0.8 else self._tap(key)

    def _tap(self, key):
        self._party.tap(key, self._chance.choice(_GAPS))

    def _any_key(self):
        return self._chance.choice(KEYS)

    def _lean(self):
        if not (self._steady and self._party.table.opened):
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
