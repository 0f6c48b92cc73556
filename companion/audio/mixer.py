"""Adds up what is sounding, a block at a time, on the stream's thread."""

from collections.abc import Iterable

import numpy as np

from companion.audio.playback import RATE, Playback
from companion.audio.samples import FULL_SCALE, Wave, frames

BLOCK = 294
"""13 ms, and a whole number of samples at 44.1 and 48 kHz too. Above 500 samples numpy would let
go of the interpreter at each step, and the stream would wait each time to get it back."""

_RISE = np.minimum(1, np.arange(BLOCK, dtype=np.float32) / frames(0.005))
_FALL = 1 - _RISE
_LONGEST_SLIP = frames(0.25)


def mix(playbacks: Iterable[Playback], heard_at: float) -> Wave | None:
    """The block that will be heard at that time, or None for silence. It is not limited yet."""
    total = None
    for playback in playbacks:
        if not playback.finished and (block := _take(playback, heard_at)) is not None:
            total = block if total is None else total + block
    return total


def _take(playback: Playback, heard_at: float) -> Wave | None:
    cut = playback.cut
    joining = not playback.started
    # After a short hitch the count follows the sound. After a long one the clock has gone on
    # without it, and the sound must catch up, or numbers would be heard twice.
    due = round((heard_at - playback.origin) * RATE)
    if due - playback.position > _LONGEST_SLIP:
        playback.position, joining = due, True
    start = playback.position
    if playback.clip is None or start >= len(playback.clip) or (cut and joining):
        playback.finished = True
        return None
    playback.origin = heard_at - start / RATE
    playback.position += BLOCK
    playback.started = True
    block = np.zeros(BLOCK, np.float32)
    piece = playback.clip[start : start + BLOCK]
    block[: len(piece)] = piece
    block /= FULL_SCALE
    if cut:
        block *= _FALL
        playback.finished = True
    elif joining and start:
        block *= _RISE
    return block
