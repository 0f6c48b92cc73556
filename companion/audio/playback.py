"""One sound on its way to the speaker."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.audio.samples import Clip

RATE = 22050
"""Samples a second, everywhere but at the device. Both engines speak at this rate."""


@dataclass(eq=False, slots=True)
class Playback:
    """The main loop starts it and may cut it. The stream plays it and corrects its `origin`.

    With no stream, or no clip, `origin` stays as it is, and so time carries on.
    """

    clip: Clip | None
    origin: float
    """When the first sample is heard, on the loop's clock."""
    position: int = 0
    """The next sample to mix."""
    cut: bool = False
    started: bool = False
    finished: bool = False

    def over(self, now: float) -> bool:
        if self.clip is None or self.finished or (self.cut and not self.started):
            return True
        return now > self.origin + len(self.clip) / RATE + 1
