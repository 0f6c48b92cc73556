"""The sound checks of `doctor`. Each says what it found, or raises the cause and the remedy."""

import time
from pathlib import Path

from companion.audio.device import silence_libraries
from companion.audio.playback import RATE
from companion.audio.stream import Stream
from companion.audio.synthesizer import Synthesizer, voice_spec
from companion.settings.model import SoundSettings, VoiceSettings


def check_output(sound: SoundSettings) -> str:
    """Open the device that the box would use, and give its name."""
    silence_libraries()
    stream = Stream(sound.device, time.monotonic, lambda heard_at: None)
    stream.close()
    return stream.device.name


def check_speech(voice: VoiceSettings, data_dir: Path) -> str:
    """Render a word afresh in the chosen voice."""
    engine = Synthesizer(voice_spec(voice.name, voice.rate, data_dir, voice.language))
    try:
        return f'{voice.name} says "ready" in {len(engine.render("ready.")) / RATE:.1f} s'
    finally:
        engine.stop()
