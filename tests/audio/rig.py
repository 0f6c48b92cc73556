"""Voices and libraries that fail on demand, and an assembler to try them in."""

import json
from pathlib import Path
from queue import SimpleQueue

import numpy as np

from companion.audio.assembler import SpeechAssembler
from companion.audio.playback import RATE
from companion.base.loop import Loop
from companion.base.ports import CountPlan, CountStyle
from companion.settings.model import VoiceSettings
from tests.rigs.waiting import PATIENCE, until

FAKE_PIPER = Path(__file__).with_name("fake_piper")
ESPEAK = ("libespeak-ng.so.1", "libespeak.so.1")


def put_voice(folder, name="hum", **faults):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.onnx").write_text(json.dumps(faults))
    (folder / f"{name}.onnx.json").write_text("{}")
    return folder / f"{name}.onnx"


def is_hum(clip):
    """Whether the fake Piper said all of it: its hum is at 500 Hz."""
    power = np.abs(np.fft.rfft(clip)) ** 2
    near = np.abs(np.fft.rfftfreq(len(clip), 1 / RATE) - 500) < 20
    return power[near].sum() > 0.9 * power.sum()


class Uninstalled:
    """With `env`, a process cannot load these libraries until `install`."""

    def __init__(self, folder, *libraries):
        (folder / "lib").mkdir()
        self._files = [folder / "lib" / library for library in libraries]
        for file in self._files:
            file.touch()
        self.env = {"LD_LIBRARY_PATH": str(folder / "lib")}

    def install(self):
        for file in self._files:
            file.unlink()


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class AssemblerRig:
    """An assembler on its worker, asked from the test's thread."""

    def __init__(self, folder, name="espeak"):
        self.reports = []
        self._worker = Loop().worker("assembler")
        self._assembler = SpeechAssembler(
            self._worker,
            VoiceSettings(name=name),
            self.reports.append,
            data_dir=folder,
            cache_dir=folder / "cache",
        )

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        assert self._worker.finish(self._assembler.close, 30)

    def prepare(self, *parts):
        self._worker.post(lambda: self._assembler.prepare(parts, False))

    def set_voice(self, name, language="en"):
        self._worker.post(lambda: self._assembler.set_voice(name, language))

    def sentence(self, *parts):
        """Its sound, or None if there is none in time."""
        return self._ask(lambda deliver: self._assembler.sentence(parts, deliver))

    def spoken(self, *parts):
        """Its sound, however slow the machine."""
        return until(lambda: (clip := self.sentence(*parts)) is not None and [clip])[0]

    def count(self, seconds):
        plan = CountPlan(seconds, frozenset(), CountStyle.NUMBERS)
        return self._ask(lambda deliver: self._assembler.count(plan, deliver))

    def _ask(self, question):
        answers = SimpleQueue()
        self._worker.post(lambda: question(answers.put))
        return answers.get(timeout=PATIENCE)
