"""The bare timer counts, and records nothing."""

from companion.core.words import show
from companion.surfaces.web import pages, tv
from companion.surfaces.web.to_json import written


def test_it_counts_the_seconds_typed_and_leaves_the_night_as_it_was(sit):
    box = sit(3).press("wait 5 7")
    record, screen = box.record, box.screen
    box.press("menu 7 8 1 2 go wait")
    assert (box.numbers, box.record) == (list(range(1, 13)), record)
    assert box.screen.split(" | ")[:-1] == screen.split(" | ")[:-1]
    assert box.press("go wait").saved == ["flip 5 7 dead", "count"]


def test_it_needs_no_night(sit):
    box = sit().press("wait menu 3 4 go wait")
    assert (box.numbers, box.saved) == ([1, 2, 3, 4], [])
    assert "How many" in box.screen


def test_go_pauses_it_and_undo_stops_it_and_takes_back_nothing_else(sit):
    box = sit(3).press("wait 1 go wait menu 7 8 9 go").count_to(2)
    assert box.press("go wait:3").numbers in ([], [3])
    assert "PAUSED" in box.screen
    assert box.press("undo wait").said == "Undone: the timer."
    assert (box.numbers, box.record[-1]) == ([], "count")


def test_a_count_that_it_interrupts_goes_on_afterwards_with_what_is_still_owed(sit):
    box = sit(3).press("wait 7 go").count_to(3)
    assert box.press("menu 7 8 2 go wait").numbers == [1, 2, 1, 2, 3, 4]


def test_a_length_out_of_range_is_refused(sit):
    box = sit(3).press("wait menu 7 8 0 go wait")
    assert (box.numbers, "It must be from 1 to" in box.said) == ([], True)


def test_the_tv_shows_it_with_nobody_drinking(sit):
    box = sit(3).press("wait menu 7 8 9 go").count_to(2)
    shown = tv.view(box.table, pages.board_of(box.table))
    assert shown["stage"]["dial"] == {"number": 2, "left": 8, "of": 9}
    assert shown["stage"]["headline"] == written(show("timer"))
    assert not any(place["lit"] for place in shown["places"])
