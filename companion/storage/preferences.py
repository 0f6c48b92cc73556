"""What the menu remembers from one night to the next, such as the volume and saved names."""

import json
import logging
from pathlib import Path

from companion.core.loop import Loop, Timer
from companion.storage.data_folder import PREFERENCES_NAME, set_aside, write_atomically

FORMAT = 1
RETRY_SECONDS = 10.0

_log = logging.getLogger(__name__)


class Preferences:
    """JSON values by key. Whatever the disk does, they last at least until the box stops."""

    def __init__(self, data_dir: Path, loop: Loop) -> None:
        self.data_dir = data_dir
        self._path = data_dir / PREFERENCES_NAME
        self._values: dict[str, object] = {}
        self._may_write = True
        self._damaged = False
        self._read()
        self._worker = loop.worker("preferences")
        self._written = self._values
        self._retry: Timer | None = None
        self._closed = False

    def get(self, key: str) -> object | None:
        return self._values.get(key)

    def set(self, key: str, value: object) -> None:
        # Through JSON and back, so that `get` gives now what it will give after a restart. The
        # dictionary is replaced and never changed, because the worker may be writing the old one.
        self._values = {**self._values, key: json.loads(json.dumps(value))}
        self._worker.post(self._write)

    def close(self) -> None:
        """Wait briefly for the last change to be written."""
        if not self._closed:
            self._closed = True
            self._worker.finish(self._write)

    def _read(self) -> None:
        try:
            stored = json.loads(self._path.read_bytes())
        except FileNotFoundError:
            return
        except OSError:
            self._may_write = False  # it may be sound, so it is not ours to replace
            return
        except (ValueError, RecursionError):
            stored = None
        match stored:
            case {"format": int(version)} if version > FORMAT:
                _log.warning("%s is from a newer version, and is left untouched.", self._path)
                self._may_write = False
            case {"format": int(), "values": dict(values)}:
                self._values = values
            case _:
                _log.warning("%s is damaged; the menu starts from its defaults.", self._path)
                self._damaged = True

    def _write(self) -> None:
        if self._retry:
            self._retry.cancel()
        values = self._values
        if not self._may_write or values is self._written:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if self._damaged and self._path.exists():
                set_aside(self._path)
            self._damaged = False
            text = json.dumps({"format": FORMAT, "values": values}, indent=2)
            write_atomically(self._path, f"{text}\n".encode())
            self._written = values
        except OSError:
            if not self._closed:
                self._retry = self._worker.call_later(RETRY_SECONDS, self._write)
