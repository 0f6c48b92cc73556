"""`--trace`: what happens, as JSON lines."""

import json
import logging
import threading
from contextlib import suppress
from pathlib import Path

from companion.core.errors import UserError
from companion.core.loop import Loop

_log = logging.getLogger(__name__)


class Trace:
    """Any thread may write to it. With no path it keeps nothing."""

    def __init__(self, loop: Loop, path: Path | None = None) -> None:
        self.ready_at = 0.0
        self._loop = loop
        self._lock = threading.Lock()
        try:
            self._file = path.open("w", encoding="utf-8", buffering=1) if path else None
        except OSError as error:
            raise UserError(f"Cannot write the trace {path}: {error.strerror}.") from error

    def write(self, event: str, **details: str | int) -> None:
        with self._lock:  # taken before the clock is read, so that `t` never goes back
            now = self._loop.now()
            if event == "ready":
                self.ready_at = now
            if self._file is None:
                return
            line = json.dumps({"t": round(now, 6), "event": event, **details})
            try:
                self._file.write(f"{line}\n")
            except OSError as error:
                _log.warning("The trace has stopped: %s.", error.strerror)
                self._close()

    def close(self) -> None:
        with self._lock:
            self._close()

    def _close(self) -> None:
        file, self._file = self._file, None
        if file:
            with suppress(OSError):
                file.close()
