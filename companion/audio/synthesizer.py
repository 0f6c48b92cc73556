"""A speech engine in a child process, with a time limit and a check of what comes back."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from companion.audio.samples import (
    Clip,
    Wave,
    brighten,
    compress,
    fade,
    frames,
    level,
    resample,
    to_clip,
    to_wave,
    trim,
)
from companion.audio.speech_text import in_words, is_number
from companion.audio.voices import find_model, is_default, voice_folder
from companion.base.errors import UserError
from companion.base.language import ENGLISH, Language, load_language
from companion.base.text import excerpt, printable

_LONGEST_NUMBER = frames(0.9)
_SIGNS = {
    "eSpeak-ng installed": "is not installed",
    "INVALID_PROTOBUF": "is damaged",
    "no such language": "does not speak this language",
}


class SpeechError(UserError):
    """An engine did not speak. The message gives the cause and the remedy."""


@dataclass(frozen=True, slots=True)
class VoiceSpec:
    """How to run one voice."""

    title: str
    language: Language
    remedy: str
    time_limit: float
    """For one text, with the engine's start, on the slowest Pi."""
    arguments: Callable[[], tuple[str, ...]]
    """For the child process. Asked at each start, since a voice may be added while the box runs."""
    identity: Callable[[], str]
    """Differs whenever the sound would."""
    muffled: bool = False
    heavy: bool = False
    """Whether its engine takes a good part of a small Pi's memory."""


def voice_spec(name: str, words_a_minute: int, data_dir: Path, code: str = ENGLISH) -> VoiceSpec:
    language = load_language(code)
    if not is_default(name):
        remedy = f"Add it with: companion voice add {printable(name)[:80]}"
        return piper_spec(name, voice_folder(data_dir), language, remedy)
    if sys.platform in ("darwin", "win32"):
        return _system_spec(words_a_minute, language)
    return _espeak_spec(words_a_minute, language)


def _espeak_spec(words_a_minute: int, language: Language) -> VoiceSpec:
    arguments = ("espeak", language.espeak_voice, str(words_a_minute))
    identity = " ".join(arguments)
    remedy = "Install it again with this system's package manager."
    if shutil.which("apt"):
        remedy = "Run: sudo apt install --reinstall espeak-ng"
    return VoiceSpec(
        "espeak-ng", language, remedy, 6.0, lambda: arguments, lambda: identity, muffled=True
    )


def _system_spec(words_a_minute: int, language: Language) -> VoiceSpec:
    arguments = ("system", language.code, str(words_a_minute))
    identity = " ".join(arguments)
    remedy = f"Add a voice for {language.name} in this computer's speech settings."
    # Its first start compiles pyttsx3's bindings to the system.
    return VoiceSpec(
        "The system's voice", language, remedy, 30.0, lambda: arguments, lambda: identity
    )


def piper_spec(name: str, folder: Path, language: Language, remedy: str) -> VoiceSpec:
    title = f"The voice {excerpt(name)}"

    def arguments() -> tuple[str, ...]:
        if not (model := find_model(folder, name)):
            raise SpeechError(f"{title} is not installed. {remedy}")
        if not find_spec("piper"):
            raise SpeechError(f"{title} needs Piper. {remedy}")
        return "piper", str(model)

    def identity() -> str:
        with suppress(OSError):
            if model := find_model(folder, name):
                facts = model.stat()
                return f"{model.name} {language.code} {facts.st_size} {facts.st_mtime_ns}"
        return title

    return VoiceSpec(title, language, remedy, 90.0, arguments, identity, heavy=True)


class Synthesizer:
    """One voice's child process, which is started when it is first needed.

    It is for one thread, and the child dies with that thread. Any other may `kill` it.
    """

    def __init__(self, spec: VoiceSpec) -> None:
        self._spec = spec
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._child is not None

    def render(self, text: str) -> Clip:
        """Trimmed, compressed and levelled. A number is hurried until it fits in its second."""
        words = in_words(text, self._spec.language)
        wave = self._speak(words, 1.0)
        if is_number(text):
            speed = 1.0
            while len(wave) > _LONGEST_NUMBER and speed < 2.5:
                speed *= 1.04 * len(wave) / _LONGEST_NUMBER
                wave = self._speak(words, speed)
            wave = wave[:_LONGEST_NUMBER]
        return to_clip(fade(level(compress(brighten(wave) if self._spec.muffled else wave))))

    def render_or_blank(self, text: str) -> Clip:
        """Empty if the text is at fault. It raises if the engine is, which a plain word tells."""
        self.render("ready.")
        try:
            return self.render(text)
        except SpeechError:
            return np.zeros(0, np.int16)

    def kill(self) -> None:
        if child := self._child:
            child.kill()

    def stop(self) -> None:
        """End the child, which gives its memory back."""
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()

    def _speak(self, text: str, speed: float) -> Wave:
        seconds = self._spec.time_limit * (1 + len(text) / 100)
        deadline = time.monotonic() + seconds
        limit = threading.Timer(seconds, self.kill)
        limit.daemon = True
        limit.start()
        try:
            rate, samples = self._ask(text, speed)
        except SpeechError:
            self.stop()
            raise
        except (OSError, ValueError) as error:
            self.stop()
            late = time.monotonic() >= deadline
            raise self._failure("does not answer" if late else "stopped working") from error
        finally:
            limit.cancel()
        wave = trim(resample(to_wave(np.frombuffer(samples, np.int16)), rate))
        if not len(wave):
            raise self._failure("made no sound")
        return wave

    def _ask(self, text: str, speed: float) -> tuple[int, bytes]:
        child = self._child = self._child or self._start()
        assert child.stdin
        assert child.stdout
        with suppress(BrokenPipeError):  # a child that has ended may have left its reason
            child.stdin.write(json.dumps([text, speed]).encode() + b"\n")
            child.stdin.flush()
        header = json.loads(child.stdout.readline())
        if "error" in header:
            reason = printable(header["error"])[:120].rstrip(".!")
            known = (what for sign, what in _SIGNS.items() if sign in reason)
            raise self._failure(next(known, f"failed ({reason})"))
        samples = child.stdout.read(header["size"])
        if len(samples) < header["size"]:
            raise ValueError("the answer was cut short")
        return header["rate"], samples

    def _start(self) -> subprocess.Popen[bytes]:
        program = Path(__file__).with_name("synthesizer_process.py")
        return subprocess.Popen(
            [sys.executable, "-P", program, str(os.getpid()), *self._spec.arguments()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,  # Ctrl-C is for the box, which then ends the child
        )

    def _failure(self, what: str) -> SpeechError:
        return SpeechError(f"{self._spec.title} {what}. {self._spec.remedy}")
