import sys
from pathlib import Path

import pytest
from gpiozero.exc import PinUnknownPi

from companion.core.errors import UserError
from companion.core.keys import Key
from companion.core.ports import Part
from companion.devices.board import on_a_pi, pi_board
from tests.rigs.fake_pi import FakePi
from tests.rigs.wired_devices import NO_SOLDER, WiredDevices, build


@pytest.fixture
def table():
    return WiredDevices()


@pytest.fixture
def pi(tmp_path, table, monkeypatch):
    return FakePi(tmp_path, table, monkeypatch)


def refusal(pi, **sections):
    with pytest.raises(UserError) as caught:
        pi_board(build(**sections), pi.root)
    return str(caught.value)


def test_a_pi_is_known_by_its_model(pi):
    assert on_a_pi(pi.root)
    assert not on_a_pi(pi.root / "laptop")
    pi.write("proc/device-tree/model", b"Pine64 RockPro64\0")
    assert not on_a_pi(pi.root)


@pytest.mark.parametrize(
    ("labels", "chip"),
    [
        ({0: "pinctrl-bcm2835", 1: "brcmvirt-gpio"}, 0),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 4: "gpio-brcmstb@107d508500"}, 0),
        ({0: "ftdi-cbus", 10: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_headers_chip_is_found_whatever_its_number(pi, labels, chip):
    for number, label in labels.items():
        pi.add_chip(number, label)
    assert pi_board(build(), pi.root).pins.chip == chip


def test_a_chip_with_a_strange_label_must_be_named(pi):
    pi.add_chip(0, "pinctrl-rp9")
    assert "Set gpio.chip to one of: 0 (pinctrl-rp9)." in refusal(pi)
    assert pi_board(build(gpio={"chip": 0}), pi.root).pins.chip == 0
    assert "Correct or remove gpio.chip" in refusal(pi, gpio={"chip": 7})


def test_a_user_outside_the_gpio_group_is_told_how_to_join(pi):
    pi.lgpio.locked = True
    assert "adduser $USER gpio" in refusal(pi)
    assert "adduser $USER gpio" in refusal(pi, gpio={"chip": 0})


def test_with_no_chip_there_is_no_falling_back(pi):
    (pi.root / "dev/gpiochip0").unlink()
    assert "There is no GPIO chip" in refusal(pi)


def test_a_board_that_gpiozero_does_not_know_is_refused(pi, monkeypatch):
    def unknown():
        raise PinUnknownPi

    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", unknown)
    assert "cannot tell which Raspberry Pi this is" in refusal(pi)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import _lgpio_that_is_missing", "not installed. Run `sudo apt install python3-lgpio`"),
        ("", "an empty placeholder"),
        ("open('.lgd-nfy-3')", "could not make its working file"),
    ],
)
def test_an_lgpio_that_cannot_work_is_named(pi, monkeypatch, source, cause):
    pi.write("site/lgpio.py", source.encode())
    monkeypatch.syspath_prepend(pi.root / "site")
    del sys.modules["lgpio"]
    assert cause in refusal(pi)


def test_lgpio_is_loaded_away_from_a_working_directory_that_is_read_only(pi, monkeypatch):
    pi.write("site/lgpio.py", b"open('.lgd-nfy0', 'w').close()")
    monkeypatch.syspath_prepend(pi.root / "site")
    monkeypatch.chdir("/proc")
    del sys.modules["lgpio"]
    assert "an empty placeholder" in refusal(pi)
    assert Path.cwd() == Path("/proc")


def test_the_no_solder_build_needs_no_lgpio(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    board = pi_board(build(NO_SOLDER), tmp_path)
    assert board.pins is None
    with pytest.raises(FileNotFoundError):
        board.open_bus(1)


def test_a_busy_pin_is_named_and_the_others_are_given_back(pi, table):
    pi.connect()
    pi.lgpio.holders[8] = "spi0 CS0"
    with pytest.raises(UserError, match=r"Cannot use pin 8 for seats\.rows: GPIO busy"):
        table.switch_on()
    assert all(pin.function == "input" for pin in table.wires.circuit.pins.values())
    del pi.lgpio.holders[8]
    table.switch_on().tap(Key.SEAT5)
    assert table.presses == [Key.SEAT5]


def test_a_line_that_fails_in_mid_scan_is_reported_and_leaves_no_key_dead(pi, table):
    pi.connect()
    table.switch_on()
    pi.lgpio.broken.add(table.settings.keypad.rows[2])
    table.tap(Key.ONE, then=1)
    table.tap(Key.DOME)
    assert table.presses == [Key.DOME]
    pi.lgpio.broken.clear()
    table.wait(0.1)
    for key in (Key.ONE, Key.GO):
        table.tap(key)
    assert table.presses == [Key.DOME, Key.ONE, Key.GO]
    assert table.faults(Part.KEYS) == [
        "The keypad cannot be read (bad read). Restart the box.",
        None,
    ]


def test_the_domes_edges_are_judged_by_when_they_happened_however_late_they_come(pi, table):
    pi.connect()
    table.switch_on()
    pi.lgpio.late = 0.2
    for _ in range(2):
        table.tap(Key.DOME, 0.002, then=0.002)
        table.tap(Key.DOME, 0.026, then=0.03)
    table.wait(2)
    assert (table.presses, table.holds) == ([Key.DOME] * 2, [])
