import pytest
from msgspec import convert

from companion.core.ports import CountStyle
from companion.settings.model import Settings


def test_the_menu_lists_by_digit(sit):
    entries = "1 End round | 2 Players | 3 TCB | 4 Standings | 5 Rules | 6 Sound | 7 Game"
    assert sit(2).press("menu").screen.startswith(entries)


def test_undo_goes_up_a_level_and_menu_closes_it_all(sit):
    box = sit(2).press("5 menu 2 1 undo")
    assert "1 Leave" in box.screen
    assert "Ana 5" in box.press("1 menu").screen


def test_digits_keep_their_seats_when_somebody_leaves(sit):
    box = sit(4).press("menu 2 1 2")
    assert box.saved[-1] == "leave Ben"
    assert box.press("wait menu 3 2 3").saved == ["tcb Cy"]


def test_a_round_with_one_player_left_is_abandoned_and_they_can_come_back(sit):
    box = sit(2).press("menu 2 1 wait 1 wait:3 go")
    assert "2 to 10" in box.said
    assert box.press("menu 2 wait 2 3 wait go").saved == [
        "join Ana",
        "seats Ana Ben",
        "game ocho-rojo",
    ]


def test_the_dealer_can_be_chosen(sit):
    box = sit(3).press("menu 2 4 1 menu 7 2 wait")
    assert "dealer Ana" in box.saved
    assert "Ben leads" in box.said


def test_a_house_rule_takes_effect_in_the_next_round(sit):
    box = sit(2).press("go menu 5 1 6 go menu 7 7 go wait")
    assert box.numbers[-1] == 14
    assert box.press("menu 7 1 7 7 go wait").numbers[-1] == 6


def test_a_house_rule_out_of_range_is_refused_with_the_range(sit):
    box = sit(2).press("wait").press("menu 5 1 4 go")
    assert (box.saved, "from 5 to 30" in box.said) == ([], True)


def test_standings_cover_the_night_and_never_total_the_drinking(sit):
    box = sit(3).press("0 0 8 go wait go 5 go wait dome 2 go wait menu 7 2 wait 2 1 wait token 2 3")
    pages = box.press("menu 4 go wait go wait go").screens[1:]
    assert [page.split(" | ")[:2] for page in pages] == [
        ["Red 8s tonight", "Cy 1"],
        ["Lazy Bitch calls", "Ben 1"],
        ["Ladder", "Ben President"],
        ["Times President", "Ben 1"],
    ]
    assert "GO: close" in box.screen


def test_volume_count_style_and_wording_are_remembered(sit):
    sit(2).press("menu 6 1 1 3 5")
    box = sit(2).press("5 go wait dome 2")
    assert box.speaker.volume == 6
    assert box.speaker.plans[-1].style == CountStyle.ONE_TWO
    assert "Lazy Bones" in box.screen


def test_a_change_to_the_settings_file_wins_over_the_menus_old_choice(sit):
    sit(2).press("menu 6 1")
    assert sit(settings=convert({"sound": {"volume": 3}}, Settings)).speaker.volume == 3


def test_the_volume_stops_at_each_end(sit):
    box = sit(2).press("menu 6" + " 2" * 5)
    assert box.speaker.volume == 10
    assert box.press("1 " * 12).speaker.volume == 0


@pytest.mark.parametrize(
    ("keys", "minutes", "reminded"),
    [("", 90, False), ("menu 2 6 menu", 20, False), ("menu 2 6 menu", 31, True)],
)
def test_a_break_is_suggested_between_rounds_only_by_choice(sit, keys, minutes, reminded):
    box = sit(2).press(f"{keys} wait:{minutes * 60} 2 go wait")
    assert "water" not in box.said.lower()
    assert ("water" in box.press("menu 1 wait").said.lower()) == reminded
    assert "water" not in box.press("wait:2 go menu 1 wait").said.lower()


def test_switching_off_asks_first(sit):
    box = sit(2).press("menu 9")
    assert not box.box.switched_off
    assert box.press("wait go").box.switched_off
