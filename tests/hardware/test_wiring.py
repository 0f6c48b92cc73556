"""A box that is wired as its diagrams say works with the code that drives it."""

import re

import pytest

from companion.core.keys import KEYPAD, SEAT_BUTTONS, SEATS, Key
from companion.devices.simulated.circuit import GROUND
from companion.games import BOOK
from companion.settings.load import load_settings
from companion.settings.pins import pin_uses
from hardware.drawing import buzzer, seats, sheets
from hardware.drawing.header import NAMES, place_of
from hardware.drawing.page import PIS, parts_list
from hardware.drawing.plan import BUILDS, CHECKOUT
from hardware.drawing.units import units_of
from tests.rigs.wired_devices import WiredDevices, build

SETTINGS = {
    name: load_settings(CHECKOUT / f"config/{name}.toml", BOOK.house_rules) for name in BUILDS
} | {
    "rearranged": build(
        {
            "keypad": {"rows": [27, 16, 23, 22], "columns": [26, 13, 6, 5]},
            "dome": {"pin": 24},
            "buzzer": {"pin": 4, "kind": "passive"},
            "seats": {"enabled": True, "rows": [21, 20, 19]},
            "lights": {"enabled": True, "data": 7, "clock": 14, "latch": 15},
        }
    ),
    "seats but no keypad": build({"keypad": {"enabled": False}, "seats": {"enabled": True}}),
    "lights but no seats": build({"lights": {"enabled": True}}),
}
every_build = pytest.mark.parametrize("settings", SETTINGS.values(), ids=SETTINGS)
with_everything = pytest.mark.parametrize("settings", [SETTINGS["full"], SETTINGS["rearranged"]])


def drawn(settings, title):
    """For each terminal of that block in the diagram, the pin that its wire comes from."""
    bundles = sheets.wiring(units_of(settings))
    (bundle,) = (b for b in bundles if (b.start.title, b.end.title) == ("Pi", title))
    return {wire.end: pin_at(wire.start) for wire in bundle.wires}


def pin_at(label):
    name = NAMES[int(label.removeprefix("pin "))]
    return GROUND if name == "GND" else int(name[4:]) if name.startswith("BCM") else name


def test_the_header_is_numbered_as_on_the_board():
    assert [place_of(bcm) for bcm in (2, 3, 4, 17, 18, 12, 26, 21)] == [3, 5, 7, 11, 12, 32, 37, 40]
    assert [NAMES[place] for place in (1, 2, 4, 6, 17)] == ["3V3", "5V", "5V", "GND", "3V3"]


@every_build
def test_every_pin_in_use_has_a_wire_and_no_supply_pin_has_two(settings):
    places = [lead.place for unit in units_of(settings) for lead in unit.leads]
    signals = {place for place in places if NAMES[place].startswith("BCM")}
    unwired = {"the Pi's ID EEPROM data", "the Pi's ID EEPROM clock", "I2S data in"}
    assert signals == {place_of(u.pin) for u in pin_uses(settings) if u.role not in unwired}
    supplies = [place for place in places if place not in signals]
    assert len(supplies) == len(set(supplies))


@every_build
def test_every_pi_has_current_to_spare_and_the_list_has_enough_jumpers(settings):
    units = units_of(settings)
    total = sum(unit.load.milliamps for unit in units if unit.load)
    assert all(pi.draws + total < pi.supply for pi in PIS)
    (jumpers,) = (item for item in parts_list(settings, units) if "Jumper" in item.name)
    assert jumpers.quantity >= sum(len(unit.leads) for unit in units)


def test_the_display_and_the_amplifier_are_on_the_pins_of_their_buses():
    full = SETTINGS["full"]
    assert drawn(full, "Display") == {"GND": GROUND, "VCC": "3V3", "SDA": 2, "SCL": 3}
    i2s = {"BCLK": 18, "LRC": 19, "DIN": 21, "SD": 4, "GND": GROUND, "VIN": "5V"}
    assert drawn(full, "Amplifier") == i2s


@with_everything
def test_each_key_wired_as_drawn_sends_itself(settings):
    keypad, dome = drawn(settings, "Keypad"), drawn(settings, "Dome")
    switches = {
        key: (keypad[f"row {row}"], keypad[f"column {column}"])
        for row, keys in enumerate(KEYPAD, start=1)
        for column, key in enumerate(keys, start=1)
    }
    switches[Key.DOME] = (dome["NO"], dome["COM"])
    lugs = drawn(settings, "Seats").items()
    for key in SEAT_BUTTONS:
        switches[key] = tuple(pin for lug, pin in lugs if re.search(rf"\b{key.button}\b", lug))

    table = WiredDevices(settings).switch_on()
    for switch in switches.values():
        for closed in (True, False):
            table.wires.circuit.set_switch(switch, closed)
            table.wait(0.1)
    table.devices.close()
    assert table.presses == list(switches)
    assert not table.wires.shorted


class Breadboard:
    """The lights' diagram, built from 74HC595s that know only their leg numbers."""

    OUTPUTS = (15, 1, 2, 3, 4, 5, 6, 7)
    SERIAL_OUT, CLEAR, CLOCK, LATCH, ENABLE, SERIAL_IN = 9, 10, 11, 12, 13, 14

    def __init__(self, bundles, circuit):
        self.fed_by = {(b.end, w.end): (b.start, w.start) for b in bundles for w in b.wires}
        self.chips = [b.end for b in bundles if b.end.kind == "74HC595"]
        self.shifted = {chip: [1] * 8 for chip in self.chips}
        self.levels = {"3V3": 1, GROUND: 0}
        for pin in range(28):
            circuit.loads[pin] = lambda level, pin=pin: self.moved(pin, level)

    def source(self, block, leg):
        block, leg = self.fed_by[block, leg]
        if block.title == "Pi":
            return pin_at(leg)
        return self.source(block, leg) if (block, leg) in self.fed_by else (block, leg)

    def level(self, block, leg):
        return self.levels.get(self.source(block, leg), 0)

    def moved(self, pin, level):
        self.levels[pin] = level
        for chip in self.chips if level else ():
            assert [self.level(chip, leg) for leg in (16, 8, self.CLEAR, self.ENABLE)] == [
                1,
                0,
                1,
                0,
            ]
            if self.source(chip, self.CLOCK) == pin:
                self.shifted[chip] = [self.level(chip, self.SERIAL_IN), *self.shifted[chip][:7]]
            if self.source(chip, self.LATCH) == pin:
                for leg, bit in zip(self.OUTPUTS, self.shifted[chip], strict=True):
                    self.levels[chip, leg] = bit
        for chip in self.chips:
            self.levels[chip, self.SERIAL_OUT] = self.shifted[chip][7]

    def lit(self):
        return [
            leg for block, leg in self.fed_by if block.title == "LEDs" and self.level(block, leg)
        ]


@with_everything
def test_each_light_wired_as_drawn_shines_for_its_own_seat(settings):
    table = WiredDevices(settings)
    board = Breadboard(sheets.light_driver(seats.lights(settings)), table.wires.circuit)
    table.switch_on()
    for seat in SEATS:
        table.devices.set_lights(frozenset([seat]))
        table.wait(0.1)
        assert board.lit() == [f"seat {seat} +"]
    table.devices.close()


def test_eight_red_lights_stay_within_a_shift_registers_ratings():
    assert seats.LED_MILLIAMPS <= 6
    assert 8 * seats.LED_MILLIAMPS < 70


def test_the_buzzer_is_hard_on_when_driven_and_off_while_the_pi_starts():
    base_milliamps = 1000 * ((2.6 - 0.7) / buzzer.BASE_OHMS - 0.7 / buzzer.HOLD_OFF_OHMS)
    for name in ("standard", "rearranged"):
        load = buzzer.unit(SETTINGS[name].buzzer).load.milliamps
        assert load / base_milliamps < 30  # the transistor's gain is 100 or more
    strongest_pull_up = 33_000
    divider = buzzer.HOLD_OFF_OHMS / (strongest_pull_up + buzzer.BASE_OHMS + buzzer.HOLD_OFF_OHMS)
    assert 3.3 * divider < 0.45
