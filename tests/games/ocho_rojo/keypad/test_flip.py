import pytest

from companion.core.ports import Effect


def test_cards_fill_the_seats_in_turn_and_the_sum_shows_as_they_come(sit):
    box = sit(4).press("5 0 wild")
    assert "Sum 5 | Ana 5 | Ben – | Cy W | Dee |" in box.screen
    assert box.lights == [4]
    assert box.press("7 go").saved == ["flip 5 dead wild 7"]


@pytest.mark.parametrize("key", "0469")
def test_four_keys_mean_dead(sit, key):
    assert sit(2).press(f"{key} 3 go").saved == ["flip dead 3"]


def test_go_alone_is_a_dead_turn(sit):
    box = sit(3).press("go wait")
    assert box.saved == ["flip dead dead dead"]
    assert box.said.startswith("Nobody drinks.")
    assert "Turn 2/36" in box.screen


def test_a_seat_button_moves_the_cursor(sit):
    assert sit(6).press("seat5 7 2 seat2 3 go").saved == ["flip dead 3 dead dead 7 2"]


def test_a_seat_button_goes_back_to_mend_a_card(sit):
    assert sit(3).press("5 7 3 seat2 0 go").saved == ["flip 5 dead 3"]


def test_a_card_too_many_gets_a_soft_no_and_a_hint(sit):
    box = sit(2).press("5 7").press("3")
    assert box.speaker.effects == [Effect.NO]
    assert "GO" in box.said
    assert box.press("go").saved == ["flip 5 7"]


def test_an_eight_is_asked_about_and_only_a_mistake_needs_an_answer(sit):
    box = sit(3).press("8")
    assert "red eight?" in box.said.lower()
    assert "Red eight? No: UNDO" in box.screen
    assert box.press("undo 0 8 go").saved == ["flip dead r8 dead"]


def test_an_undone_flip_refills_the_screen_press_by_press(sit):
    box = sit(3).press("5 7 0 go undo")
    assert "the flip" in box.said
    assert "Ana 5 | Ben 7 | Cy –" in box.screen
    assert box.press("undo undo 2 go").saved == ["flip 5 2 dead"]


def test_a_flip_from_before_a_restart_refills_too(sit):
    sit(3).press("0 wild go")
    box = sit().press("go undo")
    assert "Ana – | Ben W | Cy |" in box.screen


def test_typed_cards_outlast_a_penalty_and_a_leaver(sit):
    box = sit(4).press("5 7 dome wild wild wild 4 go wait menu 2 1 wait 1")
    assert box.press("3 go").saved == ["flip 7 3 dead"]


def test_a_third_red_eight_gets_a_warning_and_is_accepted(sit):
    box = sit(4).press("8 8 go wait go").press("8 go")
    assert box.saved == ["flip r8 dead dead dead"]
    assert "Red 8" in box.screen
    assert "only 2" in box.press("wait").said


def test_after_the_predicted_last_turn_the_box_asks_until_the_table_says_so(sit):
    box = sit(10).press("go wait " * 11)
    assert "Cards out?" in box.screen
    assert "Extra turn" in box.press("seat3").screen
    assert "Cards out?" in box.press("0 go").screen
    assert box.press("wait go").saved == ["end"]
    assert "Round over" in box.screen


def test_token_holders_are_warned_three_turns_ahead(sit):
    box = sit(10).press("0 wild go" + " wait go" * 6 + " wait")
    assert "3 turns" not in box.said
    assert "3 turns" in box.press("go wait").said
    assert "Ben" in box.said


def test_tradition_is_told_once_a_night(sit):
    box = sit(2).press("wait")
    assert "whole round" in box.said
    assert "whole round" not in box.press("menu 1 wait:3 go wait").said
    assert box.saved == ["end", "game ocho-rojo"]


def test_a_go_just_after_the_round_ends_does_not_deal_again(sit):
    box = sit(10).press("go wait " * 11).press("go go go wait:0.7 go")
    assert box.saved == ["end"]
    assert box.press("wait go").saved == ["game ocho-rojo"]
