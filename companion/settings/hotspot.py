"""The Wi-Fi network that an installed box makes when it finds none that it knows."""

import configparser
import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from companion.settings.load import default_config_path

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Hotspot:
    """The network's name and password, and the address that the box has only while it is up."""

    name: str
    password: str
    address: str


def default_hotspot_path() -> Path:
    return default_config_path().with_name("hotspot.nmconnection")


def hotspot_room(root: Path) -> int:
    """How many devices the Pi's Wi-Fi chip is sure to take. Only the 43455 has roomier firmware."""
    with suppress(OSError):
        firmware = (root / "etc/alternatives/cyfmac43455-sdio.bin").readlink()
        model = (root / "proc/device-tree/model").read_bytes()
        if "minimal" in firmware.name and re.search(rb"Pi (3 Model . Plus|4 |5)", model):
            return 19
    return 7


def load_hotspot(path: Path) -> Hotspot | None:
    """Read the installer's copy of the NetworkManager profile. None if there is no usable one."""
    profile = configparser.ConfigParser(interpolation=None)
    try:
        if not profile.read(path, "utf-8"):
            return None
        address, _, _ = profile.get("ipv4", "address1").partition("/")
        return Hotspot(profile.get("wifi", "ssid"), profile.get("wifi-security", "psk"), address)
    except (configparser.Error, UnicodeError):
        _log.warning("%s is damaged, so there is no Wi-Fi code. Run scripts/install again.", path)
        return None
