"""Linux input devices, through evdev, which is imported only if a build asks for one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from companion.devices.watcher import Watcher

EV_SYN, EV_KEY = 0, 1
SYN_DROPPED = 3
KEY_UP, KEY_DOWN = 0, 1
LED_NUM_LOCK = 0


class InputEvent(NamedTuple):
    """The fields of evdev's `InputEvent` that are used."""

    type: int
    code: int
    value: int


class InputDevice(Protocol):
    """The part of evdev's `InputDevice` that is used. Once unplugged, it raises `OSError`."""

    name: str

    def capabilities(self) -> Mapping[int, Sequence[int]]: ...

    def active_keys(self) -> list[int]: ...

    def grab(self) -> None: ...

    def set_led(self, led: int, value: int, /) -> None: ...

    def read(self) -> Iterable[InputEvent]:
        """The events that are waiting, or `BlockingIOError` if there are none."""

    def fileno(self) -> int: ...

    def close(self) -> None: ...


class Inputs(Protocol):
    """The input devices of a board."""

    def paths(self) -> list[str]:
        """The devices that are plugged in."""

    def open(self, path: str) -> InputDevice:
        """Open one. May raise `OSError`, or `ImportError` without evdev."""

    def watch(self, device: InputDevice, readable: Callable[[], None]) -> Callable[[], None]:
        """Call `readable`, on any thread, when there are events or the device has gone.

        Returns a function that ends this, which `readable` itself may call.
        """


class EvdevInputs:
    """The input devices in a folder such as /dev/input."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def paths(self) -> list[str]:
        # evdev's own list leaves out what we may not open, and that needs a different remedy.
        return sorted(str(path) for path in self._folder.glob("event*"))

    def open(self, path: str) -> InputDevice:
        import evdev

        device: InputDevice = evdev.InputDevice(path)
        return device

    def watch(self, device: InputDevice, readable: Callable[[], None]) -> Callable[[], None]:
        watcher = Watcher("numpad-reader", device.fileno(), readable)
        watcher.start()
        return watcher.stop
