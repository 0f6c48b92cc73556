"""The limits on what a page may ask of the box. Each is far beyond what our own pages need."""

import time

CONNECTIONS = 128
"""On one listener. A browser that is loading a page opens up to six."""
CONNECTIONS_FROM_ONE = 32
"""From one address on the network, so that one device cannot take every place."""
REQUEST_SECONDS = 10.0
"""A connection that has asked for nothing by then loses its place."""
HEARTBEAT_SECONDS = 5.0
"""A page that is quiet for this long is pinged, and has half as long again to answer."""
MESSAGE_BYTES = 2048
MESSAGES_A_SECOND = 40
MESSAGES_AT_ONCE = 120
TAPS_A_SECOND = 10
"""Fewer for a phone, since each of its messages is work for the main loop."""
TAPS_AT_ONCE = 30
GUESSES_AT_ONCE = 5
"""Wrong join codes from one address. All addresses together have `GUESSERS` times as many."""
SECONDS_A_GUESS = 12
GUESSERS = 6
RECAPS_WAITING = 16


class RateLimit:
    """A token bucket: so many at once, and so many more each second."""

    def __init__(self, at_once: float, a_second: float) -> None:
        self._most = self._left = at_once
        self._rate = a_second
        self._at = time.monotonic()

    @property
    def spent(self) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._at) * self._rate)
        self._at = now
        return self._left < 1

    def take(self) -> bool:
        if self.spent:
            return False
        self._left -= 1
        return True
