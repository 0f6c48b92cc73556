"""Faults and second thoughts that come while the box is in the middle of something else."""

from contextlib import closing

import pytest

from companion.core.keys import Key
from tests.rigs.sitting import NAMES, Sitting
from tests.storage.faults import disk_full


@pytest.fixture
def table(tmp_path):
    with closing(Sitting(tmp_path, 3)) as sitting:
        yield sitting.press("wait")


def test_a_quick_table_still_hears_that_the_box_is_not_saving(table):
    with disk_full():
        assert "cannot save" not in table.press("go wild 0 go 0 go").said, "it would be cut off"
        assert table.press("wait wait:30").said.count("cannot save") == 1


def test_switching_off_promises_to_keep_the_night_only_when_it_is_saved(table):
    with disk_full():
        assert "2 not saved yet" in table.press("go wait:1 go menu 9").screen
    assert "The night is kept" in table.press("menu wait:9 wait menu 9").screen


def test_with_no_screen_a_press_is_answered_before_any_other_news(table):
    table.wires.unplug_display()
    table.press("wait:3 wait")
    with disk_full():
        said = table.press("go menu wait").said
    assert said.index("Players") < said.index("cannot save")


def test_two_faults_at_once_each_get_their_turn_on_the_screen(table):
    table.wires.press(Key.NINE)
    table.press("5 7 go wait:1 go")
    with disk_full():
        table.press("dome 3 token wait wait:10")  # both come to light during the count
    for warning in ("cannot save", "key is stuck"):
        assert any(warning in screen for screen in table.screens), table.screens


def test_the_log_says_in_good_english_that_the_keys_are_back(table, caplog):
    table.wires.press(Key.NINE)
    table.press("wait:12")
    table.wires.release(Key.NINE)
    table.press("wait:2")
    assert caplog.messages[-1] == "The keys are working again."


def test_a_delay_call_stays_held_while_somebody_looks_at_a_new_night_and_thinks_again(table):
    table.press("wild go wait 5 go dome wild wild wild 2 go wait")
    assert table.record[-1] == "flip 5 dead dead"
    assert table.press("menu 7 9 undo menu token 3").saved == ["token Ana Cy"]
    assert table.press("wait").saved == ["count", "penalty delay Ben"]


def test_a_night_that_many_came_and_went_from_can_still_be_named_to_delete_it(tmp_path):
    with closing(Sitting(tmp_path, 10)) as table:
        table.press("menu 1")
        for number in range(8):
            table.submit("leave", NAMES[number])
            table.submit("join", f"Guest {number}")
        assert "Delete it?" in table.press("menu 7 0 1").screen


def test_a_hold_goes_straight_to_its_players_card(table):
    table.press("wild go wait hold:2")
    assert "Ben" in table.screen
    assert not [screen for screen in table.screens if "Correct a card" in screen]
