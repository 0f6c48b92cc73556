"""What the box records when people press twice, late, early, or for a screen that has gone."""

import pytest
from msgspec import convert

from companion.core.keys import Key
from companion.core.ports import Effect
from companion.settings.model import Settings

DEAD = "flip dead dead dead dead dead dead"
RANKED = "1 2 3 4 5 wait wait:2 go wait"


def test_a_double_go_leaves_the_drink_to_be_finished_and_says_so(sit):
    box = sit(6).press("8 go go wait")
    assert (box.saved, "finish" in box.said) == (["flip r8 dead dead dead dead dead"], True)


@pytest.mark.parametrize("keys", ["0 go go", "go go go go go"])
def test_a_double_go_adds_no_turn_and_sounds_unlike_a_press_that_was_taken(sit, keys):
    box = sit(6).press(keys)
    assert (box.saved, box.speaker.effects[-1]) == ([DEAD], Effect.IGNORED)
    assert box.press("wait:1 go").saved == [DEAD]


def test_a_double_go_skips_no_token_offer_and_ends_no_round(sit):
    assert "Spend a token?" in sit(6).press("wild go 5 go go wait").screen
    box = sit(10).press("go wait " * 10)
    assert "end" not in box.press("wait:1 go go wait").record


def test_go_just_after_the_count_ends_enters_no_turn(sit):
    box = sit(6).press("2 go").count_to(2).press("wait:1.5 go")
    assert (box.saved, box.speaker.effects[-1]) == ([], Effect.IGNORED)


def test_go_meant_to_skip_the_verdict_does_not_pause_the_count_that_has_just_begun(sit):
    box = sit(6).press("7 go").count_to(1)
    assert box.press("go wait").numbers[-1] == 7


def test_go_or_the_same_digit_after_a_saved_name_does_nothing(sit):
    box = sit(6, settings=convert({"night": {"names": ["Zoe"]}}, Settings))
    assert box.press("menu 2 3 1 2 2 go wait").saved == ["rename Ana Zoe"]
    assert box.press("0 3 go").saved == ["flip dead 3 dead dead dead dead"]


@pytest.mark.parametrize("pause", [2.3, 2.9, 3.5, 4.5])
def test_cards_typed_as_the_count_ends_are_the_next_turns(sit, pause):
    box = sit(6).press(f"2 go wait:{pause} 5 0 7 0 0 3 go")
    assert box.saved[-1] == "flip 5 dead 7 dead dead 3"


@pytest.mark.parametrize("go", ["go", "go go", "wait:1.2 go"])
def test_a_whole_turn_typed_as_the_count_ends_is_entered_once(sit, go):
    box = sit(6).press("3 go").count_to(3 - ("wait" in go)).press(f"0 {go} wait 5 go")
    dead = " dead" * 5
    assert box.saved[:2] == [f"flip dead{dead}", f"flip 5{dead}"]


def test_a_whole_turn_typed_long_before_the_end_of_the_count_is_dropped(sit):
    box = sit(6).press("7 go").count_to(2).press("5 go wait")
    assert (box.saved, box.numbers[-1], Effect.NO in box.speaker.effects) == ([], 7, True)
    assert box.press("0 3 go").saved == ["flip dead 3 dead dead dead dead"]


def test_a_card_typed_long_before_the_end_of_the_count_is_dropped_with_a_sound(sit):
    box = sit(6).press("7 go wait:3 5 wait")
    assert Effect.NO in box.speaker.effects
    assert box.press("0 3 go").saved == ["flip dead 3 dead dead dead dead"]


def test_the_next_turns_cards_take_no_shot_for_a_red_eight(sit):
    assert sit(6).press("8 go wait 5 0 7 0").saved == ["flip r8 dead dead dead dead dead"]
    assert sit(6).press("8 2 go wait:7 3 0 0 0 0 0 0 0 0 0 0").saved[-1] == "count"


@pytest.mark.parametrize(
    ("keys", "plays"),
    [
        ("5 5 go 9 9", ["play Ana 5 5", "play Ben 9 9"]),
        ("5 5 5 go 9 9 9 go", ["play Ana 5 5 5", "play Ben 9 9 9"]),
        ("5 go 7 go", ["play Ana 5", "play Ben 7"]),
        (
            "5 go 7 8 wait:1 go go",
            ["play Ana 5", "play Ben 7", "play Cy 8", "pass Dee", "pass Eli"],
        ),
        ("5 go 7 wait:1 7", ["play Ana 5", "play Ben 7", "play Cy 7"]),
        ("5 go go", ["play Ana 5"]),
        ("2 2 go", ["play Ana 2", "play Ana 2"]),
    ],
)
def test_a_follow_typed_as_a_lead_is_one_play_and_passes_may_be_quick(sit, keys, plays):
    assert sit(6, "asshole-refereed").press(keys).saved == plays


def test_a_call_or_a_drink_outlasts_an_argument_and_asks_again(sit):
    box = sit(6).press("7 go wait").press("dome wait:40 4 wait:40 go")
    assert (box.saved, "Pick" in box.said, "Dee" in box.said) == (["penalty lazy Dee"], True, True)
    box = sit(6, "asshole").press(RANKED)
    assert box.press("token 1 wait:40 3").saved == ["drink Ana Cy"]


@pytest.mark.parametrize("late", [45, 46, 47])
def test_a_press_for_what_has_just_lapsed_is_no_turn_and_no_place(sit, late):
    box = sit(6).press("7 go wait").press(f"dome wait:{late} 4 go wait")
    assert (box.saved, "dropped" in box.said) == ([], True)
    assert box.press("wait:3 0 5 go").saved == ["flip dead 5 dead dead dead dead"]
    assert sit(6, "asshole").press(RANKED).press(f"token 1 wait:{late} 3").saved == []


def test_a_split_that_is_left_half_made_lapses_to_its_start(sit):
    box = sit(6).press("plus4 7 go 2 wait:50 3 go")
    assert box.saved[1:] == ["give Cy 14"]


@pytest.mark.parametrize(
    "keys", ["token 1 3 3", "token 1 3 2", "token 1 1 3", "token 1 3 seat3 go"]
)
def test_a_pick_too_many_in_a_drink_puts_nobody_out(sit, keys):
    assert sit(6, "asshole").press(RANKED).press(keys).saved == ["drink Ana Cy"]


def test_a_doubled_pick_drops_nobody_from_a_call_or_a_split(sit):
    assert sit(6).press("7 go wait").press("dome 4 4 go").saved == ["penalty lazy Dee"]
    assert sit(6).press("plus4 7 go 2 2 3 go").saved[1:] == ["give Ben 7", "give Cy 7"]
    assert sit(6).press("plus4 7 go 2 3 wait:1 3 go").saved[1:] == ["give Ben 14"]
    assert sit(6).press("plus4 7 go plus4 2 2 wait 2 go").saved[1:] == ["give Ben 2"]


def test_twelve_players_do_not_start_a_round_of_two(sit):
    box = sit().press("1 2 go wait")
    assert (box.saved, "How many?" in box.screen) == ([], True)
    assert len(box.press("1 0 go").saved[0].split()) == 11


def test_a_turn_that_starts_with_a_one_does_not_start_a_new_night_after_a_restart(sit):
    record = sit(6).press("wild go").record
    assert sit().press("1 5 0 7 3 go").record == record


def test_the_question_of_a_red_eight_stays_until_the_turn_is_in(sit):
    box = sit(6).press("wait wait:9 0 8 5 0 wait:5")
    assert "Red eight? Or hold 2" in box.screen
    assert "Red eight?" not in box.press("hold:2 0 wait").screen
    assert box.press("7 go").saved == ["flip dead dead 5 dead 7 dead"]


def test_a_key_that_means_nothing_leaves_the_count_that_a_restart_cut_short(sit):
    sit(6).press("3 go").count_to(1)
    assert sit().press("go token wait go wait").numbers == [1, 2, 3]


@pytest.mark.parametrize("seat", range(1, 7))
def test_any_card_is_corrected_in_two_presses_and_a_token_stays_spent(sit, seat):
    cards = ["5", "dead", "7", "dead", "dead", "3"]
    cards[seat - 1] = "2"
    flip = " ".join(["flip", *cards])
    assert sit(6).press(f"5 0 7 0 0 3 hold:{seat} 2 go").saved == [flip]
    box = sit(6).press("wild go 5 0 7 0 0 3 go token 2").count_to(5)
    assert box.press(f"hold:{seat} 2 wait").saved[-3:] == [flip, "token Ana Ben", "count"]
    (count,) = box.results["counts"]
    owed = (n - 5 * (name in ("Ben", "Cy", "Flo")) for name, n in count.items())
    assert box.numbers == list(range(1, max(owed) + 1))


def test_the_ninth_player_and_the_third_last_are_asked_about_the_ladder(sit):
    in_ocho_rojo = sit(8, "asshole").press("1 2 3 4 5 6 7 wait menu 7 1 wait")
    box = in_ocho_rojo.press("menu 2 wait 2 wait 2 go wait")
    assert (box.saved, "ladder and the decrees will be lost" in box.said) == ([], True)
    assert box.press("go").saved == ["join White"]
    box = sit(3, "asshole").press("1 2 wait").press("menu 2 1 3 wait undo menu")
    assert len(box.results["ranks"]) == 3


def test_a_doubled_digit_of_the_menu_chooses_nothing_from_the_page_that_it_opens(sit):
    box = sit(4).press("menu")
    for _ in range(2):
        box.box.pressed(Key.SIX)
        box.loop.run_for(0.2)
    assert box.table.settings.language.value == "en"
    assert box.press("wait 6").table.settings.language.value != "en"
