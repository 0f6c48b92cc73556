"""People step away, change chairs, come late and mend things, at the keys and from phones."""

import re

import pytest

from tests.rigs.direct_pages import DirectPage, DirectPhone, seated

RANKED = "3 1 4 wait wait:2"


def test_stepping_away_and_back_takes_three_presses_and_the_cursor_passes_the_chair(sit):
    box = sit(4).press("menu token 2 wait 5 7 go wait")
    assert box.saved[:2] == ["away Ben", "flip 5 dead 7 dead"]
    assert box.press("menu token 2 wait 0 3 go").saved == ["back Ben", "flip dead 3 dead dead"]


def test_the_turn_does_not_wait_for_the_phone_of_a_player_who_is_away(sit):
    box = sit(3)
    ana, ben, cy = seated(box)
    ben.tap("own", "step-away")
    ana.tap("flip", "dead")
    cy.tap("flip", "wild")
    assert box.press("wait").saved == ["flip dead dead wild"]
    assert (DirectPage(box).places("status")["Ben"], "flip" in ben.offers) == ("Away", False)
    assert "flip" in ben.tap("back", "i-am-back").offers


@pytest.mark.parametrize("by_phone", [False, True])
def test_buttons_lights_phones_and_cards_follow_a_swap(sit, by_phone):
    box = sit(4).press("wild go wait")
    (ana,) = seated(box, "Ana")
    ana.tap("swap", "Cy") if by_phone else box.press("menu 2 7 1 3")
    assert (box.record[-1], ana.state["me"]["colour"]) == ("seats Cy Ben Ana Dee", "Yellow")
    ana.tap("flip", "5")
    box.press("wait 2 go token seat4 go")
    assert (box.lights, box.results["counts"]) == ([1, 4], [{"Cy": 7, "Dee": 7}])


def test_the_table_sits_by_rank_from_the_keys_or_the_presidents_phone(sit):
    assert sit(4, "asshole").press(f"{RANKED} menu 2 9").saved[-1] == "seats Cy Ana Dee Ben"
    box = sit(4, "asshole").press(RANKED)
    cy, ana = seated(box, "Cy", "Ana")
    assert "by-rank" not in ana.offers
    cy.tap("by-rank", "sit-by-rank")
    assert box.press("wait wait:2 go 1").saved[-1] == "out Cy"


def test_someone_who_returns_has_their_old_chair_and_a_newcomer_is_told_theirs(sit):
    box = sit(4).press("menu 2 1 2 wait menu 2 wait 2 3 wait")
    assert (box.saved[1:], "seat 2" in box.said) == (["join Ben", "seats Ana Ben Cy Dee"], True)
    assert "seat 5" in box.press("menu 2 wait 2 wait 2 wait").said
    assert box.press("seat2 7 go").results["counts"] == [{"Ben": 7}]


def test_a_latecomer_is_put_down_for_the_next_deal_through_a_restart_and_an_undo(sit):
    box = sit(3).press("go menu 2 wait 2 wait 2 wait menu 2 wait 2 wait 2 wait")
    assert (box.saved[1:], "next deal" in box.said) == ([], True)
    box = sit().press("go menu 1 wait")
    assert box.saved == ["end", "join Green", "join Teal"]
    assert "Turn 2" in box.press("undo wait").screen
    assert box.press("menu 7 1").saved == ["game ocho-rojo", "join Green", "join Teal"]


def test_a_latecomers_phone_gets_its_seat_at_the_next_deal(sit):
    box = sit(3, "asshole").press("1")
    late = DirectPhone(box, "dee").tap("newcomer", "field", "Dee")
    assert (late.me, late.stage["headline"]) == (None, "You're in at the next deal")
    assert (box.press("2").results["ranks"]["Dee"], late.me) == ("Asshole", "Dee")
    assert re.search("Dee[^.]* the (new )?Asshole", box.press("wait").said)


def test_a_ninth_phone_is_offered_the_second_deck_and_the_ladder_is_kept(sit):
    box = sit(8, "asshole").press("1 2 3 4 5 6 7")
    ninth = DirectPhone(box, "ivy").tap("newcomer", "field", "Ivy")
    assert "second deck" in str(ninth.group("newcomer"))
    assert (ninth.tap("newcomer", "back").me, len(box.results["ranks"])) == (None, 8)
    assert ninth.tap("newcomer", "field", "Ivy").tap("newcomer", "yes").me == "Ivy"
    assert len(box.results["ranks"]) == 9


def test_a_house_rule_that_is_set_before_the_first_card_holds_at_once(sit):
    box = sit(2).press("7 menu 5 1 5 go menu 7 go wait menu 5 1 6 go menu 7 go wait")
    assert box.results["counts"] == [{"Ana": 5, "Ben": 5}, {"Ana": 5}]


def test_a_wrong_place_is_mended_a_game_later_and_nothing_since_is_lost(sit):
    box = sit(4, "asshole").press(f"{RANKED} go token 3 2 wait 4 menu 0 9 1 3 4 go")
    assert list(box.results["ranks"]) == ["Ana", "Cy", "Dee", "Ben"]
    assert (box.results["drinks"], "Who is out next" in box.screen) == ({"Ben": 1}, True)


def test_several_drinks_are_given_at_once(sit):
    box = sit(4, "asshole").press(RANKED).press("token 3 token wait:1 token 2")
    (cy,) = seated(box, "Cy")
    cy.tap("drinks", "2").tap("drinks", "Ana").tap("drinks", "Dee")
    assert box.record[-3:] == ["drink Cy Ben 3", "drink Cy Ana 2", "drink Cy Dee"]


def test_every_phones_card_has_its_grace(sit):
    box = sit(2).press("0 wild go wait")
    ana, ben = seated(box)
    ana.tap("flip", "dead")
    ben.tap("flip", "3")
    box.press("wait:1.9")
    ben.tap("flip", "5")
    assert box.press("wait:1.9").saved == []
    assert box.press("wait:0.2 wait:2.2 go").saved == ["flip dead 5"]


def test_a_keyed_card_goes_to_a_seat_with_no_phone_and_never_over_a_phones_card(sit):
    box = sit(3)
    ana, cy = seated(box, "Ana", "Cy")
    box.press("7 5")
    ana.tap("flip", "2")
    cy.tap("flip", "dead")
    assert box.press("wait").saved[0] == "flip 2 7 dead"
    cy.tap("flip", "3")
    assert box.press("seat1 1 1 1 seat3 2 go").saved[0] == "flip 1 1 2"


def test_a_tap_at_cards_out_is_taken_back_on_that_phone(sit):
    box = sit(10).press("go wait " * 11)
    (ana,) = seated(box, "Ana")
    ana.tap("flip", "7").tap("flip", "lift")
    assert box.press("wait go").saved == ["end"]


def test_a_token_a_place_and_a_veto_are_taken_back_on_their_phone_for_a_few_seconds(sit):
    box = sit(3).press("wild go wait 5 go")
    ana, ben = seated(box, "Ana", "Ben")
    ana.tap("token-to", "Cy")
    assert "retract" not in ben.offers
    assert "token-to" in ana.tap("retract", "retract").offers

    box = sit(4, "asshole")
    ana, ben = seated(box, "Ana", "Ben")
    ana.tap("out", "i-am-out")
    ben.tap("out", "i-am-out")
    ana.tap("retract", "retract")
    assert list(box.press("3 4 wait wait:6 go").results["ranks"]) == ["Ben", "Cy", "Dee", "Ana"]
    assert "retract" not in ben.offers
    assert "trades" in ben.tap("veto", "trades").tap("retract", "retract").offers["veto"]


def test_a_half_chosen_lead_does_not_show_on_the_next_leaders_phone(sit):
    box = sit(4, "asshole").press(f"{RANKED} menu 7 3")
    (cy,) = seated(box, "Cy")
    cy.tap("play", "7").tap("veto", "asshole-deals").tap("veto", "rank-order")
    (ana,) = seated(box, "Ana")
    assert len(ana.offers["play"]) == 13


def test_ending_a_round_early_says_that_undo_takes_it_back(sit):
    assert "UNDO" in sit(3).press("go menu 1 wait").said


def test_the_box_names_no_dealer_who_will_not_deal(sit):
    assert "Asshole" in sit(4, "asshole").press(RANKED).press("menu 2 4 1 wait").said


def test_the_opening_keeps_no_trade_for_someone_who_has_left(sit):
    box = sit(5, "asshole").press("1 2 3 4 wait wait:2 go menu 2 1 5 wait menu 0 7")
    assert ("Eli" in box.screen, "Ana" in box.screen and "Dee" in box.screen) == (False, True)


def test_the_token_screen_shows_no_more_than_the_maximum(sit):
    assert "30 s" in sit(5).press("wild go wait 7 7 7 7 3 go").screen


def test_a_rule_that_is_being_held_shows_its_new_value(sit):
    box = sit(3).press("plus4 2 go menu 5 1 wait 1 0 go wait:3")
    assert (box.saved[-1], "Maximum 30→10" in box.screen) == ("flip +4 2 dead", True)


@pytest.mark.parametrize("when", ["go wait:1", ""], ids=["in the count", "at the verdict"])
def test_no_count_runs_under_another_games_opening(sit, when):
    box = sit(3).press(f"7 go {when} menu 7").press("2 wait")
    assert (box.numbers, "Who is out first" in box.press("wait:9").screen) == ([], True)
    assert "Who is out first" in sit().press("go").screen


@pytest.mark.parametrize("keys", ["menu", "undo", "go menu menu", "go 1 undo undo"])
def test_menu_and_undo_leave_the_self_test(sit, keys):
    assert "How many?" in sit(self_test=True).press(f"{keys} wait:3").screen


def test_a_last_player_is_not_told_to_deal_again(sit):
    said = sit(2).press("5 go wait menu 2 1 2 wait").said
    assert said.endswith("Ocho Rojo takes 2 to 10 players.")


def test_a_lead_that_is_begun_as_a_phone_plays_is_never_recorded_a_card_short(sit):
    box = sit(3, "asshole-refereed")
    (cy,) = seated(box, "Cy")
    box.press("5 go wait:2 go wait:2")
    cy.tap("play", "pass")
    assert box.press("wait:0.8 7 7 go wait:2").saved == []
    assert box.press("7 7 go").saved == ["play Ana 7 7"]


def test_a_turn_that_is_begun_as_a_phone_drops_its_split_never_lands_a_seat_early(sit):
    box = sit(4)
    (dee,) = seated(box, "Dee")
    dee.tap("flip", "+4")
    box.press("5 go wait")
    dee.tap("split", "let-off").tap("split", "yes")
    assert box.press("wait:0.8 2 7 3 go wait:2").saved == []
    assert box.press("2 7 3 go").saved == ["flip 2 7 3 dead"]
