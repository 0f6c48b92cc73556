"""A quick share of what tools/long_runs/bots.py plays."""

from collections import Counter

from tests.rigs.bots import play_night


def test_bots_with_real_hands_agree_with_the_box_under_random_house_rules():
    seen = sum(map(play_night, range(24)), Counter())
    assert {f"games of {size}" for size in range(3, 11)} <= seen.keys()
    assert {"games finished", "leave lines", "illegal lines refused"} <= seen.keys()
    assert {"first leads by anyone", "completions out of turn", "bigger sets"} <= seen.keys()
    assert {"socials on other cards", "jokers played", "groups with wild 2s"} <= seen.keys()
