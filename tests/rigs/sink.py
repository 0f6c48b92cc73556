"""A private PulseAudio sink that plays in real time, and ways to find sounds in its recording."""

import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
import wave
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from companion.audio.clips import RenderedClips, ShippedClips
from companion.audio.playback import RATE
from companion.audio.samples import Clip
from companion.audio.synthesizer import voice_spec
from companion.audio.voices import shipped_path
from companion.settings.model import VoiceSettings
from tests.rigs.waiting import until

Samples = NDArray[Any]

HEARD = 0.5
"""The least score of a clip that was played. On a busy machine, a gap in it may halve it."""

_STILL_ON_ITS_WAY = 0.2


class Sink:
    """`env` is the whole environment for a child that is to play here, and nowhere else."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._server: subprocess.Popen[bytes] | None = None
        self.alsa_config = folder / "asound.conf"
        self.alsa_config.write_text("pcm.!default { type pulse }\n")
        (folder / "client.conf").write_text("autospawn = no\n")
        self.env = os.environ | {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_CLIENTCONFIG": str(folder / "client.conf"),
            "PULSE_COOKIE": str(folder / "cookie"),
            "ALSA_CONFIG_PATH": str(self.alsa_config),
            "JACK_DEFAULT_SERVER": folder.name,  # PortAudio also looks for JACK: let it find none
            "JACK_NO_START_SERVER": "1",
        }

    def start(self) -> None:
        """Plug the speaker in."""
        private = ("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH")
        socket = self._folder / "socket"
        socket.unlink(missing_ok=True)
        self._server = subprocess.Popen(
            [
                *("setpriv", "--pdeathsig", "KILL"),  # or a test that is killed would leave it
                *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"),
                # Without norewinds, an idle sink sleeps for two seconds at a time.
                *("-L", f"module-null-sink sink_name=table rate={RATE} channels=1 norewinds=1"),
                *("-L", f"module-native-protocol-unix socket={socket} auth-anonymous=1"),
            ],
            env=self.env | dict.fromkeys(private, str(self._folder)),
            stderr=subprocess.DEVNULL,
        )
        until(socket.exists, "PulseAudio did not start")

    def stop(self) -> None:
        """Pull the speaker out."""
        if self._server:
            self._server.kill()
            self._server.wait()
            self._server = None

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """The device is there, and takes no sound."""
        assert self._server
        self._server.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._server.send_signal(signal.SIGCONT)

    @property
    def in_use(self) -> bool:
        """Whether a program has a stream open to it."""
        command = ["pactl", "list", "short", "sink-inputs"]
        return bool(subprocess.run(command, env=self.env, capture_output=True).stdout)

    @contextmanager
    def record(self) -> Iterator["Recording"]:
        """Gives a Recording, which is complete when the block ends."""
        recording = Recording()
        command = ["parec", "-d", "table.monitor", "--raw", "--format=s16le", "--channels=1"]
        command += [f"--rate={RATE}", "--latency-msec=10"]
        with subprocess.Popen(
            command, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0
        ) as parec:
            reader = threading.Thread(target=recording.read, args=(parec.stdout,))
            reader.start()
            try:
                until(lambda: recording.seconds, "the recording did not start")
                yield recording
                enough = recording.seconds + _STILL_ON_ITS_WAY
                until(lambda: recording.seconds >= enough or parec.poll() is not None)
            finally:
                parec.terminate()
                reader.join()


@contextmanager
def null_sink(*, started: bool = True) -> Iterator[Sink]:
    folder = Path(tempfile.mkdtemp(prefix="sink"))  # a socket's path must be short
    sink = Sink(folder)
    try:
        if started:
            sink.start()
        yield sink
    finally:
        sink.stop()
        shutil.rmtree(folder)


class Recording:
    def __init__(self) -> None:
        self._data = bytearray()
        self._arrivals: list[tuple[float, float]] = []

    def read(self, pipe: IO[bytes]) -> None:
        while chunk := pipe.read(65536):
            self._data += chunk
            self._arrivals.append((self.seconds, time.monotonic()))

    @property
    def seconds(self) -> float:
        return len(self._data) // 2 / RATE

    @property
    def samples(self) -> Samples:
        """From -1 to 1, at RATE."""
        data = bytes(self._data)
        return np.frombuffer(data, np.int16, len(data) // 2) / 32768

    def wait_for(self, clip: Samples) -> None:
        until(
            lambda: len(self._data) and find(self.samples, clip).score > HEARD, "it was not heard"
        )

    def clock(self, seconds: float) -> float:
        """The `time.monotonic()` at which this point of the recording was played.

        Sound can only arrive late, so the promptest arrival nearby gives the time.
        """
        return seconds + min(at - upto for upto, at in self._arrivals if abs(upto - seconds) < 0.5)

    def save(self, path: Path) -> None:
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(self._data)


@dataclass(frozen=True)
class Match:
    seconds: float
    score: float
    """1 for the clip itself at any volume. Another word in the same voice seldom passes 0.8."""


def likeness(samples: Samples, clip: Samples) -> Samples:
    """The normalised cross-correlation with `clip`, from each sample on."""
    clip = np.asarray(clip, float)
    size = 1 << (len(samples) + len(clip)).bit_length()
    spectrum = np.fft.rfft(samples, size) * np.conj(np.fft.rfft(clip, size))
    products = np.fft.irfft(spectrum, size)[: len(samples)]
    energy = np.cumsum(np.square(np.pad(np.asarray(samples, float), (1, len(clip)))))
    under = (energy[len(clip) :] - energy[: -len(clip)])[: len(samples)]
    scores: Samples = products / np.sqrt(np.maximum(under, 1e-4) * np.square(clip).sum())
    return scores


def find(samples: Samples, clip: Samples, start: float = 0.0, end: float | None = None) -> Match:
    """Where `clip` fits best, beginning between those seconds."""
    first = max(0, round(start * RATE))
    last = len(samples) if end is None else round(end * RATE)
    scores = likeness(samples[first : last + len(clip)], clip)[: last - first]
    return Match((first + int(scores.argmax())) / RATE, float(scores.max()))


def find_all(samples: Samples, clip: Samples, least: float = 0.9) -> list[Match]:
    """Every place where `clip` is heard, in order."""
    scores = likeness(samples, clip)
    matches = []
    while scores[best := int(scores.argmax())] >= least:
        matches.append(Match(best / RATE, float(scores[best])))
        scores[max(0, best - len(clip)) : best + len(clip)] = 0
    return sorted(matches, key=lambda match: match.seconds)


def cached_clip(
    cache_dir: Path,
    text: str,
    *,
    voice: str = "espeak",
    data_dir: Path = Path(),
    language: str = "en",
) -> Clip | None:
    """The clip that an engine rendered. It never says a word quite the same twice."""
    spec = voice_spec(voice, VoiceSettings().rate, data_dir, language)
    return RenderedClips(spec.folder(cache_dir)).clip(text)


@cache
def shipped_clip(text: str, language: str = "en") -> Clip:
    """What the box plays by default, such as "12." for a number of the count."""
    clip = ShippedClips(shipped_path(language)).clip(text)
    assert clip is not None, f"the shipped voice lacks {text!r}"
    return clip
