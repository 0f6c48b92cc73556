import pytest

from companion.core.keys import SEATS, Key
from tests.rigs.wired_devices import NO_SOLDER, WiredDevices, build


@pytest.mark.parametrize("kind", ["active", "passive"])
def test_the_dome_sounds_the_buzzer_for_half_a_second(lay_table, kind):
    table = lay_table(build(buzzer={"kind": kind})).switch_on()
    for _ in range(2):
        table.wires.press(Key.DOME)
        table.wait(0.002)
        assert table.wires.buzzing
        table.wires.release(Key.DOME)
        table.wait(0.49)
        assert table.wires.buzzing
        table.wait(0.02)
        assert not table.wires.buzzing
    assert len(table.buzzes) == 2


def test_the_dome_buzzes_while_the_main_loop_is_busy():
    table = WiredDevices().switch_on()
    table.wires.press(Key.DOME)
    assert table.wires.buzzing
    assert table.presses == []


def test_a_tick_of_the_count_does_not_cut_the_dome_short(table):
    table.tap(Key.DOME, 0.05, then=0.05)
    table.devices.buzz(0.03)
    table.wait(0.3)
    assert table.wires.buzzing


def test_each_seat_has_its_own_light_and_all_start_dark(table):
    assert table.wires.lights() == frozenset()
    for seats in [*({seat} for seat in SEATS), set(SEATS), {2, 9}, set()]:
        table.devices.set_lights(frozenset(seats))
        table.wait(0)
        assert table.wires.lights() == seats


def test_no_light_flickers_on_the_way_to_the_next_pattern(table):
    seen = []
    table.wires.watch(lambda: seen.append(table.wires.lights()))
    table.devices.set_lights(frozenset({10}))
    table.wait(0)
    assert seen == [{10}]


def test_switching_off_leaves_the_box_dark_and_silent_with_no_pin_driven(table):
    table.show(1)
    table.devices.set_lights(frozenset(SEATS))
    table.tap(Key.DOME)
    table.devices.close()
    table.devices.buzz(1)
    table.devices.set_lights(frozenset({1}))
    table.show(2)
    table.board.close()
    assert table.dark
    assert not table.wires.buzzing
    assert table.wires.lights() == frozenset()
    assert table.wires.bus.times_open == 0
    assert all(pin.function == "input" for pin in table.wires.circuit.pins.values())


def test_the_buzzer_and_the_lights_are_not_left_floating(table):
    table.devices.close()
    lights = table.settings.lights
    for number in (table.settings.buzzer.pin, lights.data, lights.clock, lights.latch):
        assert table.wires.circuit.pins[number].pull == "down"


def test_a_build_with_no_buzzer_or_lights_touches_no_pin():
    table = WiredDevices(build(NO_SOLDER)).switch_on()
    table.devices.buzz(1)
    table.devices.set_lights(frozenset({1}))
    table.tap(Key.DOME)
    assert table.presses == [Key.DOME]
    assert table.buzzes == []
    assert table.wires.circuit.pins == {}
