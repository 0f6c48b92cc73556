"""Slips that once made the wrong person drink, each with the record that was meant."""

import re

import pytest
from click.testing import CliRunner

from companion.app.commands.main import main
from companion.core.record_line import write
from companion.live.asks import Answer
from companion.storage import read_nights
from tests.rigs.journey import lines, state


def played(box):
    return [write(line) for line in lines(box)[2:]]


def seat_phones(box, *names):
    for name in names:
        player = box.table.night.seats.seated(name)
        box.table.phones.sit(name, player.id, name)
        box.table.page_opened(name)
    box.table.phones.make_host(names[0])
    box.table.refresh()


def tap(box, phone, slot, *answers):
    """Options by their ids, and anything else as a value."""
    for answer in answers:
        dialogue = box.table.dialogues(phone)[slot]
        is_option = any(option.id == answer for option in dialogue.ask.options)
        box.table.answer(
            phone, slot, dialogue.question, Answer(*((answer,) if is_option else (None, answer)))
        )


def test_a_slow_pick_of_a_tokens_victim_is_a_pick(sit):
    box = sit(3).press("wait wild go wait 5 7 go wait token wait:1.2 hold:seat2 wait")
    assert played(box)[1:] == ["flip 5 7 dead", "token Ana Ben", "count"]


def test_a_slow_pick_in_the_menu_moves_no_cursor(sit):
    box = sit(3).press("wait 5 go wait menu wait:1 3 wait:1 hold:2 wait 5 go wait")
    assert box.results["counts"] == [{"Ana": 5}, {"Ana": 5}]


def test_a_turn_typed_at_carry_on_starts_no_new_night(sit):
    before = lines(sit(3).press("5 go wait"))
    box = sit().press("0 7 0 1 5 go wait")
    assert (lines(box), "Turn 2" in box.screen) == (before, True)


def test_a_turn_typed_at_finish_takes_no_shot_and_lays_no_card(sit):
    box = sit(4).press("0 0 0 8 go wait 0 5 0 2 go wait")
    assert played(box) == ["flip dead dead dead r8", "finished"]
    assert played(box.press("0 5 0 2 go"))[-1] == "flip dead 5 dead 2"


@pytest.mark.parametrize("keys", ["5 5 7 0", "5 5 0 0", "5 0 0 7", "5 5 7 5", "5 5 7 7 0"])
def test_a_doubled_card_that_makes_one_too_many_puts_no_card_on_a_wrong_seat(sit, keys):
    box = sit(3).press(f"wait {keys} go wait")
    assert (played(box), "Every seat has a card" in box.said) == ([], True)
    assert played(box.press("undo undo 7 0 go"))[0] == "flip 5 7 dead"


@pytest.mark.parametrize("keys", ["5 7 0 0", "5 7 0 3", "5 7 0 0 0"])
def test_a_card_too_many_that_can_have_moved_no_other_changes_nothing(sit, keys):
    assert played(sit(3).press(f"wait {keys} go"))[0] == "flip 5 7 dead"


def test_a_counted_turn_is_corrected_and_only_the_rest_is_counted(sit):
    box = sit(3).press("wait 2 go wait wait:2").press("hold:1 3 wait:1 go wait")
    assert (played(box), box.numbers) == (["flip 3 dead dead", "count"], [1])


def test_a_correction_in_mid_count_counts_no_second_twice(sit):
    box = sit(3).press("wait 7 go")
    while box.table.counts.number < 3 or not box.table.counts.running:
        box.loop.run_for(0.1)
    assert box.press("hold:1 5 wait").numbers == [1, 2]


@pytest.mark.parametrize(
    ("keys", "asked"), [("wild go wait 5 7 go", "Spend a token?"), ("8 7 go", "Finish your drink")]
)
def test_a_number_held_at_a_question_corrects_that_card(sit, keys, asked):
    box = sit(3).press(f"{keys} wait")
    assert asked in box.screen
    box.press("hold:2 3 wait")
    assert (asked in box.screen, lines(box)[-1 - ("Finish" in asked)].words[1]) == (True, "3")


def test_a_night_is_deleted_only_by_a_held_go(sit):
    sit(3).press("go")
    box = sit(4).press("menu 7 0 wait 2 wait go wait")
    assert len(read_nights(box.data_dir, ())) == 2
    assert len(read_nights(box.press("hold:go wait").data_dir, ())) == 1


def test_a_doubled_pick_takes_no_saved_name(sit):
    box = sit(3)
    box.table.settings.remember_name("Zoe")
    assert (box.press("menu 2 3 2 2 wait").saved, "Name for Ben" in box.screen) == ([], True)


def test_menu_over_why_opens_the_menu(sit):
    box = sit(3).press("5 go wait menu wild wait:1 menu 2 7 1 2 wait")
    assert played(box)[2:] == ["seats Ben Ana Cy"]


def test_the_host_corrects_the_turn_that_was_named(sit):
    box = sit(3).press("2 3 go wait")
    seat_phones(box, "Ana", "Ben")
    tap(box, "Ana", "menu", "correct-1", 1)
    tap(box, "Ben", "turn", "5")
    tap(box, "Ana", "menu", "7")
    assert (played(box)[0], box.press("wait").numbers) == ("flip 2 7 dead", [1, 2, 3, 4])
    tap(box, "Ana", "turn", "dead")
    assert played(box.press("0 wait"))[2] == "flip dead 5 dead"


@pytest.mark.parametrize("restart", [False, True])
def test_a_correction_keeps_the_token_and_the_call_and_undo_keeps_them_too(sit, restart):
    box = sit(4).press("0 wild go wait 1 2 go wait token 3 wait dome 4 go wait")
    before = played(box)
    assert before[1:] == ["flip 1 2 dead dead", "token Ben Cy", "count", "penalty lazy Dee"]
    assert played(box.press("hold:4 wild wait")) == [before[0], "flip 1 2 dead wild", *before[2:]]
    assert box.numbers == []
    box = sit().press("go wait") if restart else box
    assert (played(box.press("undo wait")), box.numbers) == (before, [])
    assert played(box.press("7 go"))[-1] == "flip 7 dead dead dead"


def test_a_correction_leaves_a_finished_drink_finished(sit):
    box = sit(3).press("8 go wait go wait").press("hold:2 5 wait")
    assert (box.results["finishes"], "Turn 2" in box.screen) == ([["Ana"]], True)
    assert "finish" not in box.said


def test_a_red_eight_that_moves_to_another_player_is_theirs_to_finish(sit):
    box = sit(3).press("8 go wait go wait hold:1 0 wait hold:2 8 wait")
    assert ("Finish your drink" in box.screen, "Ben" in box.screen) == (True, True)


def test_undo_takes_back_a_rename_and_leaves_the_cards(sit):
    box = sit(3)
    seat_phones(box, "Ana", "Ben")
    tap(box, "Ana", "turn", "5")
    tap(box, "Ben", "turn", "7")
    before = state(box)
    tap(box, "Ana", "menu", "menu-players", "rename", 2, "Zoe")
    undo = box.table.dialogues("Ana")["undo"].ask.options[0].label
    assert box.table.announcer.wording.written(undo) == "Undo the new name"
    tap(box, "Ana", "undo", "undo")
    assert state(box) == before
    tap(box, "Ana", "undo", "undo")
    (news,) = box.table.dialogues("Ben")["news"].ask.lines
    assert box.table.announcer.wording.written(news) == "Taken back: the card of Ben."


def test_undo_of_a_rename_during_a_verdict_leaves_its_count(sit):
    box = sit(3).press("wait 5 go")
    seat_phones(box, "Ana")
    tap(box, "Ana", "menu", "menu-players", "rename", 2, "Zoe")
    box.press("wait").press("undo wait")
    assert (played(box), box.numbers) == (["flip 5 dead dead", "count"], [])


def test_only_those_who_can_give_a_drink_are_offered(sit):
    box = sit(4, "asshole")
    assert (box.press("wait token 1 3 wait").saved, "no ranks" in box.said) == ([], True)
    box.press("1 2 3 wait token wait")
    assert ("Cy" in box.screen, "Dee" in box.screen) == (True, False)
    assert box.press("4 wait 4 wait").saved == []


def test_a_new_night_with_nothing_played_is_undone(sit):
    box = sit(3).press("5 go wait")
    before = state(box.submit("join", "Zoe").press("7 wait"))
    assert len(lines(box.press("menu 7 9 4 go wait"))[0].words) == 4
    assert (state(box.press("undo wait")), len(read_nights(box.data_dir, ()))) == (before, 1)
    assert box.press("go wait").results["counts"] == [{"Ana": 5}, {"Ana": 7}]


def test_undo_of_a_second_call_does_not_count_the_first_again(sit):
    box = sit(5).press("wait 7 go wait:4 dome 4 go dome 5 go wait")
    assert played(box)[-1] == "penalty lazy Dee Eli"
    assert (played(box.press("undo wait"))[-1], box.numbers) == ("penalty lazy Dee", [])


def test_a_follow_typed_for_a_turn_that_a_phone_has_just_played_is_no_pass(sit):
    box = sit(4, "asshole-refereed").press("wait 5 5 go wait")
    seat_phones(box, "Ben")
    tap(box, "Ben", "turn", "9")
    assert played(box.press("wait:0.8 9 9 go wait")) == ["play Ana 5 5", "play Ben 9 9"]


def test_a_rule_changed_in_mid_round_is_shown_as_still_to_come(sit):
    assert "30→20" in sit(3).press("5 go wait menu 5 1 2 0 go wait wait:4").screen


def test_the_rules_have_no_empty_page(sit):
    box = sit(3, "asshole").press("menu 5")
    assert all(" | 1 " in box.press("wait go wait").screen for _ in range(6))


def test_deleting_a_night_leaves_none_of_its_lines_among_the_preferences(sit):
    box = sit(3).press("5 go wait hold:1 7 wait").submit("join", "Zoe")
    box.close()
    kept = next(box.data_dir.glob("preferences*"))
    assert "Zoe" in kept.read_text()
    done = CliRunner().invoke(main, ["nights", "delete", "1", "--yes", "--data-dir", box.data_dir])
    assert (done.exit_code, re.search("Zoe|flip", kept.read_text())) == (0, None)


@pytest.mark.parametrize(
    ("keys", "plays"),
    [
        ("9 go 5 go", ["play Ana 9"]),
        ("seat2 5 go", []),
        ("5 go hold:7 go", ["play Ana 5", "play Ben 7"]),
        ("5 5 go hold:9 hold:9 go", ["play Ana 5 5", "play Ben 9 9"]),
        ("5 hold:go go", ["play Ana 5"]),
        ("5 go go wait go seat2 9", ["play Ana 5", "pass Ben"]),
        ("5 5 go 9 9 go 9 9 go", ["play Ana 5 5", "play Ben 9 9", "play Cy 9 9"]),
    ],
)
def test_a_refereed_play_is_recorded_as_it_was_meant_or_not_at_all(sit, keys, plays):
    assert sit(4, "asshole-refereed").press(keys).saved == plays


def test_a_seat_button_says_whose_first_lead_it_is(sit):
    box = sit(4).submit("rule", "first-lead", "anyone").submit("game", "asshole-refereed")
    assert played(box.press("wait seat2 seat3 5 5 go"))[-1] == "play Cy 5 5"


def test_a_pick_of_the_last_player_does_not_cut_off_the_titles(sit):
    assert "Dee is the Asshole" in sit(4, "asshole").press("1 2 3 4 wait").said


def test_a_slow_seat_button_moves_the_cursor_and_corrects_nothing(sit):
    box = sit(3).press("2 go wait hold:seat2 3 go wait")
    assert box.results["counts"] == [{"Ana": 2}, {"Ben": 3}]


@pytest.mark.parametrize(
    ("keys", "flip"),
    [("5 go wait hold:1 3 hold:3 5", "flip 3 dead 5"), ("8 go wait 2 hold:2 3", "flip r8 3 dead")],
)
def test_a_hold_straight_after_a_tap_of_that_key_is_a_correction(sit, keys, flip):
    assert played(sit(3).press(keys))[0] == flip


def test_a_correction_keeps_the_offer_of_a_count_that_a_restart_cut_short(sit):
    sit(3).press("7 go").count_to(1)
    assert sit().press("go wait hold:1 3 wait go wait").numbers == [1, 2, 3]


def test_undo_asks_again_for_a_choice_that_a_correction_opened(sit):
    box = sit(3).press("plus4 2 go 2 3 go wait hold:2 3 wait")
    before = state(box)
    assert (state(box.press("go wait undo wait")), "2 s left" in box.screen) == (before, True)


def test_seconds_of_a_share_that_no_longer_fits_are_handed_out_again(sit):
    box = sit(3).press("plus4 7 go 2 3 go hold:2 5 wait 3 3 wait 3 go wait")
    assert box.results["counts"] == [{"Ben": 7, "Cy": 3}]


@pytest.mark.parametrize("keys", ["hold:2 8 wait hold:2 0", "hold:1 0 wait hold:1 8"])
def test_a_finished_drink_stays_finished_through_two_corrections(sit, keys):
    box = sit(3).press(f"8 go wait go wait {keys} wait")
    assert (played(box), "Turn 2" in box.screen) == (["flip r8 dead dead", "finished"], True)


def test_a_newcomer_to_a_turn_that_is_half_keyed_has_a_card_too(sit):
    box = sit(3).press("5").submit("join", "Zoe")
    assert played(box.press("0 0 2 go"))[-1] == "flip 5 dead dead 2"


def test_who_draws_next_is_not_said_once_they_have_drawn(sit):
    said = sit(4, "kings-cup").press("2 seat3 3 wait").said
    assert not re.search("Ben (draws|to draw)", said.partition("Me.")[2])


@pytest.mark.parametrize("slip", ["menu 7 2", "menu 2 1 2"])
def test_undo_brings_back_the_rest_of_a_count_that_was_dropped(sit, slip):
    box = sit(3).press("0 7 go").count_to(3).press(f"{slip} wait")
    assert box.press("undo wait").numbers == [1, 2, 3, 4]
