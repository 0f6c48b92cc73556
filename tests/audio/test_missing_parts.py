"""The live speaker with no device, no libraries, or no parent."""

import subprocess
import sys
import time

from tests.audio.rig import ESPEAK, FAKE_PIPER, Uninstalled, alive, put_voice
from tests.audio.speaker_process import SpeakerProcess
from tests.rigs.sink import cached_clip
from tests.rigs.waiting import until


def test_with_neither_portaudio_nor_espeak_the_box_says_so_and_keeps_time(unplugged, tmp_path):
    missing = Uninstalled(tmp_path, "libportaudio.so.2", *ESPEAK)
    with SpeakerProcess(unplugged.env | missing.env, tmp_path, {"offset-ms": 300}) as box:
        assert box.say("Ana") >= 0.3 + 3 * 0.06
        started = box.call("count", 2)
        assert box.wait("number", n=1)["t"] - started["t"] >= 0.29  # the offset
        box.call("pause_count")
        time.sleep(0.3)
        box.call("resume_count")
        assert box.wait("counted")["t"] - started["t"] >= 2.55

    assert box.numbers() == [1, 2]
    (speaker,), (speech,) = box.reports("speaker"), box.reports("speech")
    assert speaker == "PortAudio is not installed. Install it: sudo apt install libportaudio2"
    assert speech == "espeak-ng is not installed. Run: sudo apt install --reinstall espeak-ng"


def test_with_no_device_a_tv_still_gets_the_sound_that_the_speaker_made(unplugged, tmp_path):
    with SpeakerProcess(unplugged.env, tmp_path) as box:
        box.call("prepare", ["Ana"])
        clip = until(lambda: (made := cached_clip(box.cache_dir, "Ana.")) is not None and [made])[0]
        box.call("samples", "Ana")
        assert clip.nbytes <= box.wait("samples")["size"] < 1.5 * clip.nbytes
        assert not box.call("audible")["result"]


def test_an_engine_that_has_hung_does_not_outlive_a_killed_box(unplugged, tmp_path):
    model = put_voice(tmp_path / "data" / "voices", hangs=["Ana."])
    env = unplugged.env | {"PYTHONPATH": str(FAKE_PIPER)}
    box = SpeakerProcess(env, tmp_path, voice={"name": "hum"})
    try:
        box.call("say", "Ana")
        until(model.with_suffix(".hung").exists)
        children = box.children()
    finally:
        box.kill()
    assert children
    until(lambda: not any(map(alive, children)))


RETRIES = """
import os
from pathlib import Path
from companion.base.errors import UserError
from companion.settings.model import SoundSettings
from companion.audio.checks import check_output

for attempt in range(120):
    try:
        check_output(SoundSettings())
    except UserError:
        if attempt in (19, 119):
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            print(pages * os.sysconf("SC_PAGESIZE"), len(os.listdir("/proc/self/fd")))
"""


def test_looking_for_a_speaker_again_and_again_leaks_nothing(unplugged):
    with unplugged.alsa_config.open("a") as config:
        config.write("pcm.a52 { type a52 card 31 }\n")  # Debian has it, and it leaks 12 KB a try
    run = subprocess.run(
        [sys.executable, "-c", RETRIES], env=unplugged.env, capture_output=True, check=True
    )
    memory, files, memory_later, files_later = map(int, run.stdout.split())
    assert memory_later - memory < 400_000
    assert files_later == files
    assert run.stderr == b""


def test_the_speaker_loads_no_heavy_library_before_the_box_is_ready():
    code = "import sys, companion.audio.speaker, companion.audio.timed; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "sounddevice", "pyttsx3"} & set(loaded)


WHILE_PORTAUDIO_STARTS = """
import logging, os
from companion.audio.device import silence_libraries

logging.basicConfig(format="%(message)s")
silence_libraries()
os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # as sounddevice does, on another thread
logging.warning("The box is ready")
"""


def test_the_log_is_not_silenced_along_with_portaudio():
    run = subprocess.run([sys.executable, "-c", WHILE_PORTAUDIO_STARTS], capture_output=True)
    assert run.stderr == b"The box is ready\n"


def test_the_speech_process_ends_with_its_work_and_comes_back_for_a_new_name(unplugged, tmp_path):
    with SpeakerProcess(unplugged.env, tmp_path) as box:
        until(lambda: cached_clip(box.cache_dir, "30.") is not None and not box.children())
        box.call("prepare", ["Ximena"])
        until(lambda: cached_clip(box.cache_dir, "Ximena.") is not None)
