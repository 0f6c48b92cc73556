"""Stands in for Piper, which is 200 MB. Its "model" is JSON that says how it misbehaves.

It hums at 16 kHz, as Piper's smaller voices speak, for 0.1 s a character.
"""

import json
import math
import os
import time
from array import array
from pathlib import Path
from types import SimpleNamespace

# The real one starts onnxruntime as it is imported, which reads this.
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"

SynthesisConfig = SimpleNamespace
CYCLE = array("h", (round(9000 * math.sin(math.tau * n / 32)) for n in range(32)))


class PiperVoice:
    config = SimpleNamespace(sample_rate=16000)

    @classmethod
    def load(cls, model):
        voice = cls()
        voice.model = Path(model)
        voice.faults = json.loads(voice.model.read_text())
        return voice

    def synthesize(self, text, config, include_alignments):
        if text in self.faults.get("hangs", ()):
            self.model.with_suffix(".hung").touch()
            time.sleep(600)
        if text not in self.faults.get("mute", ()):
            each = round(1600 * self.faults.get("drawl", 1))
            size = each * len(text)
            sounds = [SimpleNamespace(phoneme=letter, num_samples=each) for letter in text]
            hum = (CYCLE * (1 + size // len(CYCLE)))[:size]
            yield SimpleNamespace(
                audio_int16_bytes=hum.tobytes(),
                phoneme_alignments=sounds if self.faults.get("aligned") else None,
            )
