import os
import sys

import pytest

from companion.app.doctor import checks, devices, sound
from companion.app.doctor.system_info import SystemInfo
from companion.core.errors import UserError
from companion.core.keys import Key
from companion.core.loop import VirtualLoop
from companion.storage import Journal, StoredLine
from tests.rigs.fake_pi import FakePi
from tests.rigs.sink import null_sink
from tests.rigs.wired_devices import NO_SOLDER, WiredDevices, build

BOX = ("/opt/box/.venv/bin/python", "/opt/box/.venv/bin/companion", "run", "--no-web")


@pytest.fixture
def table():
    return WiredDevices()


@pytest.fixture
def pi(tmp_path, table, monkeypatch):
    return FakePi(tmp_path, table, monkeypatch)


@pytest.fixture
def machine(pi):
    return SystemInfo(pi.root)


def failure(check, *arguments):
    with pytest.raises(UserError) as caught:
        check(*arguments)
    return str(caught.value)


def test_blocked_wifi_fails_only_a_box_that_is_to_make_a_hotspot(pi, machine, monkeypatch):
    monkeypatch.setattr(devices, "default_hotspot_path", lambda: pi.root / "hotspot")
    pi.write("sys/class/rfkill/rfkill1/type", b"wlan\n")
    pi.write("sys/class/rfkill/rfkill1/soft", b"1\n")
    assert "do_wifi_country" in devices.check_wifi(machine)
    pi.write("hotspot", b"[wifi]\nssid=C\n[wifi-security]\npsk=a\n[ipv4]\naddress1=10.42.8.1/24")
    assert "do_wifi_country" in failure(devices.check_wifi, machine)
    pi.write("sys/class/rfkill/rfkill1/soft", b"0\n")
    assert devices.check_wifi(machine).endswith("room for 7 devices.")


def test_free_pins_pass_and_none_is_claimed(pi, machine):
    found = devices.check_pins(build(), machine)
    assert found == "lgpio on gpiochip0. The 16 that this build uses are free."
    assert pi.lgpio.claims == 0


def test_pins_that_may_not_be_opened_fail_unless_the_build_has_none(pi, machine):
    pi.lgpio.locked = True
    assert "adduser $USER gpio" in failure(devices.check_pins, build(), machine)
    assert devices.check_pins(build(NO_SOLDER), machine) == "This build uses none."


def test_the_running_box_may_hold_the_pins_and_nothing_else_may(pi, machine):
    pi.lgpio.holders[17] = "lg"
    pi.add_process(40, "python", "blink.py")
    pi.add_process(41, "companion", "doctor")
    assert "Pin 17, for dome.pin (the dome), is held by another program. Stop" in failure(
        devices.check_pins, build(), machine
    )
    pi.add_process(42, *BOX)
    assert devices.check_pins(build(), machine).endswith("The running box holds its pins.")
    pi.lgpio.holders[8] = "spi0 CS0"
    assert 'Pin 8, for seats.rows (seat row 2), is held by "spi0 CS0"' in failure(
        devices.check_pins, build(), machine
    )


def test_the_display_is_found_without_a_mark_on_the_running_boxs_picture(table, machine):
    table.switch_on().show(1)
    found = devices.check_display(table.settings.display, table.board.open_bus, machine)
    assert found == "It answers at 0x3C on I2C bus 1, set as an ssd1306."
    assert table.shows(1)
    assert table.wires.bus.times_open == 1


@pytest.mark.parametrize(("hz", "lags"), [(100_000, True), (400_000, False)])
def test_a_slow_bus_passes_with_advice(table, pi, machine, hz, lags):
    pi.write("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", hz.to_bytes(4, "big"))
    found = devices.check_display(table.settings.display, table.board.open_bus, machine)
    assert ("only 100 kHz" in found and "i2c_arm_baudrate=400000" in found) == lags


def test_a_display_that_is_loose_or_strapped_to_the_other_address_fails(machine):
    table = WiredDevices(build(display={"address": 0x3D}))
    check = (devices.check_display, build().display, table.board.open_bus, machine)
    assert failure(*check).endswith("Set address = 0x3D under [display].")
    table.wires.unplug_display()
    assert "Check its four wires" in failure(*check)


def test_the_number_pad_is_found_and_let_go_or_missed(machine):
    table = WiredDevices(build(NO_SOLDER))
    check = (table.settings.numpad, table.board.inputs, machine)
    assert devices.check_numpad(*check) == '"Simulated number pad" at /dev/input/event0.'
    assert table.wires.pad.handles == []
    table.wires.pad.unplug()
    assert failure(devices.check_numpad, *check) == "The number pad is unplugged. Plug it in."


def test_a_pad_that_is_taken_passes_only_if_the_box_has_it(pi, machine):
    table = WiredDevices(build(NO_SOLDER)).switch_on()
    check = (table.settings.numpad, table.board.inputs, machine)
    assert "Another program has taken" in failure(devices.check_numpad, *check)
    pi.add_process(42, sys.executable, "-m", "companion", "run")
    assert "Simulated number pad" in devices.check_numpad(*check)
    table.tap(Key.GO)
    assert table.presses == [Key.GO]


def test_a_sound_card_passes_while_the_box_is_playing_through_it(pi, machine):
    pi.write("proc/asound/card0/id", b"vc4hdmi\n")
    pi.write("proc/asound/card0/pcm0p/sub0/status", b"closed\n")
    pi.write("proc/asound/card1/id", b"MAX98357A\n")
    pi.write("proc/asound/card1/pcm0p/sub0/status", b"state: RUNNING\nowner_pid   : 42\n")
    pi.add_process(42, "mpg123", "party.mp3")
    assert machine.card_held_by_box() is None
    pi.add_process(42, *BOX)
    found = sound.check_sound(build().sound, machine)
    assert found == 'The running box is playing through the card "MAX98357A".'


def test_empty_alsa_settings_on_which_portaudio_would_abort_are_named(machine, monkeypatch):
    monkeypatch.setenv("ALSA_CONFIG_PATH", os.devnull)
    assert "ALSA's settings are empty" in failure(sound.check_sound, build().sound, machine)


def test_a_sound_library_that_crashes_is_a_failure_like_any_other(machine, monkeypatch):
    (machine.root / "sounddevice.py").write_text("import os; os.kill(os.getpid(), 9)")
    monkeypatch.setenv("PYTHONPATH", str(machine.root))
    assert "crashed" in failure(sound.check_sound, build().sound, machine)


@pytest.mark.sink
def test_a_sound_server_that_hangs_does_not_hang_the_doctor(machine, monkeypatch):
    with null_sink() as sink, sink.frozen():
        for name, value in sink.env.items():
            monkeypatch.setenv(name, value)
        assert "does not answer" in failure(sound.check_sound, build().sound, machine, 1.5)


def test_a_first_visit_leaves_nothing_behind(tmp_path):
    folder = tmp_path / "new/data"
    assert "will be made at the first start" in checks.check_data_folder(folder)
    assert checks.check_journal(folder).startswith("None yet")
    assert list(tmp_path.iterdir()) == []


def test_a_data_folder_that_cannot_be_one_fails(tmp_path):
    (tmp_path / "file").touch()
    assert "is a file. Name a folder" in failure(checks.check_data_folder, tmp_path / "file")
    (tmp_path / "kernel").symlink_to("/proc")
    message = failure(checks.check_data_folder, tmp_path / "kernel/data")
    assert message.startswith("Cannot write in")
    assert message.endswith("--data-dir.")


@pytest.fixture
def running_journal(tmp_path):
    loop = VirtualLoop()
    journal = Journal(tmp_path, loop, lambda part, fault: pytest.fail(fault))

    def save(text):
        saved = []
        journal.append(StoredLine(text, "{}"), lambda: saved.append(text))
        loop.run_for(1)
        assert saved

    save("players Ana Ben")
    yield save
    journal.close()


def test_the_folder_and_journal_pass_while_the_box_saves_to_them(tmp_path, running_journal):
    assert "is writable" in checks.check_data_folder(tmp_path)
    assert checks.check_journal(tmp_path).endswith("is whole, and holds 1 night.")
    running_journal("game ocho-rojo")


def test_a_journal_that_is_damaged_or_newer_fails_and_is_left_as_it_is(tmp_path, running_journal):
    whole = (tmp_path / "journal.sqlite3").read_bytes()
    copy = tmp_path / "copy/journal.sqlite3"
    copy.parent.mkdir()
    for content, remedy in (
        (whole.replace(b"Ana", b"Anx"), "run companion nights mend: it sets the file aside"),
        (whole[:60] + (99).to_bytes(4, "big") + whole[64:], "Upgrade"),
    ):
        copy.write_bytes(content)
        assert remedy in failure(checks.check_journal, copy.parent)
        assert list(copy.parent.iterdir()) == [copy]
        assert copy.read_bytes() == content
