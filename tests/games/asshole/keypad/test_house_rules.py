"""A15 to A21 at the keys."""

import pytest

from companion.app.simulation import with_seat_ring
from companion.core.ports import Effect
from companion.games.asshole.rules import RULES
from companion.settings.model import Settings

PARTY = ("pass-drinks", "skip-drinks", "socials", "four-clears")


def house(*rules):
    """Settings with these rules on, or with the value that follows the name."""
    values = dict((f"{rule} on".split()[:2]) for rule in rules)
    return with_seat_ring(Settings(rules=values))


@pytest.fixture
def under(sit):
    def start(*rules, players=4, game="asshole-refereed"):
        return sit(players, game, settings=house(*rules))

    return start


def test_forfeits_are_said_and_change_no_key(under):
    box = under("pass-drinks", "skip-drinks").press("5 go 5 wait")
    assert (box.saved, box.said.count("Cy")) == (["play Ana 5", "play Ben 5"], 2)
    assert "drink" in box.press("go wait").said
    assert box.results["drinks"] == {"Cy": 1, "Dee": 1}


def test_the_opening_names_the_house_rules_once_and_again_when_they_change(under):
    box = under("socials", "decks 2", "jokers 3", "trades off")
    box.loop.run_for(30)
    assert "Socials, Two decks and 3 jokers" in box.said
    assert "Socials" not in box.press("menu 1 wait go wait").said
    box.press("5 go menu 5").choose("Pass drinks")
    assert "Pass drinks, Socials" in box.press("menu wait menu 1 wait go wait").said


def test_a_first_lead_by_anyone_is_the_cards_and_then_who(under):
    box = under("first-lead anyone")
    box.loop.run_for(30)
    assert ("agreed card" in box.said, box.lights) == (True, [1, 2, 3, 4])
    assert "Nobody has led" in box.press("go").said
    assert box.press("3 3 go").screen.startswith("Who played 2×3?")
    assert box.press("wait:2 go 9").saved == []
    assert box.press("wait 3").saved == ["play Cy 3 3"]
    assert box.press("undo 3 go 4").saved == ["undo", "play Dee 3"]


def test_a_seat_button_says_who_and_needs_no_go(under):
    assert under("first-lead anyone").press("2 seat2").saved == ["play Ben 2"]


@pytest.mark.parametrize(
    ("rules", "keys", "line"),
    [
        ("bigger-sets", "9 go", "play Ben 9 9"),
        ("bigger-sets", "9 9 go", "play Ben 9 9"),
        ("bigger-sets", "3 3 3 go", "play Ben 3 3 3"),
        ("bigger-sets", "2", "play Ben 2"),
        ("twos-wild", "9 go", "play Ben 9 9"),
        ("twos-wild", "9 2 go", "play Ben 9 2"),
        ("twos-wild", "2 9 go", "play Ben 9 2"),
        ("twos-wild", "2 go", "play Ben 2"),
        ("four-clears", "9", "play Ben 9 9"),
        ("four-clears", "9 9 go", "play Ben 9 9"),
        ("four-clears", "7 go 4", "play Dee 7 7"),
        ("four-clears", "7 7 go 3 3 go", "play Cy 7 7"),
        ("four-clears", "7 7 go wait:1 go", "play Ben 7 7"),
        ("four-clears twos-wild", "7 2 go 4", "play Dee 7 2"),
        ("socials", "4", "play Ben 4"),
        ("socials bigger-sets", "4 go", "play Ben 4"),
        ("socials bigger-sets", "4 4 4 go", "play Ben 4 4 4"),
    ],
)
def test_each_way_to_type_on_a_pair_of_sevens_makes_one_play(under, rules, keys, line):
    box = under(*rules.split()).press(f"7 7 go wait:2 {keys} wait:3")
    assert box.saved == ["play Ana 7 7", line]


def test_on_a_single_card_a_match_and_a_completion_are_told_apart(under):
    box = under("four-clears").press("7 go wait:2")
    assert box.press("7 go wait:2").saved == ["play Ben 7"]
    assert box.press("7 7 go").screen.startswith("Who played 2×7? | 1 Ana | 3 Cy | 4 Dee")
    assert "own cards" in box.press("2 wait").said
    assert box.press("3 wait").saved == ["play Cy 7 7"]
    assert "our" in box.said


def test_one_press_never_plays_a_larger_set(under):
    box = under("bigger-sets").press("token token token go 5")
    assert box.saved == ["play Ana k k k"]
    assert "or more cards" in box.press("go").said
    assert box.press("5 5 5 5 go").saved == ["play Ben 5 5 5 5"]


def test_a_card_that_begins_no_play_is_refused_as_it_is_pressed(under):
    box = under("twos-wild").press("7 7 go")
    assert "Needs a pair of 7s" in box.press("5").said
    assert "one rank" in box.press("9 8").said
    assert box.press("2 go").saved == ["play Ben 9 2"]


@pytest.mark.parametrize(
    ("rule", "lead", "too_few"),
    [("bigger-sets", "9", "5"), ("twos-wild", "9 9 9", "0 2"), ("four-clears", "9", "9 9")],
)
def test_cards_that_go_refuses_are_cleared_and_only_a_deliberate_go_then_passes(
    under, rule, lead, too_few
):
    box = under(rule).press(f"{lead} go wait:3")
    assert box.press(f"{too_few} go go wait:3").saved == []
    assert box.press("go").saved == ["pass Ben"]


def test_undo_takes_back_a_typed_follow_whole(under):
    box = under("bigger-sets").press("7 go 5 5 5 go undo 5 5 go")
    assert box.saved[-2:] == ["undo", "play Ben 5 5"]


def test_a_follow_left_without_its_go_is_asked_for_and_then_lapses(under):
    box = under("bigger-sets").press("7 go wait 9 wait:16")
    assert "GO" in box.said
    assert box.press("wait:40").screen.startswith("Ben to beat")
    assert box.saved == []


def test_a_social_is_for_the_whole_table(under):
    box = under("socials").press("9 go wait").press("4")
    assert (box.lights, Effect.CHIME in box.speaker.effects) == ([1, 2, 3, 4], True)
    assert box.said.startswith("Social!")
    assert "Social!" in box.screen
    assert box.press("wait:4").lights == [3]


@pytest.mark.parametrize(("game", "digit"), [("asshole", 2), ("asshole-refereed", 3)])
def test_a_new_table_of_nine_is_offered_the_second_deck(sit, game, digit):
    box = sit().press(f"9 {digit} go")
    assert (box.saved, "second deck" in box.screen) == ([], True)
    assert box.press("wait go").saved[1:] == ["rule decks 2", f"game {game}"]


def test_a_table_of_nine_can_turn_the_offer_down_by_choosing_another_game(sit):
    assert sit().press("9 2 go undo 1 go").saved[1:] == ["game ocho-rojo"]


def test_a_change_of_game_is_offered_the_second_deck(sit):
    box = sit(10).press("menu 7 2 wait undo menu")
    assert box.saved == []
    assert box.press("wait menu 7 2 wait go").saved == ["rule decks 2", "game asshole"]


def test_a_ninth_player_brings_the_offer_and_the_ladder_is_kept(sit):
    box = sit(8, "asshole").press("1 2 3 4 5 6 7 wait go wait")
    assert "second deck" in box.press("menu 2 wait 2 wait 2").screen
    box.press("wait go wait")
    assert len(box.results["ranks"]) == 9
    assert sum(box.table.night.state(RULES).game.hands.values()) == 104


def test_going_back_to_one_deck_leaves_a_game_of_nine_alone(under):
    box = under("decks 2", players=9).press("menu 5").choose("Decks")
    assert (box.saved, "next game" in box.screen) == (["rule decks 1"], True)


@pytest.mark.parametrize("game", ["asshole", "asshole-refereed"])
def test_ten_players_fit_every_screen_of_a_game(under, game):
    box = under("decks 2", "first-lead anyone", *PARTY, players=10, game=game).press("wait:30")
    if game == "asshole-refereed":
        for keys in ("7 7", "go", "0 wait:5", "7", "go", "5 wait:5", "menu 0 8"):
            assert box.press(keys).screen
    assert "Hail" in box.press("1 2 3 4 5 6 7 8 9").screen
    assert list(box.results["ranks"].values()).count("Citizen") == 3
