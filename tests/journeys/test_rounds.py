"""Whole rounds with a shuffled deck, from the pins to the pixels and the speech."""

import random

import pytest

from tests.rigs.rounds import PRIMES, turns
from tests.rigs.sitting import LONG_NAMES, NAMES


def keys_for(cards, seat_buttons):
    """The fewest presses that enter these cards."""
    keys, cursor = [], 0
    for seat, card in enumerate(cards):
        if card != "0":
            skip = seat - cursor
            keys += [f"seat{seat + 1}"] if seat_buttons and skip > 1 else ["0"] * skip
            keys.append(card)
            cursor = seat + 1
    return [*keys, "go"]


def owed(names, cards):
    """Worked out as the table would, with a Wild Draw Four all given to the drawer's left."""
    x = sum(int(card) for card in cards if card in PRIMES)
    drawers = [seat for seat, card in enumerate(cards) if card == "plus4"]
    if len(drawers) == 1:
        seconds = {(drawers[0] + 1) % len(names): 2 * x}
    else:
        primes = [seat for seat, card in enumerate(cards) if card in PRIMES]
        seconds = dict.fromkeys(drawers or primes, 2 * x if drawers else x)
    return {names[seat]: min(n, 30) for seat, n in seconds.items() if n}


@pytest.mark.parametrize("seat_buttons", [True, False])
@pytest.mark.parametrize("names", [NAMES[:2], NAMES[:6], LONG_NAMES], ids=len)
def test_a_whole_round(sit, names, seat_buttons):
    box, expected = sit(names), []
    for cards in turns(len(names), random.Random(f"{len(names)} {seat_buttons}")):
        count = owed(names, cards)
        box.press(" ".join(keys_for(cards, seat_buttons)) + " wait")
        if count and cards.count("plus4") == 1:
            seat = names.index(next(iter(count))) + 1
            box.press(f"seat{seat} go wait" if seat_buttons else f"{seat % 10} go wait")
        elif "Spend a token?" in box.screen:
            box.press("go wait")
        assert box.numbers == list(range(1, max(count.values(), default=0) + 1))
        named = set(names) - set(count) if "verybody" in box.said else count
        assert all(name in box.said for name in named)
        if "8" in cards:
            assert "RED 8" in box.screen
            box.press("go wait")
        expected += [count] if count else []
    assert "Cards out?" in box.screen
    tokens = box.results["tokens"]
    assert sum(tokens.values()) >= 4
    assert "Round over" in box.press("go wait").screen
    leftover = {name: min(30, 15 * held) for name, held in tokens.items()}
    assert box.results["counts"] == [*expected, leftover]


@pytest.mark.parametrize(("seat_buttons", "presses"), [(True, 5.0), (False, 5.9)])
def test_a_six_player_turn_takes_few_presses(seat_buttons, presses):
    """Of the keys that the rounds above show to be enough."""
    chance = random.Random(6)
    lengths = [len(keys_for(cards, seat_buttons)) for _ in range(200) for cards in turns(6, chance)]
    assert sum(lengths) / len(lengths) <= presses + 0.1
