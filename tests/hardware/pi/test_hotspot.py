"""The installer's hotspot, as NetworkManager's own library reads it. No daemon is involved."""

import os
import pty
import re
import subprocess
from ctypes import CDLL, byref, c_char_p, c_int, c_void_p

import pytest

from companion.settings.hotspot import Hotspot, hotspot_room, load_hotspot

PROFILE = "etc/NetworkManager/system-connections/table-companion.nmconnection"
COPY = "etc/table-companion/hotspot.nmconnection"
PMF_DISABLED = 1


class Profile:
    def __init__(self, path):
        self._nm = CDLL("libnm.so.0")
        keys = c_void_p(self._call("g_key_file_new", c_void_p))
        assert self._call("g_key_file_load_from_file", c_int, keys, bytes(path), 0, None)
        read = self._call("nm_keyfile_read", c_void_p, keys, b"/", 0, None, None, None)
        assert read, "NetworkManager refuses the profile"
        self._connection = c_void_p(read)
        assert self._call("nm_connection_verify", c_int, self._connection, None)

    def number(self, setting, name):
        return self._get(setting, name, c_int())

    def text(self, setting, name):
        return self._get(setting, name, c_char_p()).decode()

    def _get(self, setting, name, value):
        found = self._call(f"nm_connection_get_setting_{setting}", c_void_p, self._connection)
        self._call("g_object_get", None, c_void_p(found), name.encode(), byref(value), None)
        return value.value

    def _call(self, name, returns, *arguments):
        function = self._nm[name]
        function.restype = returns
        return function(*arguments)


def password(pi):
    return load_hotspot(pi.root / COPY).password


def test_it_is_the_last_resort_has_no_protected_frames_and_is_what_the_box_shows(pi):
    said = pi.install("--build", "standard", "--hotspot").stderr
    profile = Profile(pi.root / PROFILE)
    assert (pi.root / PROFILE).stat().st_mode & 0o777 == 0o600  # or NetworkManager ignores it
    assert profile.text("wireless", "mode") == "ap"
    assert profile.number("wireless", "channel") == 6
    assert profile.text("ip4_config", "method") == "shared"
    assert profile.number("connection", "autoconnect") == 1
    assert profile.number("connection", "autoconnect-priority") == -999
    assert profile.number("wireless_security", "pmf") == PMF_DISABLED
    secret = profile.text("wireless_security", "psk")
    assert re.fullmatch("[a-z]{10}", secret)
    assert load_hotspot(pi.root / COPY) == Hotspot("Companion", secret, "10.42.8.1")
    assert secret in said


def test_the_password_lasts_until_the_hotspot_is_taken_away(pi):
    pi.install("--build", "standard", "--hotspot")
    first = password(pi)
    assert "Everything is up to date" in pi.install().stderr
    pi.install("--uninstall")
    assert not (pi.root / PROFILE).exists()
    pi.install()
    assert Profile(pi.root / PROFILE).text("wireless_security", "psk") == first
    pi.install("--no-hotspot")
    assert not {PROFILE, COPY} & pi.files().keys()
    assert (pi.root / "var/backups/table-companion" / PROFILE.rpartition("/")[2]).exists()
    pi.install("--hotspot")
    assert password(pi) != first


@pytest.mark.parametrize(("typed", "wanted"), [(b"\n", True), (b"No\n", False), (b"\x04", False)])
def test_a_first_installation_at_a_terminal_asks(pi, typed, wanted):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed)
    assert "[Y/n]" in pi.install("--build", "standard", stdin=terminal).stderr
    assert "[Y/n]" not in pi.install(stdin=terminal).stderr
    assert (pi.root / PROFILE).exists() == wanted
    os.close(keyboard)
    os.close(terminal)


def test_a_hotspot_is_refused_while_wifi_is_blocked_for_want_of_a_country(pi):
    for n, kind in enumerate(("bluetooth", "wlan")):
        (switch := pi.root / f"sys/class/rfkill/rfkill{n}").mkdir(parents=True)
        (switch / "type").write_text(f"{kind}\n")
        (switch / "soft").write_text("1\n")
    before = pi.files()
    assert "do_wifi_country" in pi.install("--build", "standard", "--hotspot", status=1).stderr
    assert pi.files() == before
    (switch / "soft").write_text("0\n")
    pi.install("--build", "standard", "--hotspot")


def test_the_roomy_firmware_comes_and_goes_with_the_hotspot(pi):
    for folder in ("lib/firmware/cypress", "var/lib/dpkg", "var/log", "proc/device-tree"):
        (pi.root / folder).mkdir(parents=True)
    stem = "/lib/firmware/cypress/cyfmac43455-sdio"
    for kind, priority in (("standard", "50"), ("minimal", "10")):
        (pi.root / f"{stem[1:]}-{kind}.bin").touch()
        choice = (f"{stem}.bin", "cyfmac43455-sdio.bin", f"{stem}-{kind}.bin", priority)
        subprocess.run(["update-alternatives", "--root", pi.root, "--install", *choice], check=True)

    def room(model="4 Model B"):
        (pi.root / "proc/device-tree/model").write_text(f"Raspberry Pi {model} Rev 1.0\0")
        return hotspot_room(pi.root)

    pi.install("--build", "standard", "--hotspot")
    models = ("Zero 2 W", "3 Model B", "3 Model B Plus", "4 Model B", "5 Model B")
    assert [room(model) for model in models] == [7, 7, 19, 19, 19]
    pi.install("--uninstall")
    assert room() == 7
    pi.install()
    assert room() == 19
    pi.install("--no-hotspot")
    assert room() == 7


def test_a_script_gets_none_unless_it_asks(pi):
    assert "--hotspot" in pi.install("--build", "standard").stderr
    assert not {PROFILE, COPY} & pi.files().keys()


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe", b"psk=abcdefghjk\n"])
def test_a_damaged_copy_is_named_and_the_installer_mends_it(pi, caplog, damage):
    pi.install("--build", "standard", "--hotspot")
    (pi.root / COPY).write_bytes(damage)
    assert load_hotspot(pi.root / COPY) is None
    assert "hotspot.nmconnection is damaged" in caplog.text
    pi.install()
    assert Profile(pi.root / PROFILE).text("wireless_security", "psk") == password(pi)
