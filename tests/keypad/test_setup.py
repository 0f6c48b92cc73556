from companion.settings.model import Settings


def test_setup_is_the_number_of_players_the_game_and_go(sit):
    box = sit()
    assert "How many?" in box.screen
    assert box.press("4").lights == [1, 2, 3, 4]
    assert box.press("2 go").saved == ["players Red Orange Yellow Green", "game asshole"]


def test_zero_is_ten_players_and_one_is_too_few(sit):
    box = sit().press("1 go")
    assert (box.saved, "at least 2" in box.said) == ([], True)
    assert len(box.press("undo 0 go").saved[0].split()) == 11


def test_a_game_that_does_not_suit_the_table_saves_no_half_night_and_loses_no_name(sit):
    box = sit().press("2 token 3 6 6 2 go wait go 2 go")
    assert (box.saved, "3 to 8" in box.said) == ([], True)
    assert box.press("1 go").saved == ["players Emma Orange", "game ocho-rojo"]


def test_house_rules_from_the_settings_go_into_the_record(sit):
    settings = Settings(rules={"max-seconds": "10", "trades": "on"})
    sit(2, settings=settings).press("7 7 go wait")
    box = sit().press("go 7 7 go wait")
    assert box.record[:3] == ["players Ana Ben", "rule max-seconds 10", "game ocho-rojo"]
    assert box.numbers[-1] == 10


def test_one_go_resumes_the_same_turn_with_its_tokens_and_undo(sit):
    sit(3).press("wild go 5 7 go")
    box = sit()
    assert "Carry on? | Ana, Ben, Cy" in box.screen
    assert "Ana could" in box.press("go").screen
    assert "Ana 5 | Ben 7" in box.press("undo").screen


def test_a_count_that_was_cut_short_is_offered_again_and_recorded_once(sit):
    sit(2).press("2 go wait 0 3 go").count_to(2)
    box = sit().press("go wait:20")
    assert box.numbers == []
    assert box.press("go wait").numbers == [1, 2, 3]
    assert box.results["counts"] == [{"Ana": 2}, {"Ben": 3}]
    assert "Turn 3" in sit().press("go").screen


def test_a_count_that_is_offered_again_can_be_skipped(sit):
    sit(2).press("7 go").count_to(1)
    assert sit().press("go 0 2 go wait").results["counts"] == [{"Ana": 7}, {"Ben": 2}]


def test_undo_never_strips_the_settings_own_house_rules(sit):
    box = sit(2, settings=Settings(rules={"max-seconds": "10"})).press("undo undo undo undo")
    assert box.press("go 7 7 go wait").numbers[-1] == 10


def test_keys_on_the_offer_cannot_touch_the_stored_night(sit):
    record = sit(2).press("wild go").record
    box = sit().press("undo dome token 1 undo 5 undo undo menu 2 4 menu")
    assert "Carry on?" in box.screen
    assert box.record == record


def test_a_new_night_can_start_from_the_offer_or_the_menu(sit):
    sit(2).press("wild go")
    box = sit().press("menu 2 3 go")
    assert box.record == ["players Red Orange Yellow", "game ocho-rojo"]
    assert "Red 5" in box.press("5 menu 7 9 undo undo undo").screen
    assert box.press("menu 7 9 2 go").record == ["players Red Orange", "game ocho-rojo"]


def test_a_table_that_missed_the_restart_does_not_start_a_new_night_with_its_next_turn(sit):
    record = sit(3).press("wild go").record
    box = sit().press("0 7 0 1 5 go")
    assert (box.record, "Turn 2" in box.screen) == (record, True)


def test_choosing_a_new_night_says_which_night_is_being_left(sit):
    sit(3).press("wild go")
    box = sit().press("menu 2")
    assert "the night of Ana, Ben and Cy" in box.said
    assert "Ends Ana's night" in box.screen


def test_one_press_seats_the_last_nights_players_in_their_chairs(sit):
    sit(4).press("menu 2 1 2 wait menu 2 7 1 4 wait")
    box = sit().press("menu 2")
    assert "Dee, Cy, Ana" in box.screen
    assert box.press("go").lights == [1, 3, 4]
    box.press("wait go wait seat4 7 go")
    assert (box.record[0], box.lights) == ("players Dee Cy Ana", [4])


def test_each_player_can_press_their_own_button_and_again_to_take_it_back(sit):
    box = sit().press("seat7 go")
    assert (box.saved, box.lights) == ([], [7])
    assert box.press("seat2 seat2 seat10 seat5 wait seat10").lights == [2, 5, 7]
    assert box.press("go wait go").saved[0] == "players Orange Teal Purple"
    box = sit().press("go wait seat7 5 go")
    assert (box.saved[0], box.lights) == ("flip dead dead 5", [7])


def test_undo_leaves_a_new_night_with_nothing_played_for_the_old_one(sit):
    record = sit(3).press("wild go").record
    box = sit().press("menu 2 4 go wait undo wait")
    assert (box.record, "Turn 2" in box.screen) == (record, True)
