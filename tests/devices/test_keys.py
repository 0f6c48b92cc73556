import itertools
import random

import pytest

from companion.core.keys import KEYPAD, SEAT_BUTTONS, Key
from companion.core.ports import Part
from companion.devices.keypad import Matrix, matrix_rows
from companion.devices.pins import Pins
from companion.devices.simulated.circuit import GROUND
from tests.rigs.wired_devices import WiredDevices, build


def test_every_key_gives_its_own_press(table):
    for key in Key:
        table.tap(key)
    assert table.presses == list(Key)
    assert table.holds == table.reports == []


def test_a_press_is_read_as_the_contact_closes(table):
    for key in (Key.GO, Key.SEAT7, Key.DOME):
        table.wires.press(key)
        table.wait(0.0011)
        assert table.presses[-1] is key


def test_seat_buttons_work_with_no_keypad(lay_table):
    table = lay_table(build(keypad={"enabled": False})).switch_on()
    for key in (Key.GO, *SEAT_BUTTONS):
        table.tap(key)
    assert table.presses == list(SEAT_BUTTONS)


def quick_tap(table, key, chance):
    """30 ms down and 30 ms up, each starting with up to 10 ms of bounce."""
    for down in (True, False):
        table.rattle(key, down, chance)
        table.wait(0.02)


def test_quick_bouncing_taps_each_count_once(table):
    chance = random.Random(1)
    taps = [key for key in chance.choices(list(Key), k=150) for _ in range(chance.randint(1, 3))]
    for key in taps:
        quick_tap(table, key, chance)
    assert table.presses == taps
    assert len(table.buzzes) == taps.count(Key.DOME)


@pytest.mark.parametrize("seconds", [0.1, 11], ids=["leant on", "stuck"])
def test_quick_taps_count_while_another_key_is_down(table, seconds):
    chance = random.Random(2)
    table.wires.press(Key.FIVE)
    table.wait(seconds)
    taps = [key for key in Key if key is not Key.FIVE for _ in range(3)]
    for key in taps:
        table.wait(chance.uniform(0, 0.004))
        quick_tap(table, key, chance)
    assert table.presses == [Key.FIVE, *taps]


def test_a_fast_typist_rolls_from_key_to_key(table):
    typed = [Key.ONE, Key.FOUR, Key.FIVE, Key.NINE, Key.SEAT3, Key.GO]
    table.wires.press(typed[0])
    for last, key in itertools.pairwise(typed):
        table.wait(0.03)
        table.wires.press(key)
        table.wait(0.03)
        table.wires.release(last)
    assert table.presses == typed


@pytest.mark.parametrize("key", [Key.GO, Key.DOME])
def test_a_hold_is_told_once_and_a_slow_press_is_not_one(table, key):
    table.tap(key, 0.75)
    assert table.holds == []
    table.rattle(key, True, random.Random(3))
    table.wait(3)
    assert (table.presses, table.holds) == ([key, key], [key])


def test_no_set_of_held_keys_reads_as_a_ghost_or_shorts_two_pins():
    table = WiredDevices(build({}))
    rows, columns = matrix_rows(table.settings), table.settings.keypad.columns
    matrix = Matrix(rows, columns, pins := Pins(table.board.pins))
    held, chance = set(), random.Random(0)
    # The rows are alike, so each set of keys is tried with its rows in only one order.
    for patterns in itertools.combinations_with_replacement(range(16), 4):
        placed = zip(KEYPAD, chance.sample(patterns, 4), strict=True)
        before = held
        held = {row[column] for row, bits in placed for column in range(4) if bits >> column & 1}
        for key in before ^ held:
            (table.wires.press if key in held else table.wires.release)(key)
        certain = matrix.certain_keys(matrix.scan())
        assert certain <= held
        assert certain == held or len(held) > 2
    assert not table.wires.shorted
    pins.close()


def test_three_corners_of_a_rectangle_never_press_the_fourth(table):
    for corners in itertools.permutations((Key.ONE, Key.THREE, Key.SEAT1, Key.SEAT3), 3):
        table.presses.clear()
        for key in corners:
            table.wires.press(key)
            table.wait(0.03)
        assert table.presses == list(corners[:2])
        for key in corners:
            table.wires.release(key)
            table.wait(0.03)
        assert table.presses == list(corners)


def test_an_elbow_on_the_box_presses_only_what_is_under_it(table):
    chance, held = random.Random(4), set()
    for _ in range(1500):
        key = chance.choice(sorted(held) if len(held) > chance.randint(1, 9) else list(Key))
        held ^= {key}
        (table.wires.press if key in held else table.wires.release)(key)
        table.presses.clear()
        table.wait(chance.choice((0, 0.001, 0.004, 0.02)))
        assert set(table.presses) - {Key.DOME} <= held  # its edge may come after its release
    for key in held:
        table.wires.release(key)
    table.wait(1)
    table.presses.clear()
    for key in Key:
        table.tap(key)
    assert table.presses == list(Key)


@pytest.mark.parametrize(("key", "name"), [(Key.PLUS4, "+4"), (Key.DOME, "DOME")])
def test_a_sticky_key_is_reported_and_ignored_until_it_is_freed(table, key, name):
    table.wires.press(key)
    table.wait(10.1)
    stuck = f"The {name} key is stuck, and is ignored. Free it, or wipe it dry."
    assert table.reports == [(Part.KEYS, stuck)]
    table.wires.release(key)  # for a moment only
    table.wait(0.1)
    table.tap(key, 1, then=0.6)
    assert table.presses == [key]
    assert len(table.buzzes) == (key is Key.DOME)
    assert table.faults(Part.KEYS) == [stuck, None]
    table.tap(key)
    assert table.presses == [key, key]


def test_keys_that_are_down_at_the_start_are_no_presses(lay_table):
    table = lay_table()
    for key in (Key.GO, Key.DOME, Key.SEAT2):
        table.wires.press(key)
    table.switch_on().wait(2.1)
    assert table.presses == table.holds == table.buzzes == []
    assert "The GO, DOME and seat 2 keys are stuck" in table.faults(Part.KEYS)[-1]
    table.tap(Key.TOKEN)
    assert table.presses == [Key.TOKEN]


def test_a_spill_that_grounds_a_column_costs_only_that_column(table):
    short = (table.settings.keypad.columns[3], GROUND)
    table.wires.circuit.set_switch(short, closed=True)
    table.wait(2.1)
    assert "WILD, +4, TOKEN, GO, seat 4 and seat 8 keys are stuck" in table.faults(Part.KEYS)[-1]
    before = table.loop.jobs
    table.wires.press(Key.FIVE)
    for _ in range(600):
        table.wait(0.001)
        assert table.loop.jobs - before < 400, "a scan's own edges set off more scans"
    table.wires.release(Key.FIVE)
    table.wires.circuit.set_switch(short, closed=False)
    table.wait(0.6)
    table.tap(Key.GO)
    assert table.presses == [Key.FIVE, Key.GO]
    assert table.faults(Part.KEYS)[-1] is None


def test_an_idle_box_does_not_scan(table):
    table.tap(Key.GO)
    before = table.loop.jobs
    table.wait(60)
    assert table.loop.jobs - before == 30  # the display, every two seconds


def test_a_panel_that_raises_loses_no_later_press(table):
    errors, notebook = [], table.presses
    table.loop.on_error = errors.append
    table.presses = None
    for key in (Key.GO, Key.DOME):
        table.tap(key)
    table.presses = notebook
    for key in (Key.GO, Key.DOME):
        table.tap(key)
    assert len(errors) == 2
    assert table.presses == [Key.GO, Key.DOME]


def test_a_failure_inside_the_domes_callback_leaves_no_button_dead(table, caplog):
    table.buzzes = None
    for key in (Key.DOME, Key.GO, Key.DOME):
        table.tap(key, then=0.5)
    assert table.presses == [Key.DOME, Key.GO, Key.DOME]
    assert "The dome's buzz failed" in caplog.text
    assert not table.wires.buzzing


def test_nothing_is_heard_from_a_box_that_is_off(table):
    table.wires.press(Key.GO)
    table.wait(0.1)
    table.devices.close()
    table.tap(Key.DOME, 11)
    assert table.presses == [Key.GO]
    assert table.holds == table.buzzes == table.reports == []
