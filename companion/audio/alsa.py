"""What PortAudio does not tell or do on Linux: ALSA's settings, its cards and their volume."""

import ctypes
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from companion.core.errors import UserError
from companion.core.text import excerpt

_NO_SETTINGS = (
    "There is no sound output, because ALSA's settings are empty or broken. "
    "Check /etc/asound.conf, ~/.asoundrc and ALSA_CONFIG_PATH."
)
_INPUTS = re.compile(rb"\b(mic|sidetone|loopback|line in|line$)", re.IGNORECASE)
"""The controls that pass a card's own input to its speaker, which would hiss or howl."""


@cache
def _library() -> ctypes.CDLL | None:
    with suppress(OSError):
        return ctypes.CDLL("libasound.so.2")
    return None


def _setting(alsa: ctypes.CDLL, name: bytes) -> ctypes.c_void_p | None:
    everything, entry = ctypes.c_void_p.in_dll(alsa, "snd_config"), ctypes.c_void_p()
    if alsa.snd_config_update() < 0 or not everything:
        raise UserError(_NO_SETTINGS)
    return None if alsa.snd_config_search(everything, name, ctypes.byref(entry)) else entry


def vet_settings() -> None:
    """PortAudio tries every ALSA plug-in as it starts, and aborts the process if there is none.

    The Dolby encoder is hidden from it. That one loads FFmpeg, which keeps 16 MB for good, and
    leaks 12 KB more at each try for a missing speaker.
    """
    if alsa := _library():
        if dolby := _setting(alsa, b"pcm.a52"):
            alsa.snd_config_delete(dolby)
        if not _setting(alsa, b"pcm"):
            raise UserError(_NO_SETTINGS)


def own_card() -> str | None:
    """The card that the installer made the default output. None unless the box is installed."""
    name = ctypes.c_char_p()
    if (alsa := _library()) and (entry := _setting(alsa, b"defaults.table-companion.card")):
        alsa.snd_config_get_string(entry, ctypes.byref(name))
    return os.fsdecode(name.value) if name.value else None


def explain_absence(card: str | None, root: Path = Path("/")) -> None:
    """Raise the cause, if the kernel shows why this card, or every card, is no output."""
    number = "*"
    if card:
        link = root / "proc/asound" / card
        if not link.exists():
            raise UserError(
                f"The box's own sound card, {excerpt(card)}, is missing. Plug in the USB speaker, "
                "or check the amplifier's line in config.txt and reboot."
            )
        number = link.resolve().name.removeprefix("card")
    for pattern in (f"controlC{number}", f"pcmC{number}D*p"):
        for node in root.glob(f"dev/snd/{pattern}"):
            if not os.access(node, os.R_OK | os.W_OK):
                raise UserError(
                    f"There is no permission to use {node}. "
                    "Add this user to the audio group, and log in again."
                )


def turn_up(card: str) -> None:
    """Set its outputs to full and unmute them, which leaves the volume to the menu.

    ALSA starts a new card at -20 dB. A card that has gone, or has no controls, is left alone.
    """
    mixer = ctypes.c_void_p()
    if not (alsa := _library()) or alsa.snd_mixer_open(ctypes.byref(mixer), 0):
        return
    alsa.snd_mixer_first_elem.restype = alsa.snd_mixer_elem_next.restype = ctypes.c_void_p
    alsa.snd_mixer_selem_get_name.restype = ctypes.c_char_p
    alsa.snd_mixer_attach(mixer, os.fsencode(f"hw:{card}"))
    alsa.snd_mixer_selem_register(mixer, None, None)
    alsa.snd_mixer_load(mixer)
    least, most = ctypes.c_long(), ctypes.c_long()
    limits = ctypes.byref(least), ctypes.byref(most)
    control = ctypes.c_void_p(alsa.snd_mixer_first_elem(mixer))
    while control:
        if not _INPUTS.search(alsa.snd_mixer_selem_get_name(control)):
            if alsa.snd_mixer_selem_get_playback_volume_range(control, *limits) == 0:
                alsa.snd_mixer_selem_set_playback_volume_all(control, most)
            alsa.snd_mixer_selem_set_playback_switch_all(control, 1)
        control = ctypes.c_void_p(alsa.snd_mixer_elem_next(control))
    alsa.snd_mixer_close(mixer)
