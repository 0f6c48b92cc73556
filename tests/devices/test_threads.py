"""The same devices on the real clock, with their workers on threads of their own."""

import threading

import pytest

from companion.core.keys import Key
from companion.core.loop import Loop
from tests.rigs.waiting import PATIENCE, until
from tests.rigs.wired_devices import NO_SOLDER, WiredDevices, build, frame


@pytest.fixture(params=[build(), build(NO_SOLDER)], ids=["full", "no solder"])
def table(request):
    before = set(threading.enumerate())
    loop = Loop()
    table = WiredDevices(request.param, loop, bus_hz=400_000).switch_on()
    main = threading.Thread(target=loop.run, daemon=True)
    main.start()
    yield table
    loop.stop()
    main.join(PATIENCE)
    table.devices.close()
    until(lambda: set(threading.enumerate()) <= before)
    assert table.dark


def test_keys_are_read_while_frames_stream_out(table):
    typed = [Key.ONE, Key.FIVE, Key.MENU, Key.DOME, Key.GO]
    for count, key in enumerate(typed, start=1):
        table.devices.show(frame(count), f"frame {count}")
        table.wires.press(key)
        until(lambda count=count: len(table.presses) == count)
        table.wires.release(key)
    until(lambda: table.shows(len(typed)))
    assert table.presses == typed


def test_a_bus_that_hangs_holds_up_no_key(table):
    hung, freed = threading.Event(), threading.Event()
    table.wires.watch(lambda: table.shows(1) and (hung.set(), freed.wait(PATIENCE)))
    table.devices.show(frame(1), "frame 1")
    assert hung.wait(PATIENCE)
    table.devices.show(frame(2), "frame 2")
    table.wires.press(Key.GO)
    until(lambda: table.presses)
    assert not table.shows(2)
    freed.set()
    until(lambda: table.shows(2))
