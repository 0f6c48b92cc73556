"""The callbacks of a count."""

from collections.abc import Callable

from companion.audio.playback import Playback
from companion.base.loop import Loop, Timer


class Beat:
    """Calls `number` as each second of a playback starts, and `done` when the last is over.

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
