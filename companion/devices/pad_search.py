"""Which input devices are the number pad, and what to say when none is."""

import errno

from companion.base.text import excerpt, fold
from companion.devices.inputs import EV_KEY, InputDevice
from companion.devices.layout import NUMPAD

_DIGITS = {each.codes[0] for each in NUMPAD if each.key.digit is not None}


def is_pad(wanted: str, device: InputDevice, path: str) -> bool:
    named = any(fold(wanted) in fold(name) for name in (device.name, path))
    return named and _DIGITS.issubset(device.capabilities().get(EV_KEY, ()))


def describe_missing(wanted: str, trouble: Exception | None) -> str:
    """Why no pad was found, given the last error on the way, and the remedy."""
    if isinstance(trouble, ImportError):
        return (
            "The number pad needs evdev. Run `sudo apt install python3-evdev`, "
            "and use a venv that was made with --system-site-packages."
        )
    if isinstance(trouble, PermissionError):
        return "The number pad may not be read. Run `sudo adduser $USER input`, then log in again."
    if isinstance(trouble, OSError) and trouble.errno == errno.EBUSY:
        return "Another program has taken the number pad. Stop it."
    if wanted:
        return f"No number pad matches {excerpt(wanted)}. Plug it in, or correct numpad.device."
    return "The number pad is unplugged. Plug it in."
