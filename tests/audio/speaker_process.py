"""A speaker with a device, in a process of its own, since PortAudio reads its environment once.

Run as a script, it takes calls on its input and prints what happens, each as a line of JSON.
"""

import json
import logging
import subprocess
import sys
import threading
import time
from pathlib import Path

from msgspec import convert

from companion.audio.output import DeviceOutput
from companion.audio.pipeline import SpeechPipeline
from companion.audio.speaker import ClipSpeaker
from companion.core.loop import Loop
from companion.core.ports import CountPlan, CountStyle, Effect, Sentence
from companion.settings.model import SoundSettings, VoiceSettings


class SpeakerProcess:
    def __init__(self, env, folder, sound=None, voice=None):
        self.cache_dir, self.data_dir = folder / "cache", folder / "data"
        self.events = []
        self._news = threading.Condition()
        self._errors = folder / "stderr"
        settings = json.dumps([sound or {}, voice or {}])
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                [sys.executable, __file__, folder, settings],
                env=env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def __enter__(self):
        self.wait("ready")
        return self

    def __exit__(self, *failure):
        self.process.stdin.close()
        try:
            self.process.wait(30)
        finally:
            self.kill()
        assert self._errors.read_text() == "", "nothing should reach the terminal"
        assert self.seen("chatter") == []
        assert self.process.returncode == 0

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdin.close()
        self.process.stdout.close()

    def _read(self):
        for line in self.process.stdout:
            event = json.loads(line) if line.startswith("{") else {"event": "chatter", "text": line}
            with self._news:
                self.events.append(event)
                self._news.notify_all()

    def seen(self, event, **keys):
        return [one for one in self.events if one.items() >= {"event": event, **keys}.items()]

    def wait(self, event, nth=1, **keys):
        with self._news:
            came = self._news.wait_for(lambda: len(self.seen(event, **keys)) >= nth, 60)
        assert came, f"no {event} {keys} in {self.events[-20:]}\n{self._errors.read_text()}"
        return self.seen(event, **keys)[nth - 1]

    def call(self, name, *arguments):
        """Gives the call's event: `t` is its `time.monotonic()`, and `result` what it returned."""
        nth = len(self.seen("called")) + 1
        print(json.dumps([name, *arguments]), file=self.process.stdin, flush=True)
        return self.wait("called", nth)

    def say(self, *parts):
        """Say it to the end, and give the seconds that it took."""
        nth = len(self.seen("said")) + 1
        asked = self.call("say", *parts)
        return self.wait("said", nth)["t"] - asked["t"]

    def count(self, seconds, style="numbers", chimes=()):
        nth = len(self.seen("counted")) + 1
        self.call("count", seconds, style, chimes)
        self.wait("counted", nth)

    def numbers(self):
        return [event["n"] for event in self.seen("number")]

    def reports(self, part):
        return [event["problem"] for event in self.seen("report", part=part)]

    @property
    def warnings(self):
        return [event["text"] for event in self.seen("warning")]

    def children(self):
        command = ["ps", "-o", "pid=", "--ppid", str(self.process.pid)]
        return [int(pid) for pid in subprocess.run(command, capture_output=True).stdout.split()]


def tell(event, **keys):
    """In one write, since samples are delivered on another thread."""
    print(json.dumps({"event": event, "t": time.monotonic(), **keys}) + "\n", end="", flush=True)


def main(folder, settings):
    logging.root.addHandler(handler := logging.Handler())
    handler.emit = lambda record: tell("warning", text=record.getMessage())
    loop = Loop()
    sound, voice = json.loads(settings)
    sound, voice = convert(sound, SoundSettings), convert(voice, VoiceSettings)
    pipeline = SpeechPipeline(
        voice,
        loop,
        lambda problem: tell("report", part="speech", problem=problem),
        data_dir=Path(folder, "data"),
        cache_dir=Path(folder, "cache"),
    )
    output = DeviceOutput(
        sound.device, loop, lambda part, problem: tell("report", part=part, problem=problem)
    )
    speaker = ClipSpeaker(loop, pipeline, output, sound.offset_ms / 1000)
    speaker.set_volume(sound.volume)
    speaker.set_voice(voice.name, voice.language)
    calls = {
        "say": lambda *parts: speaker.say(Sentence(" ".join(parts), parts), lambda: tell("said")),
        "count": lambda seconds, style="numbers", chimes=(): speaker.start_count(
            CountPlan(seconds, frozenset(chimes), CountStyle(style)),
            lambda n: tell("number", n=n, audible=speaker.audible),
            lambda: tell("counted"),
        ),
        "effect": lambda name: speaker.effect(Effect(name)),
        "samples": lambda *parts: speaker.samples(
            Sentence(" ".join(parts), parts), lambda made: tell("samples", size=len(made or b""))
        ),
        "audible": lambda: speaker.audible,
    }

    def obey(name, *arguments):
        asked = time.monotonic()
        tell("called", t=asked, result=(calls.get(name) or getattr(speaker, name))(*arguments))

    def listen():
        for line in sys.stdin:
            loop.post(lambda line=line: obey(*json.loads(line)))
        loop.stop()

    threading.Thread(target=listen, daemon=True).start()
    tell("ready")
    loop.run()
    speaker.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
