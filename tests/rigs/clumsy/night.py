"""A seeded night at a clumsy table."""

import random
from contextlib import closing

from companion.settings.model import Settings
from tests.rigs.bots_table import random_house
from tests.rigs.clumsy import asshole, ocho_rojo
from tests.rigs.clumsy.hands import Hands
from tests.rigs.sitting import NAMES, Sitting

_GAMES = {
    "ocho-rojo": (ocho_rojo.play_round, 3),
    "asshole": (asshole.play_game, 8),
    "asshole-refereed": (asshole.play_game, 2),
}


def play_night(seed, folder, seen):
    """Add what happened to `seen`. Raises `Astray` once the record is not what was meant."""
    chance = random.Random(seed)
    mode = ("ocho-rojo", "asshole", "ocho-rojo", "asshole-refereed")[seed % 4]
    has_house_rules = seed % 8 >= 4
    names = NAMES[: chance.randint(3, 10 if has_house_rules else 8)]
    with_phones = chance.sample(names, chance.randint(1, 3)) if seed % 3 == 0 else []
    rules = random_house(chance, len(names)) if has_house_rules else {}
    settings = Settings(rules=rules | {"max-seconds": chance.choice("58")})
    with closing(Sitting(folder, names, mode, settings=settings)) as sitting:
        sitting.keypad.display.show = lambda view: None  # nobody looks, and drawing takes the time
        hands = Hands(sitting, seed, with_phones, seen)
        play, times = _GAMES[mode]
        for _ in range(times):
            play(hands)
