"""The menu of house rules."""

import pytest

from companion.app.simulation import with_seat_ring
from companion.games import BOOK
from companion.settings.model import Settings

RELEASED = (
    *("max-seconds", "several-wdf", "shot-option", "deck-size"),
    *("lazy-seconds", "extra-seconds", "delay-seconds", "leftover-token-seconds"),
    *("skip-wins-trick", "asshole-deals", "asshole-sweeps", "trades"),
    "rank-order",
)
PARTY = ("pass-drinks", "skip-drinks", "socials", "four-clears")


@pytest.mark.parametrize("game", ["ocho-rojo", "asshole"])
@pytest.mark.parametrize("turns_round", [0, 1])
def test_a_script_reaches_every_released_rule_by_its_first_keys(sit, game, turns_round):
    box = sit(3, game)
    for place, name in enumerate(RELEASED):
        number = "2 1 go" if isinstance(BOOK.house_rules[name].allowed, range) else ""
        turns = "go " * (4 * turns_round + place // 4)
        (line,) = box.press(f"menu 5 {turns} {place % 4 + 1} {number} menu").saved
        assert line.split()[1] == name


@pytest.mark.parametrize("game", ["ocho-rojo", "asshole"])
@pytest.mark.parametrize("fingers", ["", "clumsy"])
def test_only_the_rules_of_the_game_in_hand_are_listed(sit, game, fingers):
    box = sit(3, game).press(f"{fingers} wait menu 5 {'go wait:2 ' * 4}")
    pages = " ".join(screen for screen in box.screens if screen.startswith("House rules"))
    lines = box.table.announcer.wording.pack.lines
    listed = {name for name in BOOK.house_rules if lines[f"term.rule-{name}"][0] in pages}
    assert listed == {rule.name for rule in BOOK.game_of(game).house_rules}


def test_a_finger_cannot_change_a_rule_that_is_not_listed(sit):
    box = sit(3, "asshole").press("clumsy menu 5 2")
    assert (box.saved, "No rule on this page" in box.said) == ([], True)


def test_a_change_says_and_shows_what_the_rule_does(sit):
    box = sit(3, "asshole").press("wait").press("clumsy menu 5 6")
    assert "Each pass costs one" in box.screen
    assert "Each pass costs one drink" in box.press("wait").said
    assert "6 Pass drinks on" in box.press("wait:3").screen


def test_the_rules_of_a_page_are_explained_without_changing_them(sit):
    box = sit(3, "asshole").press("menu 5 plus4 go go")
    assert (box.saved, box.screen.startswith("Skip drinks | Being skipped")) == ([], True)


def test_the_party_preset_turns_four_rules_on_for_a_game_not_yet_begun_and_off_again(sit):
    box = sit(3, "asshole-refereed").press("clumsy menu 5 wait:2 5 menu 5 go wait:2 go")
    assert [box.table.night.house[rule] for rule in PARTY] == ["on"] * 4
    assert box.results["drinks"] == {"Ben": 1}
    assert box.press("clumsy menu 5 wait:2 5").saved == [f"rule {rule} off" for rule in PARTY]


def test_kept_rules_open_later_nights_until_the_settings_change(sit):
    box = sit(3, "asshole").press("menu 5 6 go go go 6 3 go 7 wait:4")
    assert "Keep rules kept" in box.screen
    box.press("menu menu 5 7 menu menu 7 4 3 2 go")
    assert box.saved[-3:] == ["rule pass-drinks on", "rule jokers 3", "game asshole"]
    settings = with_seat_ring(Settings(rules={"jokers": "1"}))
    later = sit(3, "asshole", settings=settings)
    assert later.record[1:] == ["rule pass-drinks on", "rule jokers 1", "game asshole"]
