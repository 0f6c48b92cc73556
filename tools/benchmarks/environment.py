"""Where the box is measured: a home folder and a sound sink of its own, and the load."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from companion.audio.samples import Wave, to_wave
from tests.rigs.sink import Sink, null_sink, shipped_clip

COMPANION = Path(sys.executable).with_name("companion")
_BUILD = Path(__file__).parents[2] / "config" / "standard.toml"
DIES_WITH_PARENT = ("setpriv", "--pdeathsig", "KILL")
"""Before a command, so that it does not outlive a benchmark that is killed."""


@dataclass(frozen=True, slots=True)
class Environment:
    folder: Path
    sink: Sink

    @property
    def env(self) -> dict[str, str]:
        places = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "TMPDIR")
        env = self.sink.env | dict.fromkeys(places, str(self.folder))
        return env | {"PYTHONDONTWRITEBYTECODE": ""}  # an installed box has its bytecode

    @property
    def settings(self) -> Path:
        return self.folder / "settings.toml"

    def clip(self, text: str) -> Wave:
        return to_wave(shipped_clip(text))


@contextmanager
def private_environment() -> Iterator[Environment]:
    with tempfile.TemporaryDirectory() as folder, null_sink() as sink:
        environment = Environment(Path(folder), sink)
        # So that a clip is recorded sample for sample, and can be taken out of the recording.
        settings = re.sub(r"volume = \d+", "volume = 10", _BUILD.read_text("utf-8"))
        environment.settings.write_text(settings, "utf-8")
        yield environment


@contextmanager
def busy_cores(cores: int) -> Iterator[None]:
    """A process for each, which spins at the same priority as the box."""
    with ExitStack() as stack:
        for _ in range(cores):
            spinner = subprocess.Popen(
                [*DIES_WITH_PARENT, sys.executable, "-c", "while True: pass"]
            )
            stack.enter_context(spinner)
            stack.callback(spinner.kill)
        yield
