import pytest

from companion.core.keys import Key
from companion.core.ports import Effect


def tap(box, key, then):
    box.wires.press(key)
    box.loop.run_for(0.05)
    box.wires.release(key)
    box.loop.run_for(then - 0.05)


@pytest.mark.parametrize("key", Key)
def test_every_press_is_answered_and_cuts_off_the_sentence(sit, key):
    box = sit(3).press(f"{key} wait")
    assert {Effect.CLICK, Effect.NO} & set(box.speaker.effects)
    assert "whole round" not in box.said


@pytest.mark.parametrize(("gap", "turns"), [(0.15, 1), (0.98, 1), (1.02, 2)])
def test_a_second_go_is_a_slip_only_within_a_second(sit, gap, turns):
    box = sit(2)
    tap(box, Key.GO, gap)
    tap(box, Key.GO, 1)
    assert box.record.count("flip dead dead") == turns


def test_undo_goes_all_the_way_back_and_says_so_each_time(sit):
    box = sit(3).press("wild go 5 7 go token 3 wait dome 1 go wait 8 plus4 2 go 1 3 go wait go")
    assert len(box.press("menu 1 wait menu 7 2 1 wait 2 wait").results["ranks"]) == 3
    for _ in range(60):
        assert box.press("wait:0.3 undo").said
    assert "nothing to undo" in box.said
    assert [line.action.verb for line in box.table.editor.lines] == ["players"]
    assert box.press("go 2 go wait").results["counts"] == [{"Ana": 2}]


def test_the_screen_dims_then_blanks_and_the_press_that_wakes_it_counts(sit):
    box = sit(2).press("wait:119")
    bright = box.wires.contrast
    assert not box.speaker.resting
    assert box.press("wait:2").wires.contrast < bright
    assert box.speaker.resting
    assert box.press("wait:770").wires.picture().getbbox()
    assert box.press("wait:10").wires.picture().getbbox() is None
    assert box.lights == []
    assert "Ana 5" in box.press("5").screen
    assert box.wires.contrast == bright
    assert not box.speaker.resting


def test_a_paused_count_does_not_nag_an_empty_room_all_night(sit):
    box = sit(2).press("5 go").count_to(2).press("go wait:1000")
    assert "paused" in box.said.lower()
    assert box.press("wait:1000").said == ""


def test_a_fault_of_our_own_leaves_the_night_whole_and_the_keys_alive(sit, caplog, monkeypatch):
    def broken(*answer):
        monkeypatch.undo()
        raise ZeroDivisionError

    box = sit(2).press("wild go")
    box.loop.on_error = box.box.recover
    monkeypatch.setattr(box.table.editor, "mark", broken)
    assert "night is safe" in box.press("5").said
    assert "ZeroDivisionError" in caplog.text
    assert box.press("0 2 go wait").results["tokens"] == {"Ana": 1}
    assert box.numbers == [1, 2]
