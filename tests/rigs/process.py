"""The real `companion` command in a process of its own, followed through its trace."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

from tests.rigs.waiting import PATIENCE, until

_ROOT = Path(__file__).parents[2]
# Root ignores a file's permissions, unless it gives up the right to.
_OBEYING_PERMISSIONS = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]


class HomeFolder:
    """Somebody's computer. `env` is a sink's, so that no sound goes anywhere else."""

    def __init__(self, folder: Path, env: dict[str, str]) -> None:
        self.folder = folder
        self.data = folder / "data"
        self.journal = self.data / "journal.sqlite3"
        places = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")
        self.env = env | dict.fromkeys(places, str(folder))
        self._started = []

    def close(self) -> None:
        for box in self._started:
            box.kill()

    def command(self, *arguments):
        return subprocess.run(
            [sys.executable, "-m", "companion", *arguments],
            env=self.env,
            cwd=_ROOT,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )

    def export(self):
        done = self.command("export", "--data-dir", self.data)
        assert done.returncode == 0, done.stderr
        return done.stdout.removesuffix("\n").split("\n")

    def run(self, *options, keys, fast=True):
        """Start `companion run` with a key script."""
        script = self.folder / f"{len(self._started)}.keys"
        script.write_text(keys)
        options += ("--keys", script, *(["--fast"] if fast else []))
        return self._start(["companion"], options)

    def run_wired(self, *options, display=True):
        """Start it in real time, with its wires in reach of `BoxProcess.do`."""
        return self._start(["tests.rigs.wired_process", "lit" if display else "blind"], options)

    def _start(self, module, options):
        user = _OBEYING_PERMISSIONS if os.geteuid() == 0 and module != ["companion"] else []
        run = ["run", "--simulate", "--no-web", "--data-dir", self.data, *options]
        self._started.append(BoxProcess([*user, sys.executable, "-m", *module, *run], self.env))
        return self._started[-1]


class BoxProcess:
    """The trace and the terminal are pipes, so a full disk stops neither."""

    def __init__(self, command, env):
        self.events = []
        self.terminal = ""
        self._read = 0
        self._ended = False
        self._arrived = threading.Condition()
        self.process = subprocess.Popen(
            [*command, "--trace", "/dev/stdout"],
            env=env,
            cwd=_ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self._readers = [threading.Thread(target=job) for job in (self._follow, self._overhear)]
        for reader in self._readers:
            reader.start()

    def expect(self, kind, words="", **details):
        """Wait for such an event, later than the last one that was expected."""

        def find():
            for place, event in enumerate(self.events[self._read :], self._read + 1):
                text = event.get("text") or event.get("line", "")
                if event["event"] == kind and words in text and details.items() <= event.items():
                    self._read = place
                    return [event]
            return self._ended

        with self._arrived:
            found = self._arrived.wait_for(find, PATIENCE)
        assert isinstance(found, list), (kind, words, details, self.events[-12:], self.terminal)
        return found[0]

    def do(self, words):
        """After `run_wired`: press these keys, or do as `wired_process` lists."""
        self.process.stdin.write(f"{words}\n")
        self.process.stdin.flush()

    def expect_wires(self, **state):
        """Wait for the display, lights and buzzer to be so. They follow the trace by a moment."""

        def look():
            self.do("look")
            return state.items() <= self.expect("wires").items()

        until(look, f"the wires never came to {state}")

    def all(self, kind, detail):
        return [event[detail] for event in self.events if event["event"] == kind]

    @property
    def saved(self):
        return self.all("saved", "line")

    @property
    def said(self):
        return " ".join(self.all("say", "text"))

    def ended(self):
        """Wait for its exit status."""
        status = self.process.wait(PATIENCE)
        for reader in self._readers:
            reader.join()
        self.process.stdin.close()
        assert "Traceback" not in self.terminal, self.terminal
        return status

    def stop(self):
        self.process.terminate()
        return self.ended()

    def kill(self):
        self.process.kill()
        return self.ended()

    def _follow(self):
        with self.process.stdout as lines:
            for line in lines:
                with self._arrived:
                    self.events.append(json.loads(line))
                    self._arrived.notify()
        with self._arrived:
            self._ended = True
            self._arrived.notify()

    def _overhear(self):
        with self.process.stderr as lines:
            for line in lines:
                self.terminal += line
