"""The child process that runs a speech engine, where it can hang or crash with no harm.

It reads a line of JSON for each text, and answers with a line of JSON and then 16-bit samples. It
imports nothing of ours, to stay small, and ends when its input or its parent does.
"""

import ctypes
import json
import os
import re
import signal
import sys
import tempfile
import threading
import time
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

Speak = Callable[[str], tuple[int, bytes]]
"""From a text to a sample rate and samples."""

_PR_SET_PDEATHSIG = 1


@contextmanager
def scratch_file() -> Iterator[str]:
    """A path, since pyttsx3 can write to nothing else. In memory, it works on a full disk too."""
    if hasattr(os, "memfd_create"):
        with os.fdopen(os.memfd_create("clip")) as file:
            yield f"/proc/self/fd/{file.fileno()}"
    else:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            yield str(Path(folder, "clip.aiff"))  # a Mac goes by the name, and the others ignore it


def espeak(voice: str, words_a_minute: str) -> Speak:
    import pyttsx3
    from pyttsx3.drivers import _espeak

    engine = pyttsx3.init("espeak")
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())

    def settle() -> None:
        """If espeak is busy as a text starts, even with a setting, pyttsx3 cancels them both."""
        while _espeak.IsPlaying():
            time.sleep(0.001)

    def save(text: str) -> tuple[int, bytes]:
        finished.clear()
        with scratch_file() as path:
            engine.save_to_file(text, path)
            engine.runAndWait()
            finished.wait()  # runAndWait may return before the file is written
            settle()
            with wave.open(path) as sound:
                return sound.getframerate(), sound.readframes(sound.getnframes())

    settle()
    save("ready")  # until it has run once, pyttsx3 holds settings back
    if _espeak.SetVoiceByName(voice.encode()):  # pyttsx3 would keep the failure to itself
        raise LookupError("no such language")
    engine.setProperty("rate", int(words_a_minute))
    settle()
    return save


def system(language: str, words_a_minute: str) -> Speak:
    """A voice of Windows, which writes WAV, or of macOS, which writes AIFF.

    It is the one in the system's settings, unless that speaks another language.
    """
    import pyttsx3
    import soundfile

    engine = pyttsx3.init()
    errors: list[Exception] = []
    engine.connect("error", lambda exception, **_: errors.append(exception))
    fitting = []
    with suppress(ValueError):  # pyttsx3 cannot list a Windows voice that has two languages
        voices = engine.getProperty("voices")
        fitting = [v.id for v in voices if re.match(rf"{language}(?![a-z])", str(v.languages[0]))]
    if not fitting and language != "en":  # any voice makes a fair attempt at English
        raise LookupError("no such language")
    if fitting and engine.getProperty("voice") not in fitting:
        # macOS 15 does not tell its choice, and lists novelties such as Albert and Bubbles first.
        plain = (voice for voice in fitting if voice.startswith("com.apple.voice."))
        engine.setProperty("voice", next(plain, fitting[0]))

    def speak(text: str) -> tuple[int, bytes]:
        # After its first run pyttsx3 starts a text at once, and runAndWait then cuts it short.
        engine.proxy.setBusy(True)
        engine.setProperty("rate", int(words_a_minute))
        with scratch_file() as path:
            engine.save_to_file(text, path)
            engine.runAndWait()
            if errors:
                raise errors[0]
            channels, rate = soundfile.read(path, always_2d=True)
        return rate, (channels.mean(axis=1).clip(-1, 1) * 32767).astype("int16").tobytes()

    return speak


def piper(model: str) -> Speak:
    if not model:
        raise LookupError("no such voice")
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime would keep an id for this device
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(model)

    def render(text: str) -> tuple[bytes, list[range]]:
        """The samples, and the gaps between their words, if the model tells."""
        config = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0)
        samples, gaps = b"", []
        for chunk in voice.synthesize(text, config, include_alignments=True):
            place = len(samples)
            for sound in chunk.phoneme_alignments or ():
                size = 2 * int(sound.num_samples)
                if sound.phoneme == " ":
                    gaps.append(range(place, place + size))
                place += size
            samples += chunk.audio_int16_bytes
        return samples, gaps

    def speak(text: str) -> tuple[int, bytes]:
        # Piper garbles a word that stands alone ("and" becomes "at"), so a piece with more to come
        # is said among other words, and cut out. A name is clearest when it is called out first.
        if tells_the_gaps and text.endswith(","):
            called = text[0].isupper() and text.count(" ") < 2
            frame = f"{text} take ten." if called else f"Just stop {text[:-1]} ten times."
            samples, gaps = render(frame)
            if len(gaps) >= (2 if called else 4):
                start, end = 0 if called else gaps[1].stop, gaps[-2].start + len(gaps[-2]) // 4 * 2
                return voice.config.sample_rate, samples[start:end]
        return voice.config.sample_rate, render(text)[0]

    tells_the_gaps = bool(render("Get ready.")[1])
    return speak


def defer_to(parent: int) -> None:
    """Let the beat and the keys come first, and end with the box even if the engine has hung."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        if os.getppid() != parent:
            sys.exit()
        with suppress(OSError):  # if memory runs out, the kernel ends this process first
            Path("/proc/self/oom_score_adj").write_text("1000")
    if hasattr(os, "nice"):
        os.nice(5)


def main(parent: str, kind: str, *arguments: str) -> None:
    defer_to(int(parent))
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # pyttsx3 prints at every save

    def answer(header: dict[str, object], samples: bytes = b"") -> None:
        answers.write(json.dumps(header).encode() + b"\n" + samples)
        answers.flush()

    try:
        engines: dict[str, Callable[..., Speak]] = {
            "espeak": espeak,
            "system": system,
            "piper": piper,
        }
        speak = engines[kind](*arguments)
        for line in sys.stdin.buffer:
            rate, samples = speak(json.loads(line))
            answer({"rate": rate, "size": len(samples)}, samples)
    except Exception as error:
        answer({"error": str(error) or type(error).__name__})


if __name__ == "__main__":
    main(*sys.argv[1:])
