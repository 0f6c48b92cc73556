"""A sound on its way to the speaker, and the callbacks that keep time with a count."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.core.loop import Loop, Timer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

RATE = 24000
"""Samples a second, everywhere but at the device. The shipped voices are at this rate."""


@dataclass(eq=False, slots=True)
class Playback:
    """A clip that is being played.

    The main loop starts it and may cut it. The stream plays it and corrects its `origin`.
    With no stream, or no clip, `origin` stays as it is, and so time carries on.
    """

    clip: NDArray[np.int16] | None
    origin: float
    """When the first sample is heard, on the loop's clock."""
    position: int = 0
    """The next sample to mix."""
    cut_at: float | None = None
    """When it was last heard, if it has been cut off."""
    started: bool = False
    finished: bool = False
    can_be_muted: bool = True

    def over(self, now: float) -> bool:
        if self.clip is None or self.finished or (self.cut_at is not None and not self.started):
            return True
        return now > self.origin + len(self.clip) / RATE + 1


Played = Callable[[Playback, float], None]
"""Told of each playback as it starts, and of its gain."""


class Beat:
    """A count's callbacks: `number` as each second starts, and `done` when the last is over.

    Each is timed from the playback's origin as it stands, so lateness never adds up.
    """

    def __init__(
        self, loop: Loop, seconds: int, number: Callable[[int], None], done: Callable[[], None]
    ) -> None:
        self._loop = loop
        self._seconds = seconds
        self._number = number
        self._done = done
        self._called = 0
        self._timer: Timer | None = None

    @property
    def over(self) -> bool:
        return self._called > self._seconds

    def follow(self, playback: Playback, shift: float = 0.0) -> None:
        """Go on from the next number, `shift` seconds after each is heard."""

        def due() -> float:
            return playback.origin + shift + self._called

        def strike() -> None:
            if due() > self._loop.now() + 0.001:  # the stream has slipped since this was set
                self._timer = self._loop.call_at(due(), strike)
                return
            self._called += 1
            if self.over:
                self._done()
            else:
                # Set first, so that `number` may stop the beat, or raise, with no harm.
                self._timer = self._loop.call_at(due(), strike)
                self._number(self._called)

        self.stop()
        if not self.over:
            self._timer = self._loop.call_at(due(), strike)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
