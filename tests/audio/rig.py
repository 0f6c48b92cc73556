"""Voices and libraries that fail on demand, and a pipeline to try them in."""

import json
from pathlib import Path
from queue import SimpleQueue

import numpy as np

from companion.audio.pipeline import SpeechPipeline
from companion.audio.playback import RATE
from companion.core.loop import Loop
from companion.core.ports import CountPlan, CountStyle, Sentence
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


class VoiceRig:
    """A pipeline on its worker, asked from the test's thread."""

    def __init__(self, folder, name="natural", language="en"):
        self.reports = []
        settings = VoiceSettings(name=name, language=language)
        self.pipeline = SpeechPipeline(
            settings, Loop(), self.reports.append, data_dir=folder, cache_dir=folder / "cache"
        )

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.pipeline.close()

    def make(self, sound):
        answers = SimpleQueue()
        self.pipeline.make(sound, answers.put)
        return answers.get(timeout=PATIENCE)

    def sentence(self, *parts):
        """Its sound, or None if there is none in time."""
        return self.make(Sentence("", parts))

    def spoken(self, *parts):
        """Its sound, however slow the machine."""
        return until(lambda: (clip := self.sentence(*parts)) is not None and [clip])[0]

    def count(self, seconds):
        return self.make(CountPlan(seconds, frozenset(), CountStyle.NUMBERS))


def holds(sound, clip):
    """Whether the clip is in the sound, sample for sample."""
    return clip.tobytes() in sound.tobytes()
