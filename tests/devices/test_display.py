import gc
import tracemalloc
from dataclasses import replace

import pytest
from PIL import ImageDraw

from companion.core.keys import Key
from companion.core.ports import Brightness, Part
from tests.rigs.wired_devices import WiredDevices, build, frame

CONTROLLERS = ["ssd1306", "sh1106", "ssd1309"]
NO_ANSWER = (
    "The display does not answer at 0x3C on I2C bus 1. Check its four wires, and display.address."
)


@pytest.fixture(params=CONTROLLERS)
def table(request):
    return WiredDevices(build(display={"controller": request.param})).switch_on()


@pytest.mark.parametrize("controller", CONTROLLERS)
@pytest.mark.parametrize("upside_down", [False, True])
def test_every_pixel_arrives_where_it_was_drawn(controller, upside_down):
    table = WiredDevices(build(display={"controller": controller, "upside-down": upside_down}))
    table.switch_on()
    for seed in (1, 2):
        table.show(seed)
        assert table.shows(seed)
    assert table.frames == ["frame 1", "frame 2"]
    assert table.reports == []


def test_the_glass_shows_only_whole_frames_and_never_its_noise(table):
    seen = set()
    table.wires.watch(lambda: seen.add(table.wires.picture().tobytes()))
    table.show(1)
    table.wires.unplug_display()
    table.wires.plug_display()
    table.show(2)
    assert seen - {bytes(1024)} == {frame(1).tobytes(), frame(2).tobytes()}


def test_an_equal_frame_is_not_sent_and_the_newest_of_several_wins(table):
    table.show(1)
    carried = table.wires.bus.bytes_carried
    table.show(1)
    assert table.wires.bus.bytes_carried == carried
    table.devices.show(frame(2), "frame 2")
    table.show(3)
    table.wait(5)
    assert table.frames == ["frame 1", "frame 3"]


def test_a_frame_is_little_more_than_its_pixels(table):
    table.show(1)
    carried = table.wires.bus.bytes_carried
    table.show(2)
    assert table.wires.bus.bytes_carried - carried < 1024 + 64


def test_the_panel_may_draw_on_while_its_frame_waits(table):
    image = frame(1)
    table.devices.show(image, "frame 1")
    ImageDraw.Draw(image).rectangle((0, 0, 127, 63), fill=1)
    table.wait(0)
    assert table.shows(1)


def test_the_screen_dims_blanks_and_wakes_to_the_same_picture(table):
    table.show(1)
    bright = table.wires.contrast
    table.devices.set_brightness(Brightness.DIM)
    table.wait(5)
    assert table.shows(1)
    assert 0 < table.wires.contrast < bright / 4
    table.devices.set_brightness(Brightness.OFF)
    table.wait(0)
    carried = table.wires.bus.bytes_carried
    table.wait(600)
    assert table.dark
    assert table.wires.bus.bytes_carried == carried
    table.devices.set_brightness(Brightness.FULL)
    table.wait(0)
    assert table.shows(1)
    assert table.wires.contrast == bright


def test_a_display_that_is_missing_at_the_start_is_named_once_and_taken_in_later():
    table = WiredDevices()
    table.wires.unplug_display()
    table.switch_on()
    for seed in range(3):
        table.show(seed)
        table.tap(Key.GO, then=2)
    assert table.reports == [(Part.DISPLAY, NO_ANSWER)]
    assert table.presses == [Key.GO] * 3
    assert table.frames == []
    table.wires.plug_display()
    table.wait(0.5)
    assert table.shows(2)
    assert table.frames == ["frame 2"]
    assert table.faults(Part.DISPLAY) == [NO_ANSWER, None]


@pytest.mark.parametrize("after_bytes", [1, 26, 500, 1040])
def test_a_display_pulled_out_in_mid_frame_comes_back_whole_and_still_dim(table, after_bytes):
    table.devices.set_brightness(Brightness.DIM)
    table.show(1)
    dim = table.wires.contrast
    table.wires.unplug_display(after_bytes)
    table.show(2)
    assert table.faults(Part.DISPLAY) == [NO_ANSWER]
    table.wires.plug_display()
    table.wait(0.5)
    assert table.shows(2)
    assert table.wires.contrast == dim
    assert table.faults(Part.DISPLAY) == [NO_ANSWER, None]


def test_a_replug_between_frames_is_mended_though_nothing_failed(table):
    table.show(1)
    table.wires.unplug_display()
    table.wires.plug_display()
    assert table.dark
    table.wait(2)
    assert table.shows(1)
    assert table.frames == ["frame 1"]


def test_a_loss_under_a_still_picture_is_noticed(table):
    table.show(1)
    table.wires.unplug_display()
    table.wait(2)
    assert table.faults(Part.DISPLAY) == [NO_ANSWER]


def test_a_wire_that_loses_contact_for_an_instant_is_not_worth_a_word(table):
    table.show(1)
    table.wires.watch(table.wires.plug_display)
    table.wires.unplug_display(after_bytes=300)
    table.show(2)
    assert table.shows(2)
    assert table.reports == []


def test_a_new_frame_does_not_wait_for_a_repeat_of_the_old_one():
    table = WiredDevices().switch_on()
    table.show(1)
    carried, write = table.wires.bus.bytes_carried, table.wires.bus.write_i2c_block_data

    def press_a_key_meanwhile(*transfer):
        write(*transfer)
        table.devices.show(frame(2), "frame 2")

    table.wires.bus.write_i2c_block_data = press_a_key_meanwhile
    table.wait(2)
    assert table.shows(2)
    assert table.wires.bus.bytes_carried - carried < 1024 + 128


def test_a_new_frame_does_not_wait_for_a_step_of_a_flourish():
    table = WiredDevices().switch_on()
    table.show(1)
    carried, write = table.wires.bus.bytes_carried, table.wires.bus.write_i2c_block_data

    def press_a_key_meanwhile(*transfer):
        write(*transfer)
        table.devices.show(frame(3), "frame 3")

    table.wires.bus.write_i2c_block_data = press_a_key_meanwhile
    table.devices.show(frame(2), "frame 1")
    table.wait(0.1)
    assert table.shows(3)
    assert table.wires.bus.bytes_carried - carried < 1024 + 128


def test_a_long_absence_leaks_neither_memory_nor_files():
    table = WiredDevices().switch_on()
    table.wires.unplug_display()
    table.show(1)
    table.wait(5)
    tracemalloc.start()
    table.wait(500)
    gc.collect()
    grown, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert grown < 20_000  # over 1,000 retries
    assert table.wires.bus.times_open == 0


@pytest.mark.parametrize(
    ("error", "remedy"),
    [
        (FileNotFoundError(2, "No such file"), "raspi-config nonint do_i2c 0"),
        (PermissionError(13, "Permission denied"), "adduser $USER i2c"),
        (TimeoutError(110, "Connection timed out"), "Check its four wires"),
    ],
)
def test_a_bus_that_will_not_open_gets_its_own_remedy(error, remedy):
    def refuse(number):
        raise error

    table = WiredDevices()
    table.board = replace(table.board, open_bus=refuse)
    table.switch_on().wait(3)
    (fault,) = table.faults(Part.DISPLAY)
    assert remedy in fault
    table.devices.close()
