"""The output device, found through PortAudio with none of its chatter."""

import atexit
import ctypes
import logging
import os
import platform
import shutil
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from companion.audio import alsa
from companion.core.errors import UserError
from companion.core.text import excerpt, printable

_RATES = (48000, 44100)
"""Those that cards really have. ALSA would take any other, and convert it harshly."""
_LEAST_LATENCY = 0.04
_MOST_LATENCY = 0.2


@dataclass(frozen=True, slots=True)
class Device:
    index: int
    name: str
    rate: int
    latency: float
    """The buffer to ask for. Windows stutters with less than the 90 ms that it suggests."""


@cache
def silence_libraries() -> None:
    """Keep ALSA's, JACK's and PortAudio's chatter off the terminal, and our own messages on it."""
    # sounddevice points descriptor 2 at nothing while PortAudio starts, which would swallow
    # whatever another thread printed just then.
    if (original := sys.__stderr__) and sys.stderr is original:
        with suppress(OSError):
            sys.stderr = os.fdopen(os.dup(2), "w", 1, original.encoding, original.errors)
        for handler in logging.root.handlers:
            if isinstance(handler, logging.StreamHandler) and handler.stream is original:
                handler.setStream(sys.stderr)
    # They also print when a device goes, all through C's stderr, which Python does not use.
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.fopen.restype = ctypes.c_void_p
        if nowhere := libc.fopen(os.devnull.encode(), b"we"):
            ctypes.c_void_p.in_dll(libc, "stderr").value = nowhere


def take_precedence() -> None:
    """Let this thread, and the stream's that it starts, keep the beat on a busy machine.

    It takes root, or LimitNICE in a service. Only Linux has a priority for each thread.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), -11)


def portaudio() -> Any:
    """The sounddevice module, with a fresh list of devices. No stream may be open."""
    known = "sounddevice" in sys.modules
    try:
        if sys.platform == "linux" and not known:
            ctypes.CDLL("libportaudio.so.2")  # sounddevice would search for it with a compiler
        if known and sys.modules["sounddevice"]._initialized:
            sys.modules["sounddevice"]._terminate()  # it looks for devices only as it starts
        alsa.vet_settings()
        import sounddevice

        if known:
            sounddevice._initialize()
    except OSError as error:
        how = ": sudo apt install libportaudio2" if shutil.which("apt") else " and start again."
        raise UserError(f"PortAudio is not installed. Install it{how}") from error
    except UserError:
        raise
    except Exception as error:
        raise _no_start(error) from error
    atexit.unregister(sounddevice._exit_handler)  # it hangs on a device that has stalled
    return sounddevice


def choose(sounddevice: Any, wanted: str) -> Device:
    """The output with `wanted` in its name, or the default one if that is empty."""
    try:
        outputs = [found for found in sounddevice.query_devices() if found["max_output_channels"]]
    except (sounddevice.PortAudioError, UnicodeError) as error:
        raise _no_start(error) from error
    card = alsa.own_card()
    if card and wanted.casefold() in ("", "default"):
        # While ALSA's default is missing, PortAudio passes off the jack or the TV as the default.
        matches = [found for found in outputs if found["name"] == "default"]
        if not matches:
            alsa.explain_absence(card)
            raise unusable(card)
    elif wanted:
        matches = [found for found in outputs if wanted.casefold() in found["name"].casefold()]
        matches.sort(key=lambda found: found["name"].casefold() != wanted.casefold())
    else:
        default = sounddevice.default.device["output"]
        matches = sorted(outputs, key=lambda found: found["index"] != default)
    if not matches:
        alsa.explain_absence(None)
        if not outputs:
            raise UserError("There is no sound output. Plug in a speaker or a sound card.")
        names = ", ".join(printable(found["name"]) for found in outputs)
        raise UserError(
            f"No sound output has {excerpt(wanted)} in its name. "
            f"Plug it in, or set device under [sound] to one of: {names}."
        )
    index, name = matches[0]["index"], printable(matches[0]["name"])
    latency = min(max(matches[0]["default_low_output_latency"], _LEAST_LATENCY), _MOST_LATENCY)
    for rate in _RATES:
        with suppress(sounddevice.PortAudioError):
            sounddevice.check_output_settings(index, 1, "float32", samplerate=rate)
            return Device(index, name, rate, latency)
    raise unusable(name)


def _no_start(error: Exception) -> UserError:
    return UserError(f"Sound will not start ({printable(str(error))}). Check the sound card.")


def unusable(name: str) -> UserError:
    return UserError(
        f'The sound output "{name}" will not open. '
        "Close whatever is using it, or set another device under [sound]."
    )
