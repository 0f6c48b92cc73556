import re

import pytest

from companion.core.ports import Effect


def test_the_box_says_who_drinks_and_then_counts_on_the_second(sit):
    box = sit(3).press("2 0 3 go wait")
    assert re.match(r"Ana\W+Cy\W+5", box.said)
    assert box.saved == ["flip 2 dead 3", "count"]
    assert box.numbers == [1, 2, 3, 4, 5]
    start, *rest = (event["t"] for event in box.latest("number"))
    assert [t - start for t in rest] == pytest.approx([1, 2, 3, 4])
    assert [words.split(" | ")[0] for words in box.screens[-6:-1]] == list("12345")


def test_go_skips_the_verdict_then_pauses_then_resumes(sit):
    box = sit(2).press("5 0 go").press("wait:0.7 go wait:1 go")
    assert box.numbers == [1, 2]
    assert "PAUSED" in box.screen
    assert box.press("wait:45").numbers == []
    assert box.said.lower().count("paused") == 3
    assert box.press("go wait").numbers == [3, 4, 5]


def test_a_drinker_whose_time_is_up_gets_a_chime_and_goes_dark(sit):
    box = sit(3).press("wild go 2 1 2 go token 2").count_to(1)
    assert box.speaker.plans[-1].chimes == {5}
    assert (box.press("wait:4").lights, box.screen) == (
        [2, 3],
        "5 | of 10 | Ben, Cy | GO: pause  UNDO: stop",
    )
    assert box.press("wait:1").lights == [2]
    assert "Cy" not in box.screen


def test_the_menu_pauses_the_count_and_closing_it_carries_on(sit):
    box = sit(2).press("5 0 go").count_to(2).press("menu wait:30")
    assert box.numbers == []
    assert "paused" in box.said.lower()
    assert box.press("menu wait").numbers == [3, 4, 5]


def test_undo_stops_the_count_and_goes_back_to_the_cards(sit):
    box = sit(2).press("5 7 go").count_to(3).press("undo wait:20")
    assert box.numbers == []
    assert "Ana 5 | Ben 7" in box.screen
    assert box.press("undo 2 go wait").results["counts"] == [{"Ana": 7, "Ben": 7}]


def test_undo_after_a_count_takes_back_the_turn_with_it(sit):
    box = sit(2).press("2 0 go wait").press("undo wait:20")
    assert (box.results["counts"], box.numbers, "Ana 2" in box.screen) == ([], [], True)
    assert box.press("go wait").numbers == [1, 2]


def test_a_leaver_is_not_counted_for(sit):
    box = sit(3).press("7 go").count_to(3).press("menu 2 1 wait 1 wait")
    assert box.numbers == []
    assert "Turn 2" in box.screen


def test_a_red_eight_has_a_siren_and_the_next_flip_waits_for_the_drink(sit):
    box = sit(3).press("8 2 go wait")
    assert Effect.SIREN in box.speaker.effects
    assert re.search(r"Ben\W+2.*Ana,? finish", box.said)
    assert "RED 8" in box.screen
    assert box.press("5").speaker.effects == [Effect.NO]
    assert box.press("wait go").saved == ["finished"]
    assert box.results["tokens"] == {"Ana": 1}


def test_token_takes_the_shot(sit):
    assert sit(2).press("0 8 go wait token").saved[-1] == "shot Ben"


def test_a_red_eight_twice_running_is_everyone_elses_drink_and_no_shot(sit):
    box = sit(3).press("8 go wait go").press("8 go wait")
    assert "Ben and Cy, finish your drinks." in box.said
    assert box.lights == [2, 3]
    assert "shot" not in box.screen
    assert box.press("token").saved == []


def test_leftover_tokens_are_counted_before_the_summary(sit):
    box = sit(2).press("wild go").press("menu 1 wait")
    assert box.numbers == list(range(1, 16))
    assert "Round over" in box.screen


def test_ending_the_round_in_an_open_turn_runs_both_counts(sit):
    box = sit(2).press("wild go 0 2 go menu 1 wait")
    assert box.numbers == [1, 2, *range(1, 16)]


def test_a_players_own_limit_shortens_their_drink_and_is_never_mentioned(sit):
    box = sit(2).press("wait").press("menu 2 5 1 4 go wait")
    assert (box.saved, box.said) == (["limit Ana 4"], "")
    box.press("5 3 go wait")
    assert box.results["counts"] == [{"Ana": 4, "Ben": 8}]
    assert re.fullmatch(r"Ben\D*8\D*Ana\D*4\D*", box.said)
    assert "limit" not in box.said
    assert box.press("menu 2 5 1 0 go").saved == ["limit Ana off"]
