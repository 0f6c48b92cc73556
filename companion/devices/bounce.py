"""Telling a press from a contact that is still rattling."""

import math

BOUNCE_SECONDS = 0.011
"""A contact may rattle for 10 ms, so one that stays as it is for longer has settled."""


class Edges:
    """Follows the edges on a pin that a contact pulls low.

    It goes by the time that the kernel stamped on each edge, so it is right however late they are
    delivered. The kernel reads a level only after the edge, so only a burst's last can be trusted.
    """

    def __init__(self, high: bool) -> None:
        self.high = high
        self._at = -math.inf
        self._rested = high

    def is_press(self, at: float, high: bool) -> bool:
        """Take an edge. True for the first fall after the pin has rested high."""
        if at - self._at > BOUNCE_SECONDS:
            self._rested = self.high
        self._at, self.high = at, high
        if high or not self._rested:
            return False
        self._rested = False
        return True
