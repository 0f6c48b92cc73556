"""The Wi-Fi network that an installed box makes when it finds none that it knows."""

import configparser
import logging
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
