"""Time and threads. Everything that waits is handed a loop, so a test can hand it a virtual one."""

from __future__ import annotations

import heapq
import itertools
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

Job = Callable[[], object]

_log = logging.getLogger(__name__)


class Timer:
    """A job that is due later."""

    def __init__(self, job: Job) -> None:
        self._job: Job | None = job

    def cancel(self) -> None:
        self._job = None

    @property
    def pending(self) -> bool:
        return self._job is not None

    def fire(self) -> None:
        job, self._job = self._job, None
        if job:
            job()


class Loop:
    """A queue of jobs, run one at a time in the order they fall due. Any thread may add one.

    A job that raises goes to `on_error`, and the loop carries on.
    """

    def __init__(self, origin: float | None = None) -> None:
        self.on_error: Callable[[Exception], None] = _log_error
        self._origin = time.monotonic() if origin is None else origin
        # A SimpleQueue, because that alone may be written from a signal handler.
        self._inbox: SimpleQueue[tuple[float, int, Timer]] = SimpleQueue()
        # Released to wake the loop. The inbox's own timed wait will not do: in Python 3.11 it
        # never ends if the time runs out just as it begins.
        self._asleep = threading.Lock()
        self._due: list[tuple[float, int, Timer]] = []
        self._order = itertools.count()
        self._stopped = False
        self._thread: threading.Thread | None = None

    def now(self) -> float:
        """Seconds since the box started, on the monotonic clock."""
        return time.monotonic() - self._origin

    def post(self, job: Job) -> Timer:
        return self.call_at(self.now(), job)

    def call_later(self, seconds: float, job: Job) -> Timer:
        return self.call_at(self.now() + seconds, job)

    def call_at(self, when: float, job: Job) -> Timer:
        timer = Timer(job)
        self._inbox.put((when, next(self._order), timer))
        if self._asleep.locked():
            with suppress(RuntimeError):  # another thread has just released it
                self._asleep.release()
        return timer

    def run(self) -> None:
        """Work on this thread until `stop`."""
        self._stopped = False
        while not self._stopped:
            self._step()

    def stop(self) -> None:
        """Make `run` return, after the jobs that are already due."""
        self.post(lambda: setattr(self, "_stopped", True))

    def worker(self, name: str) -> Loop:
        """A loop on a thread of its own, on the same clock, for work that may be slow."""
        worker = Loop(self._origin)
        worker._thread = threading.Thread(target=worker.run, name=name, daemon=True)
        worker._thread.start()
        return worker

    def finish(self, last_job: Job, timeout: float = 2.0) -> bool:
        """End a worker: wait for its due jobs and `last_job`. False if it is stuck."""
        assert self._thread, "only a worker can be finished"
        self.post(last_job)
        self.stop()
        self._thread.join(timeout)
        return not self._thread.is_alive()

    def _step(self) -> None:
        wait = self._next_due()
        if wait is None or wait > self.now():
            self._sleep_until(wait)
        else:
            self._fire_next()

    def _next_due(self) -> float | None:
        while not self._inbox.empty():
            heapq.heappush(self._due, self._inbox.get())
        while self._due and not self._due[0][2].pending:
            heapq.heappop(self._due)
        return self._due[0][0] if self._due else None

    def _sleep_until(self, when: float | None) -> None:
        self._asleep.acquire(timeout=-1 if when is None else max(0, when - self.now()))

    def _fire_next(self) -> None:
        try:
            heapq.heappop(self._due)[2].fire()
        except Exception as error:
            self.on_error(error)


class VirtualLoop(Loop):
    """A loop whose clock jumps to the next job. Its workers are itself, so a run is repeatable.

    An error in a job is raised to whoever runs the loop, unless `on_error` is replaced.
    """

    def __init__(self) -> None:
        super().__init__()
        self.on_error = _raise
        self._now = 0.0

    def now(self) -> float:
        return self._now

    def worker(self, name: str) -> Loop:
        return self

    def finish(self, last_job: Job, timeout: float = 2.0) -> bool:
        self.run_for(0)
        last_job()
        return True

    def run_for(self, seconds: float) -> None:
        """Let this much time pass."""
        end = self._now + seconds
        while (due := self._next_due()) is not None and due <= end:
            self._step()
        self._now = end

    def _sleep_until(self, when: float | None) -> None:
        if when is None:
            super()._sleep_until(None)
        else:
            self._now = when


def _log_error(error: Exception) -> None:
    _log.error("A job failed; the box carries on.", exc_info=error)


def _raise(error: Exception) -> None:
    raise error
