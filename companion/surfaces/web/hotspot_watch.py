"""Trouble on the box's own Wi-Fi network, which a phone cannot be told of by any page."""

import time
from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path

from companion.core.ports import Part
from companion.settings.hotspot import hotspot_room

LOST_SECONDS = 45.0
"""Time enough to join the Wi-Fi, and then to scan the page's code."""
ROOT = Path("/")

_ANSWERING = "0x2"
_LOST = (
    "A phone is on the hotspot, and has opened no page. Android goes round a Wi-Fi that has no "
    "internet: tell it to stay connected, or turn its mobile data off."
)


class HotspotWatch:
    """Reports a hotspot that may be full, and each device that joins it and opens no page.

    It goes by the kernel's table of neighbours, which needs no privilege. A device that has left
    may stay in that table, so the box says only that the hotspot *may* be full.
    """

    def __init__(self, report: Callable[[Part, str | None], object]) -> None:
        self._report = report
        self._joined: dict[str, float] = {}
        self._lost: set[str] = set()
        self._full = False

    def look(self, address: str | None, visitors: Container[str | None]) -> None:
        """`address` is the box's own on the hotspot, or None while it serves no phone there."""
        now, devices = time.monotonic(), _neighbours(address) if address else []
        full = bool(devices) and len(devices) >= hotspot_room(ROOT)
        if full != self._full:
            problem = f"The hotspot may be full, with {len(devices)} devices. Take one off it."
            self._report(Part.HOTSPOT, problem if full else None)
        self._joined = {device: self._joined.get(device, now) for device in devices}
        waited = (device for device, at in self._joined.items() if now - at >= LOST_SECONDS)
        lost = {device for device in waited if device not in visitors}
        if lost - self._lost or (self._lost and not lost):
            self._report(Part.PHONE, _LOST if lost else None)
        self._full, self._lost = full, lost


def _neighbours(address: str) -> list[str]:
    """The addresses in use on our /24."""
    network = f"{address.rpartition('.')[0]}."
    with suppress(OSError):
        rows = map(str.split, (ROOT / "proc/net/arp").read_text().splitlines())
        return [row[0] for row in rows if row[0].startswith(network) and row[2] == _ANSWERING]
    return []
