import os
import queue
import sys
import threading
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.core.keys import SEAT_BUTTONS, Key
from companion.core.ports import Part
from companion.devices.linux_input import EV_KEY, EV_SYN, SYN_DROPPED, EvdevInputs, InputEvent
from companion.devices.numpad import NUM_LOCK, NUMPAD, NUMPAD_EXTRAS
from tests.rigs.waiting import PATIENCE
from tests.rigs.wired_devices import NO_SOLDER, WiredDevices, build

UNPLUGGED = "The number pad is unplugged. Plug it in."
ENTER, SEVEN, LETTER_Q, REPEAT = 96, 71, 16, 2


@pytest.fixture
def table():
    return WiredDevices(build(NO_SOLDER)).switch_on()


def send(table, code, value, then=0.03):
    table.wires.pad.send(InputEvent(EV_KEY, code, value))
    table.wait(then)


def test_the_pad_has_every_key_but_the_seat_buttons(table):
    for key in Key:
        table.tap(key, 0.03, then=0.03)
    assert table.presses == [key for key in Key if key not in SEAT_BUTTONS]
    assert table.reports == []


def test_every_code_that_a_pad_may_send_is_one_key(table):
    keys = [(code, each.key) for each in NUMPAD + NUMPAD_EXTRAS for code in each.codes]
    for code, _ in [*keys, (LETTER_Q, None)]:
        send(table, code, 1)
        send(table, code, 0)
    assert table.presses == [key for _, key in keys]


def test_the_manual_has_the_key_map():
    manual = (Path(__file__).parents[2] / "docs/players/playing.md").read_text("utf-8")
    rows = [line.split("|")[1:3] for line in manual.splitlines() if line.startswith("| `")]
    for each in NUMPAD + NUMPAD_EXTRAS:
        if each.key.digit is None:
            (meaning,) = [meaning for labels, meaning in rows if f"`{each.label}`" in labels]
            assert each.key.replace("plus", "+") in meaning.lower()


def test_a_held_go_is_one_press_and_one_hold_however_it_repeats(table):
    send(table, ENTER, 1)
    for _ in range(40):
        send(table, ENTER, REPEAT)
    send(table, ENTER, 0)
    assert (table.presses, table.holds) == ([Key.GO], [Key.GO])


def test_a_pad_that_taps_num_lock_around_each_digit_opens_no_menu(table):
    apart = [(NUM_LOCK, 1, 0.008), (NUM_LOCK, 0, 0.008), (SEVEN, 1, 0.08), (SEVEN, 0, 0.008)]
    together = [(NUM_LOCK, 1, 0), (SEVEN, 1, 0.08), (SEVEN, 0, 0), (NUM_LOCK, 0, 0.1)]
    for event in apart + apart[:2] + together:
        send(table, *event)
    assert table.presses == [Key.SEVEN] * 2


def test_the_pads_dome_sounds_a_buzzer_if_there_is_one():
    table = WiredDevices(build(NO_SOLDER, buzzer={"enabled": True})).switch_on()
    table.wires.press(Key.DOME)
    assert table.wires.buzzing


def test_the_game_is_not_also_typed_at_the_login_prompt(table):
    assert table.wires.pad.grabbed
    table.devices.close()
    table.wait(5)
    assert table.wires.pad.handles == []


def test_a_pad_pulled_out_with_go_down_holds_nothing_and_works_when_it_is_back(table):
    for _ in range(3):
        table.wires.press(Key.GO)
        table.wait(0.1)
        table.wires.pad.unplug()
        table.wires.release(Key.GO)
        table.wait(20)
        table.wires.pad.plug()
        table.wait(1)
    assert table.presses == [Key.GO] * 3
    assert table.holds == []
    assert table.reports == [(Part.NUMPAD, UNPLUGGED), (Part.NUMPAD, None)] * 3
    assert len(table.wires.pad.handles) == 1


def test_a_pad_that_is_plugged_in_late_with_a_glass_on_it(table):
    table.wires.pad.unplug()
    table.wires.press(Key.NINE)
    table.wires.pad.plug()
    table.wait(3.1)
    table.tap(Key.ONE)
    assert table.presses == [Key.ONE]
    assert table.faults(Part.KEYS) == [
        "The 9 key is stuck, and is ignored. Free it, or wipe it dry."
    ]


def test_a_release_that_the_kernel_dropped_is_no_hold(table):
    table.wires.press(Key.GO)
    table.wires.pad.down.clear()
    table.wires.pad.send(InputEvent(EV_SYN, SYN_DROPPED, 0))
    table.wait(20)
    assert table.holds == table.reports == []


@pytest.mark.parametrize(
    ("wanted", "found"), [("NUMBER PAD", True), ("event0", True), ("x", False)]
)
def test_a_pad_is_chosen_by_part_of_its_name_or_path(wanted, found):
    table = WiredDevices(build(NO_SOLDER))
    table.settings = build(NO_SOLDER, numpad={"enabled": True, "device": wanted})
    table.switch_on().tap(Key.GO, then=3)
    assert table.presses == [Key.GO] * found
    assert len(table.wires.pad.handles) == found
    if not found:
        assert table.faults(Part.NUMPAD)[0].startswith('No number pad matches "x".')


def test_a_pad_that_another_program_has_is_taken_once_it_lets_go():
    table = WiredDevices(build(NO_SOLDER))
    other = table.wires.pad.open("/dev/input/event0")
    other.grab()
    table.switch_on().wait(3)
    other.close()
    table.wait(1)
    assert table.faults(Part.NUMPAD) == ["Another program has taken the number pad. Stop it.", None]
    assert len(table.wires.pad.handles) == 1


def refuse(path):
    raise PermissionError(13, "Permission denied")


@pytest.mark.parametrize(
    ("evdev", "remedy"),
    [(None, "apt install python3-evdev"), (SimpleNamespace(InputDevice=refuse), "$USER input")],
)
def test_a_pi_that_cannot_read_the_pad_says_why(tmp_path, monkeypatch, evdev, remedy):
    monkeypatch.setitem(sys.modules, "evdev", evdev)
    (tmp_path / "event0").touch()
    table = WiredDevices(build(NO_SOLDER))
    table.board = replace(table.board, inputs=EvdevInputs(tmp_path))
    table.switch_on().wait(3)
    (fault,) = table.faults(Part.NUMPAD)
    assert remedy in fault


def test_the_reader_wakes_for_events_and_ends_when_the_device_goes(tmp_path):
    source, sink = os.pipe()
    heard = queue.SimpleQueue()

    def readable():
        if not (data := os.read(source, 9)):
            unwatch()
            os.close(source)
        heard.put((data, threading.current_thread()))

    unwatch = EvdevInputs(tmp_path).watch(SimpleNamespace(fileno=lambda: source), readable)
    os.write(sink, b"7")
    assert heard.get(timeout=PATIENCE)[0] == b"7"
    os.close(sink)
    data, reader = heard.get(timeout=PATIENCE)
    reader.join(PATIENCE)
    assert (data, reader.is_alive()) == (b"", False)
