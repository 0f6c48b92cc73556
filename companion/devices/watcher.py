"""A thread that sleeps until one of the kernel's devices has something to read."""

import os
import select
import threading
from collections.abc import Callable


class Watcher(threading.Thread):
    """Once started, it calls `readable` whenever the descriptor has events or has gone."""

    def __init__(self, name: str, descriptor: int, readable: Callable[[], None]) -> None:
        super().__init__(name=name, daemon=True)
        self._readable = readable
        self._stop_reader, self._stop_writer = os.pipe()
        self._poll = select.poll()
        self._poll.register(descriptor, select.POLLIN)
        self._poll.register(self._stop_reader, select.POLLIN)

    def run(self) -> None:
        while self._stop_reader not in dict(self._poll.poll()):
            self._readable()
        os.close(self._stop_reader)

    def stop(self) -> None:
        """Call it once, from any thread. It does not wait."""
        os.close(self._stop_writer)
