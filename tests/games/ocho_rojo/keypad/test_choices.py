import pytest

from companion.core.ports import Effect

WILD_DRAW_FOUR = "plus4 5 0 0 go"


@pytest.mark.parametrize(
    ("picks", "shares"),
    [
        ("2", ["give Ben 10"]),
        ("seat4 3 2", ["give Dee 4", "give Cy 3", "give Ben 3"]),
        ("2 3 wait 2", ["give Cy 10"]),
        ("2 3 undo", ["give Ben 10"]),
    ],
)
def test_even_shares(sit, picks, shares):
    box = sit(4).press(WILD_DRAW_FOUR)
    assert "Ana: 10 s left" in box.screen
    assert box.press(f"{picks} go wait").saved == [*shares, "count"]


def test_more_players_than_seconds_leaves_the_last_picked_out(sit):
    assert sit(4).press("plus4 1 go").press("2 3 4 go").saved == ["give Ben 1", "give Cy 1"]


def test_the_drawer_cannot_pick_themself(sit):
    box = sit(4).press(WILD_DRAW_FOUR).press("1")
    assert (box.speaker.effects, box.lights, "Ana" in box.said) == ([Effect.NO], [1], True)


def test_go_with_nobody_picked_asks_before_it_drops_the_seconds(sit):
    box = sit(4).press(WILD_DRAW_FOUR).press("wait go")
    assert (box.saved, "Drop 10 s?" in box.screen) == ([], True)
    assert "Turn 2" in box.press("wait go wait").screen
    assert box.results["counts"] == []
    assert "10 s left" in box.press("undo").screen


def test_exact_shares_end_when_none_are_left(sit):
    box = sit(4).press(WILD_DRAW_FOUR).press("plus4 2 7 go")
    assert "3 s left" in box.screen
    assert box.press("4 3 go wait").saved == ["give Dee 3", "count"]


def test_exact_shares_end_on_a_bare_go(sit):
    box = sit(4).press(f"{WILD_DRAW_FOUR} plus4 3 4 go wait go wait")
    assert box.results["counts"] == [{"Cy": 4}]


def test_a_share_too_large_is_refused_and_can_be_typed_again(sit):
    box = sit(4).press(WILD_DRAW_FOUR).press("plus4 2 1 1 go")
    assert "1 to 10" in box.said
    assert box.press("1 0 go").saved == ["give Ben 10"]


def test_undo_takes_back_one_exact_share(sit):
    box = sit(4).press(f"{WILD_DRAW_FOUR} plus4 2 4 go 3 6 go undo")
    assert "6 s left | 2 Ben 4 | 3 Cy |" in box.screen
    assert box.press("3 5 go").saved == ["give Cy 5"]


def test_dropped_seconds_are_announced_and_can_be_handed_out_after_all(sit):
    box = sit(4).press(f"{WILD_DRAW_FOUR} wait go").press("wait go wait")
    assert "10 seconds" in box.said
    assert box.press("undo plus4 2 3 go wait").saved == ["undo", "give Ben 3"]


def test_what_the_maximum_would_waste_is_shown(sit):
    assert "12 wasted" in sit(4).press("plus4 7 7 7 go 2").screen


def test_undo_from_the_count_takes_back_the_whole_split(sit):
    box = sit(4).press(f"{WILD_DRAW_FOUR} 2 3 go").count_to(2).press("undo")
    assert "Ana: 10 s left" in box.screen
    assert box.press("2 4 go wait").results["counts"] == [{"Ben": 5, "Dee": 5}]


def test_with_one_holder_the_giver_is_left_out(sit):
    box = sit(3).press("wild go").press("5 7 3 go wait")
    assert "15" in box.screen
    assert "token" in box.said.lower()
    assert box.press("token 3 wait").saved == ["token Ana Cy", "count"]
    assert box.results["counts"] == [{"Ben": 15, "Cy": 30}]


def test_a_token_can_come_back_at_its_giver(sit):
    box = sit(3).press("wild wild go 2 3 go").press("token 1 2")
    assert "Ben could" in box.screen
    box.press("token 1 wait")
    assert box.results["counts"] == [{"Ana": 5, "Ben": 5}]


def test_a_giver_with_no_token_is_told_so(sit):
    box = sit(3).press("wild wild go 2 3 5 go").press("token 3")
    assert (box.saved, "Cy cannot" in box.said) == ([], True)


def test_go_keeps_the_token_and_undo_offers_it_again(sit):
    box = sit(2).press("wild go 5 go wait go").count_to(2)
    assert box.numbers == [1, 2]
    assert "Spend a token?" in box.press("undo").screen
    assert box.press("token 2 wait").results["counts"] == [{"Ben": 5}]


def test_nobody_is_asked_about_a_token_that_they_could_not_spend(sit):
    assert sit(2).press("wild go").press("0 2 go wait").numbers == [1, 2]


def test_a_house_rule_changed_in_mid_turn_costs_nobody_their_token(sit):
    box = sit(2).press("wild go 5 go").press("menu 5 3 menu")
    assert box.saved == []
    assert box.press("token 2 wait").saved == ["token Ana Ben", "count", "rule shot-option off"]
