"""A speech engine in a child process, with a time limit and a check of what comes back."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from companion.audio.samples import Clip, Wave, polish, resample, to_wave, trim
from companion.audio.speech_text import file_stem, in_words, is_number
from companion.audio.voices import SYSTEM_VOICE, find_model, is_system, voice_folder
from companion.core.errors import UserError
from companion.core.language import ENGLISH, Language, load_language
from companion.core.text import excerpt, printable

_SIGNS = {
    "eSpeak-ng installed": "is not installed",
    "no such voice": "is not installed",
    "No module named 'piper'": "needs Piper",
    "INVALID_PROTOBUF": "is damaged",
    "no such language": "does not speak this language",
}


class SpeechError(UserError):
    """An engine did not speak. The message gives the cause and the remedy."""


@dataclass(frozen=True, slots=True)
class VoiceSpec:
    """How to run one voice."""

    name: str
    title: str
    language: Language
    remedy: str
    time_limit: float
    """For one text, with the engine's start, on the slowest Pi."""
    arguments: tuple[str, ...]
    """For the child process."""
    variant: str = ""
    """Whatever else than its name and language changes the sound."""
    muffled: bool = False

    def folder(self, cache_dir: Path) -> Path:
        """Where its clips are kept."""
        return cache_dir / "voices" / file_stem(self.name) / (self.language.code + self.variant)


def voice_spec(name: str, words_a_minute: int, data_dir: Path, code: str = ENGLISH) -> VoiceSpec:
    language, rate = load_language(code), str(words_a_minute)
    if not is_system(name):
        remedy = f"Add it with: companion voice add {printable(name)[:80]}"
        return piper_spec(name, voice_folder(data_dir), language, remedy)
    spec = partial(VoiceSpec, SYSTEM_VOICE, language=language, variant=f"-{rate}")
    if sys.platform in ("darwin", "win32"):
        return spec(
            "The system's voice",
            remedy=f"Add a voice for {language.name} in this computer's speech settings.",
            time_limit=30.0,  # its first start compiles pyttsx3's bindings to the system
            arguments=("system", code, rate),
        )
    remedy = "Install it again with this system's package manager."
    return spec(
        "espeak-ng",
        remedy="Run: sudo apt install --reinstall espeak-ng" if shutil.which("apt") else remedy,
        time_limit=6.0,
        arguments=("espeak", language.espeak_voice, rate),
        muffled=True,
    )


def piper_spec(name: str, folder: Path, language: Language, remedy: str) -> VoiceSpec:
    model = find_model(folder, name)
    added = f"-{model.stat().st_mtime_ns:x}" if model else ""
    arguments = ("piper", str(model or ""))
    return VoiceSpec(name, f"The voice {excerpt(name)}", language, remedy, 90.0, arguments, added)


def try_out(spec: VoiceSpec) -> Clip:
    """A plain word in that voice, rendered afresh. Raises `SpeechError`."""
    engine = Synthesizer(spec)
    try:
        return engine.render("ready.")
    finally:
        engine.stop()


class Synthesizer:
    """One voice's child process, which is started when it is first needed.

    It is for one thread, and the child dies with that thread. Any other may `close` it.
    """

    def __init__(self, spec: VoiceSpec) -> None:
        self._spec = spec
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False

    @property
    def running(self) -> bool:
        return self._child is not None

    def render(self, text: str) -> Clip:
        wave = self._speak(in_words(text, self._spec.language))
        return polish(wave, number=is_number(text), muffled=self._spec.muffled)

    def render_or_blank(self, text: str) -> Clip:
        """Empty if the text is at fault. It raises if the engine is, which a plain word tells."""
        with suppress(SpeechError):
            return self.render(text)
        self.render("ready.")
        try:
            return self.render(text)
        except SpeechError:
            return np.zeros(0, np.int16)

    def close(self) -> None:
        """End the child at once, and start no other."""
        self._closed = True
        self._kill()

    def _kill(self) -> None:
        if child := self._child:
            child.kill()

    def stop(self) -> None:
        """End the child, which gives its memory back."""
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()

    def _speak(self, text: str) -> Wave:
        seconds = self._spec.time_limit * (1 + len(text) / 100)
        deadline = time.monotonic() + seconds
        limit = threading.Timer(seconds, self._kill)
        limit.daemon = True
        limit.start()
        try:
            rate, samples = self._ask(text)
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

    def _ask(self, text: str) -> tuple[int, bytes]:
        child = self._child = self._child or self._start()
        assert child.stdin
        assert child.stdout
        with suppress(BrokenPipeError):  # a child that has ended may have left its reason
            child.stdin.write(json.dumps(text).encode() + b"\n")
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
        if self._closed:
            raise self._failure("was stopped")
        program = Path(__file__).with_name("synthesizer_process.py")
        return subprocess.Popen(
            [sys.executable, "-P", program, str(os.getpid()), *self._spec.arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,  # Ctrl-C is for the box, which then ends the child
        )

    def _failure(self, what: str) -> SpeechError:
        return SpeechError(f"{self._spec.title} {what}. {self._spec.remedy}")
