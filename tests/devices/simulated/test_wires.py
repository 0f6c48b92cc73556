"""The wires can fail a driver that is wrong, or the tests that run on them would prove nothing."""

import errno

import pytest
from gpiozero import InputDevice, OutputDevice, PWMOutputDevice
from luma.core.error import DeviceNotFoundError
from luma.core.interface.serial import i2c
from luma.oled import device as drivers
from PIL import ImageOps

from companion.core.keys import Key
from tests.rigs.wired_devices import WiredDevices, build, frame


def stock_driver(table, controller="ssd1306", address=0x3C):
    return getattr(drivers, controller)(i2c(bus=table.board.open_bus(1), address=address))


def test_two_keys_short_a_scanner_that_drives_its_idle_rows_high():
    table = WiredDevices()
    top, second = (OutputDevice(pin, pin_factory=table.board.pins) for pin in (5, 6))
    second.on()
    table.wires.press(Key.ONE)
    assert not table.wires.shorted
    table.wires.press(Key.FOUR)
    assert table.wires.shorted
    assert not top.value
    top.close()
    second.close()


def test_three_keys_make_a_ghost_of_the_fourth():
    table = WiredDevices()
    with (
        OutputDevice(6, pin_factory=table.board.pins),
        InputDevice(23, pull_up=True, pin_factory=table.board.pins) as column_of_five,
    ):
        for key in (Key.FOUR, Key.ONE, Key.TWO):
            assert not column_of_five.is_active
            table.wires.press(key)
        assert column_of_five.is_active


def test_a_keypad_plugged_in_backwards_gives_other_keys():
    table = WiredDevices(build(keypad={"rows": [27, 16, 23, 22], "columns": [26, 13, 6, 5]}))
    table.settings = build({})
    table.switch_on()
    for key in (Key.ONE, Key.TWO, Key.WILD):
        table.tap(key)
    assert table.presses == [Key.GO, Key.TOKEN, Key.WILD]


def test_a_passive_buzzer_is_silent_on_a_steady_level():
    table = WiredDevices(build(buzzer={"kind": "passive"}))
    with PWMOutputDevice(12, frequency=2000, pin_factory=table.board.pins) as pin:
        pin.on()
        assert not table.wires.buzzing
        pin.value = 0.5
        assert table.wires.buzzing


def test_the_lights_wake_up_showing_anything():
    assert WiredDevices().wires.lights()


@pytest.mark.parametrize("controller", ["ssd1306", "sh1106", "ssd1309"])
def test_lumas_stock_driver_draws_on_the_glass(controller):
    table = WiredDevices(build(display={"controller": controller}))
    driver = stock_driver(table, controller)
    driver.display(frame(1))
    assert table.shows(1)
    driver.command(0xA7)
    driver.show()
    assert table.wires.picture().tobytes() == ImageOps.invert(frame(1)).tobytes()
    driver.hide()
    assert table.dark


def test_after_a_replug_frames_are_taken_and_the_glass_stays_dark():
    table = WiredDevices()
    driver = stock_driver(table)
    table.wires.unplug_display()
    with pytest.raises(DeviceNotFoundError):
        driver.display(frame(1))
    table.wires.plug_display()
    driver.display(frame(1))
    assert table.dark


def test_a_failure_in_mid_frame_is_the_kernels_error():
    table = WiredDevices()
    driver = stock_driver(table)
    table.wires.unplug_display(after_bytes=100)
    with pytest.raises(OSError, match="Remote I/O") as caught:
        driver.display(frame(1))
    assert caught.value.errno == errno.EREMOTEIO


def test_nothing_answers_at_another_address_or_on_another_bus():
    with pytest.raises(DeviceNotFoundError):
        stock_driver(WiredDevices(), address=0x3D)
    with pytest.raises(FileNotFoundError):
        WiredDevices().board.open_bus(0)


def test_an_sh1106_sold_as_an_ssd1306_shows_noise_and_no_error():
    table = WiredDevices(fitted="sh1106").switch_on()
    table.show(1)
    assert not table.dark
    assert not table.shows(1)
    assert table.reports == []


def test_a_watcher_hears_of_changes_and_not_of_repeats():
    table = WiredDevices().switch_on()
    table.show(1)
    calls = []
    table.wires.watch(lambda: calls.append(table.wires.buzzing))
    table.wait(10)
    assert calls == []
    table.tap(Key.DOME, then=1)
    assert calls == [True, False]
