import json
import os
import subprocess
import sys

import pytest

from tests.rigs.browser import chromium, engine, open_page  # noqa: F401


class Command:
    """`companion`, as a process of its own, with a home of its own."""

    def __init__(self, folder):
        self.folder = folder
        homes = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")
        # With no ALSA settings there is no sound card, whatever the machine has.
        self.env = os.environ | {home: str(folder / home) for home in homes}
        self.env["ALSA_CONFIG_PATH"] = os.devnull

    def start(self, *args, **env):
        return subprocess.Popen(
            [sys.executable, "-m", "companion", *map(str, args)],
            cwd=self.folder,
            env=self.env | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def __call__(self, *args, **env):
        with self.start(*args, **env) as process:
            try:
                self.out, self.err = process.communicate(timeout=120)
            finally:
                process.kill()
        assert "Traceback" not in self.err, self.err
        return process.returncode

    def play(self, keys, *args, **env):
        (self.folder / "keys").write_text(keys)
        return self("run", "--keys", "keys", "--trace", "trace", "--no-web", *args, **env)

    def traced(self, event):
        lines = map(json.loads, (self.folder / "trace").read_text().splitlines())
        return [line for line in lines if line["event"] == event]


@pytest.fixture
def companion(tmp_path):
    return Command(tmp_path)
