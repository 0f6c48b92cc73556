"""Calls are gathered for the count that was heard, and what is held outlasts a restart."""

import pytest

from companion.core.action import action
from companion.core.grammar import Malformed
from companion.core.words import term
from companion.live.steps import Rewrite
from tests.rigs.direct_pages import seated

COUNTING = "7 7 3 go wait:1 go wait:3"


def penalties(box):
    return box.press("wait").results["counts"][1:]


@pytest.mark.parametrize("first", ["dome 4 go", "dome wild wild wild 4 go"])
def test_a_later_call_does_not_reach_somebody_who_is_drinking_in_the_count(sit, first):
    box = sit(6).press(f"{COUNTING} {first} dome 1 go")
    assert "Ana was drinking in that count" in box.screen
    assert [list(count) for count in penalties(box)] == [["Dee"]]


def test_calls_from_phones_and_the_dome_make_one_penalty_with_each_player_once(sit):
    box = sit(6).press(COUNTING)
    eli, flo = seated(box, "Eli", "Flo")
    eli.tap("lazy", "Dee")
    flo.tap("lazy", "Eli")
    box.press("dome 4 go dome 5 6 go")
    assert penalties(box) == [{"Dee": 5, "Eli": 5, "Flo": 5}]
    assert box.numbers[-6:] == [17, 1, 2, 3, 4, 5]


def test_a_lazy_call_goes_ahead_of_a_penalty_that_is_waiting(sit):
    box = sit(6).press(f"{COUNTING} dome wild wild wild 4 go menu 3 6 dome 4 6 go")
    assert penalties(box) == [{"Dee": 5}, {"Dee": 15}]
    assert [n for n in box.numbers if n in (5, 15)][-3:] == [5, 5, 15]


@pytest.mark.parametrize(("first", "seconds"), [("dome 4 go", 5), ("dome wild wild wild 4 go", 15)])
def test_a_call_on_somebody_who_joined_after_a_waiting_penalty_is_kept(sit, first, seconds):
    box = sit(4).press(f"{COUNTING} {first} menu 1 menu 2 wait:0.5 2 wait:0.5 2 wait:2 dome 5 go")
    assert penalties(box) == [{"Dee": seconds}, {"Teal": 5}]
    assert sit().press("go").results["counts"][-1] == {"Teal": 5}


def test_a_line_that_could_not_be_read_back_is_not_inserted(sit):
    box = sit(4).press(f"{COUNTING} dome 4 go")
    before = list(box.table.recorder.history.entries)
    latest = box.table.editor.lines[-1]
    with pytest.raises(Malformed):
        box.table.editor.check([Rewrite(latest, (action("penalty", "lazy"), latest), term("lazy"))])
    assert list(box.table.recorder.history.entries) == before


def test_a_call_that_comes_as_the_penalty_starts_is_still_about_the_count_before(sit):
    box = sit(6).press(f"{COUNTING} dome 4 go")
    while not (box.table.counts.running and box.table.counts.running.reason == "lazy"):
        box.loop.run_for(0.1)
    assert "was drinking" in box.press("dome 1 go").screen
    assert "was drinking" not in box.press("dome 4 go").screen
    assert penalties(box) == [{"Dee": 5}]


def test_a_held_call_outlasts_a_restart_and_is_charged_once(sit):
    sit(3).press("plus4 2 go dome wild wild wild 3 go")
    assert sit().press("go wait 2 go wait").results["counts"] == [{"Ben": 4}, {"Cy": 15}]
    assert len(sit().press("go wait").results["counts"]) == 2
