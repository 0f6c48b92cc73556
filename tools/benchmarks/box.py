"""The box in a process of its own, followed through its trace."""

import json
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tools.benchmarks.environment import COMPANION, DIES_WITH_PARENT, Environment
from tools.benchmarks.figures import Unmeasured

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo")
PATIENCE = 180.0
_TAP = 0.06


@dataclass(frozen=True, slots=True)
class Event:
    at: float
    """By `time.monotonic()`: the box's own stamp if it is `wired`, or else when it was read."""
    kind: str
    detail: object


class Box:
    """Starts a round of Ocho Rojo. If it is `wired`, its keys can be pressed."""

    def __init__(self, environment: Environment, players: Sequence[str], wired: bool) -> None:
        self.events: list[Event] = []
        folder = Path(tempfile.mkdtemp(dir=environment.folder))
        self._terminal = folder / "terminal"
        program = [sys.executable, "-m", "tools.benchmarks.wired"]
        command = [
            *DIES_WITH_PARENT,
            *(program if wired else [COMPANION]),
            *("run", "--simulate", "--players", ",".join(players), "--game", "ocho-rojo"),
            *("--config", environment.settings, "--data-dir", folder / "data"),
            *("--port", "0", "--trace", "/dev/stdout"),
        ]
        with self._terminal.open("wb") as terminal:
            self.launched = time.monotonic()
            self.process = subprocess.Popen(
                list(map(str, command)),
                env=environment.env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=terminal,
            )
        self._reader = threading.Thread(target=self._follow)
        self._reader.start()

    @property
    def url(self) -> str:
        def told() -> list[str]:
            return re.findall(r"ready, at (\S+)\n", self._terminal.read_text())

        self.wait_until(told, "give its address")
        return told()[0]

    def all(self, kind: str) -> list[Event]:
        return [event for event in self.events if event.kind == kind]

    def wait_until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise Unmeasured(f"The box did not {what}. {self._terminal.read_text()}")
            time.sleep(0.05)

    def press(self, key: str, then: float = 0.2) -> float:
        """Give the time just before the contact closed, `then` seconds after it."""
        closed = time.monotonic()
        self._move("down", key)
        time.sleep(_TAP)
        self._move("up", key)
        time.sleep(then - _TAP)
        return closed

    def close(self) -> None:
        with self.process:
            self.process.terminate()
            self._reader.join(10)
            self.process.kill()

    def _move(self, move: str, key: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{move} {key}\n".encode())
        self.process.stdin.flush()

    def _follow(self) -> None:
        assert self.process.stdout
        origin = None
        for line in self.process.stdout:
            read_at = time.monotonic()
            fields = json.loads(line)
            kind, stamp = fields.pop("event"), fields.pop("t")
            if kind == "origin":
                origin = stamp
            else:
                at = read_at if origin is None else origin + stamp
                self.events.append(Event(at, kind, next(iter(fields.values()), None)))


@contextmanager
def running(
    environment: Environment, players: Sequence[str] = NAMES, *, wired: bool = False
) -> Iterator[Box]:
    box = Box(environment, players, wired)
    try:
        box.wait_until(lambda: box.all("ready"), "start")
        yield box
    finally:
        box.close()
