"""A quick share of what tests/long_runs/bots.py plays."""

from collections import Counter

import pytest

from tests.rigs.bots import play_night


@pytest.mark.parametrize("size", range(3, 9))
def test_bots_with_real_hands_agree_with_the_box(size):
    # Every seventh set of house rules, so that between them the sizes have each one on and off.
    seeds = [6 * house + size - 3 for house in range(size - 3, 32, 7)]
    seen = sum(map(play_night, seeds), Counter())
    for what in (f"games of {size}", "games finished", "leave lines", "illegal lines refused"):
        assert seen[what] > 0
