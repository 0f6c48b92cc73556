"""The sound of a party: eight people who all talk at once."""

from pathlib import Path

import numpy as np

from companion.app.voice_install import add_voices
from companion.audio.playback import RATE
from companion.audio.samples import Wave, loudness, resample, to_wave
from companion.audio.synthesizer import Synthesizer, voice_spec

TALKERS = ("en_US-john-medium", "en_US-ljspeech-medium")
_PITCHES = (0.88, 0.96, 1.04, 1.14)
"""Each voice is played at these speeds, to make four people of it."""
_SECONDS = 40
_CHATTER = (
    "We missed the last bus and had to walk home along the river in the rain.",
    "Has anybody seen my jacket, because I left it on the sofa by the window.",
    "She told me the kitchen would be finished by spring, but I doubt it.",
    "That film was much too long, although the music was really quite good.",
    "Put some more crisps in the bowl while you are up, would you please.",
    "My brother is moving to the coast next month to start a new job.",
    "I never thought they would win after such a dreadful first half.",
    "You should try the little bakery behind the station on a Sunday morning.",
)


def babble(data_dir: Path) -> Wave:
    """With a root mean square of 1. It is made once, and kept."""
    kept = data_dir / f"babble-{RATE}.npy"
    if not kept.exists():
        chance, room = np.random.default_rng(0), np.zeros(_SECONDS * RATE, np.float32)
        for talker in TALKERS:
            list(add_voices(talker, data_dir, print))
            engine = Synthesizer(voice_spec(talker, 175, data_dir))
            lines = [to_wave(engine.render(line)) for line in _CHATTER]
            engine.stop()
            for pitch in _PITCHES:
                talk = np.concatenate([lines[n] for n in chance.permutation(len(lines))])
                talk = resample(np.roll(talk, chance.integers(len(talk))), round(RATE * pitch))
                room += np.resize(talk, len(room))
        np.save(kept, room / room.std())
    loaded: Wave = np.load(kept)
    return loaded


def in_babble(wave: Wave, room: Wave, decibels_down: float, seed: int) -> Wave:
    """The babble's level is set from the voice's while it sounds, so pauses earn nothing."""
    start = np.random.default_rng(seed).integers(len(room) - len(wave))
    return wave + room[start : start + len(wave)] * loudness(wave) * 10 ** (-decibels_down / 20)
