import itertools
import re

import pytest
from msgspec import convert

from companion.core.keys import KEYPAD, SEAT_BUTTONS
from companion.core.ports import Effect
from companion.settings.model import Settings

KEYS = " ".join(itertools.chain(*KEYPAD))
ROWS, COLUMNS = (5, 6, 13, 26), (22, 23, 16, 27)


def test_it_walks_through_every_key_light_and_sound(sit):
    box = sit().press("menu 1")
    assert "sh1106" in box.screen
    assert box.wires.picture().getbbox() == (0, 0, 128, 64)
    box.press(f"5 {KEYS} dome")
    for seat, button in enumerate(SEAT_BUTTONS, 1):
        assert box.lights == [seat]
        box.press(button)
    assert [box.lights, *(box.press("wait:0.7").lights for _ in range(9))] == [
        [seat] for seat in range(1, 11)
    ]
    box.press("wait:20")
    assert box.speaker.effects == list(Effect)
    assert box.latest("buzz")
    assert "Every key works" in box.screen
    assert "How many?" in box.press("5").screen


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        pytest.param(COLUMNS[::-1], ROWS[::-1], id="plug backwards"),
        pytest.param(COLUMNS, ROWS, id="transposed"),
        pytest.param(ROWS[::-1], COLUMNS, id="rows reversed"),
        pytest.param(ROWS, (23, 22, 16, 27), id="two columns crossed"),
    ],
)
def test_a_miswired_keypad_is_told_the_setting_that_mends_it(sit, rows, columns):
    wiring = convert({"keypad": {"rows": rows, "columns": columns}}, Settings)
    box = sit(settings=Settings(), wired_as=wiring, self_test=True)
    box.press(f"5 {KEYS} dome wait:18")
    told = tuple(map(int, re.findall(r"\d+", box.screen)))
    assert "[keypad]" in box.screen
    assert told == rows + columns


def test_a_setting_that_would_break_the_seat_buttons_is_not_advised(sit):
    box = sit(self_test=True)
    backwards = " ".join(key for column in zip(*KEYPAD, strict=True) for key in column).split()[
        ::-1
    ]
    box.press(f"5 {' '.join(backwards)} dome {' '.join(SEAT_BUTTONS)} wait:25")
    assert "plug the other way round" in box.screen


def test_a_dead_key_is_named(sit):
    box = sit(settings=Settings(), self_test=True)
    box.press(f"5 {KEYS.replace('menu', 'wait:8')} wait:8 wait:18")
    assert "Check the wiring of | MENU, Dome" in box.screen
