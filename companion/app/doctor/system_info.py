"""What the kernel tells of the machine, without anything being opened or claimed."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path, PurePath

from companion.core.text import printable


@dataclass(frozen=True, slots=True)
class SystemInfo:
    """The facts in /dev, /proc and /sys under `root`."""

    root: Path

    @property
    def dev(self) -> Path:
        return self.root / "dev"

    def box_is_running(self) -> bool:
        return any(self._is_box(process.name) for process in self.root.glob("proc/[0-9]*"))

    def card_held_by_box(self) -> str | None:
        """The name of the sound card through which a running box is playing."""
        for status in sorted(self.root.glob("proc/asound/card[0-9]*/pcm*p/sub*/status")):
            for line in _read(status).splitlines():
                field, _, value = line.partition(":")
                if field.strip() == "owner_pid" and self._is_box(value.strip()):
                    return printable(_read(status.parents[2] / "id"))
        return None

    def bus_hz(self, bus: int) -> int | None:
        with suppress(OSError):
            node = self.root / f"sys/bus/i2c/devices/i2c-{bus}/of_node"
            return int.from_bytes((node / "clock-frequency").read_bytes(), "big")
        return None

    def wifi_is_blocked(self) -> bool:
        switches = self.root.glob("sys/class/rfkill/*")
        return any((_read(it / "type"), _read(it / "soft")) == ("wlan\n", "1\n") for it in switches)

    def _is_box(self, pid: str) -> bool:
        words = _read(self.root / "proc" / pid / "cmdline").split("\0")
        return any(
            (PurePath(program).name, command) == ("companion", "run")
            for program, command in pairwise(words)
        )


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8", "replace")
    except OSError:  # a process may end at any moment
        return ""
