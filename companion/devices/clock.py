"""Whether the date is known. Most Pis have no clock battery, and go on from when they stopped."""

import ctypes

from companion.devices.board import on_a_pi

_TIME_ERROR = 5
_TIMEX_BYTES = 256


def date_is_certain() -> bool:
    """A laptop's is taken on trust. A Pi's is, once a time server has set it."""
    return not on_a_pi() or 0 <= _clock_state() < _TIME_ERROR


def _clock_state() -> int:
    """The kernel's own answer, which holds for any time service. An empty request sets nothing."""
    return int(ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(_TIMEX_BYTES)))
