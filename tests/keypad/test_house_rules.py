"""The menu of house rules."""

import re

import pytest

from companion.app.simulation import with_seat_ring
from companion.games import BOOK
from companion.settings.model import Settings

PARTY = ("pass-drinks", "skip-drinks", "socials", "four-clears")


@pytest.mark.parametrize("game", ["ocho-rojo", "asshole"])
def test_the_rules_of_the_game_in_hand_are_listed_from_1_on_every_page(sit, game):
    box = sit(3, game).press("wait menu 5")
    pages = [box.press("wait go").screen for _ in range(6)]
    assert all(page.split(" | ")[2].startswith("1 ") for page in pages)
    lines = box.table.announcer.wording.pack.lines
    listed = {name for name in BOOK.house_rules if lines[f"term.rule-{name}"][0] in " ".join(pages)}
    assert listed == {rule.name for rule in BOOK.game_of(game).house_rules}


def test_a_rule_that_is_changed_in_mid_round_is_not_shown_as_if_it_held(sit):
    box = sit(2).press("go menu 5 1 6 go wait wait:3")
    assert re.search(r"1 Maximum 30\D+6", box.screen)


def test_a_change_says_and_shows_what_the_rule_does(sit):
    box = sit(3, "asshole").press("wait menu 5").choose("Pass drinks")
    assert "Each pass costs one" in box.screen
    assert "Each pass costs one drink" in box.press("wait").said
    assert "Pass drinks on" in box.press("wait:3").screen


def test_the_rules_of_a_page_are_explained_without_changing_them(sit):
    box = sit(3, "asshole").press("menu 5 plus4 go wait go")
    assert (box.saved, box.screen.startswith("Asshole deals | The Asshole")) == ([], True)


def test_the_party_preset_turns_four_rules_on_for_a_game_not_yet_begun_and_off_again(sit):
    box = sit(3, "asshole-refereed").press("menu 5 1 menu 5 go wait:2 go")
    assert [box.table.night.house[rule] for rule in PARTY] == ["on"] * 4
    assert box.results["drinks"] == {"Ben": 1}
    assert box.press("menu 5 1").saved == [f"rule {rule} off" for rule in PARTY]


def test_kept_rules_open_later_nights_until_the_settings_change(sit):
    box = sit(3, "asshole").press("menu 5").choose("Pass drinks").press("wait:3")
    box.choose("Jokers").press("wait 3 go wait:3").choose("Keep rules").press("wait")
    assert "Keep rules kept" in box.screen
    box.press("menu wait menu 5").choose("Skip drinks").press("menu wait menu 7 9 3 2 go")
    assert box.saved[-3:] == ["rule pass-drinks on", "rule jokers 3", "game asshole"]
    settings = with_seat_ring(Settings(rules={"jokers": "1"}))
    later = sit(3, "asshole", settings=settings)
    assert later.record[1:] == ["rule pass-drinks on", "rule jokers 1", "game asshole"]
