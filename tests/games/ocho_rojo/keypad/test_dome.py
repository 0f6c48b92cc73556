import pytest

ANA_DRINKS = "5 go wait"


def test_the_dome_buzzes_at_once_on_any_screen(sit):
    box = sit()
    for screen in ("", "3", "go", "menu", "menu 5 go"):
        box.press(screen).press("dome")
        assert box.latest("buzz")[0]["t"] <= box.latest("key")[0]["t"]
        box.press("wait:11")


def test_a_lazy_bitch_call_on_two_players_is_one_count(sit):
    box = sit(3).press(ANA_DRINKS).press("dome 2 seat3 go wait")
    assert box.saved == ["penalty lazy Ben Cy"]
    assert "Ben, Cy: 5" in box.said
    assert "Lazy Bitch" in box.said
    assert box.numbers == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("steps", "kind", "seconds"), [(1, "little-bitch", 10), (2, "ntcb", 10), (3, "delay", 15)]
)
def test_wild_steps_through_the_other_penalties(sit, steps, kind, seconds):
    box = sit(3).press(ANA_DRINKS).press(f"dome 1 {'wild ' * steps} go wait")
    assert box.saved == [f"penalty {kind} Ana"]
    assert box.numbers[-1] == seconds


def test_ejection_needs_go_held(sit):
    box = sit(3).press("dome 2 wild wild wild wild go")
    assert "Hold GO" in box.screen
    assert box.press("wait hold:go").saved == ["penalty disorderly Ben"]
    assert box.press("5 seat3 2 go").saved == ["flip 5 2"]


@pytest.mark.parametrize("keys", ["dome 2 token", "dome 2 token go", "dome token 2 go", "menu 3 2"])
def test_tcb_excuses_the_call_and_later_ones(sit, keys):
    box = sit(3).press(ANA_DRINKS).press(f"{keys} wait")
    assert box.saved == ["tcb Ben"]
    assert box.press("dome 2 go wait").numbers == []


def test_a_running_count_carries_on_and_the_penalty_follows_it(sit):
    box = sit(3).press("7 go").count_to(2).press("dome 2")
    assert box.screen.startswith("Lazy Bitch | 2 |")
    assert box.press("go wait").numbers == [*range(3, 8), *range(1, 6)]


def test_undo_takes_back_a_queued_penalty_and_lets_the_count_run(sit):
    box = sit(3).press("7 go").count_to(1).press("dome 2 go undo wait")
    assert box.numbers == list(range(2, 8))
    assert box.results["counts"] == [{"Ana": 7}]


def test_a_count_that_has_not_begun_waits_for_the_call(sit):
    box = sit(3).press("5 go dome wait:8")
    assert box.numbers == []
    assert box.press("1 wild go wait").numbers == list(range(1, 11))
    assert box.results["counts"] == [{"Ana": 10}]


def test_a_lazy_bitch_call_in_an_open_turn_is_too_late(sit):
    box = sit(3).press(f"{ANA_DRINKS} plus4 2 go").press("dome 2 go")
    assert "Too late" in box.said
    assert box.press("2 go").saved == ["give Ben 4"]


def test_a_delay_call_is_held_so_that_nobody_loses_a_split(sit):
    box = sit(3).press("plus4 2 go").press("dome 1 wild wild wild go")
    assert box.saved == []
    assert box.press("3 go wait").results["counts"] == [{"Cy": 4}, {"Ana": 15}]


def test_a_held_call_can_be_undone(sit):
    box = sit(3).press("plus4 2 go dome 1 wild wild wild go undo 3 go wait")
    assert box.results["counts"] == [{"Cy": 4}]


def test_undo_takes_what_came_after_a_held_call_first(sit):
    box = sit(3).press("wild wild go 5 7 go dome 3 wild wild wild go token 1 3 token undo undo")
    assert box.press("go wait").results["counts"] == [{"Ana": 12, "Ben": 12}, {"Cy": 15}]


def test_undo_stops_a_count_that_released_a_call_and_the_call_is_held_again(sit):
    box = sit(3).press("plus4 2 go dome 1 wild wild wild go 2 go").count_to(2).press("undo")
    assert "4 s left" in box.press("wait:2").screen
    assert box.press("3 go wait").results["counts"] == [{"Cy": 4}, {"Ana": 15}]


def test_an_ejection_during_a_count_is_announced_after_it(sit):
    box = sit(3).press("7 go").count_to(1).press("dome 2 wild wild wild wild wait:1 hold:go wait")
    assert "Disorderly Conduct" in box.said
    assert box.latest("say")[-2]["t"] >= box.latest("number")[-1]["t"] + 1


def test_a_slow_red_eight_gets_a_delay_at_once_and_still_has_to_finish(sit):
    box = sit(3).press("8 go wait").press("dome 1 wild wild wild go wait")
    assert box.numbers[-1] == 15
    assert "RED 8" in box.screen


def test_a_call_lapses_after_45_seconds_with_no_press(sit):
    box = sit(3).press(f"{ANA_DRINKS} dome wait:44 2 wait:44")
    assert "Lazy Bitch" in box.screen
    assert "Turn 2" in box.press("wait:1").screen
    assert box.results["counts"] == [{"Ana": 5}]


def test_a_call_on_a_drinker_is_refused_with_the_reason(sit):
    box = sit(3).press(ANA_DRINKS).press("dome 1 2 go")
    assert box.saved == []
    assert "Ana was drinking" in box.said
    assert "Ana was drinking" in box.screen


def test_a_penalty_can_follow_the_rounds_last_count(sit):
    box = sit(3).press("wild go menu 1 wait").press("dome 3 go wait")
    assert box.saved == ["penalty lazy Cy"]
    assert "Round over" in box.screen
