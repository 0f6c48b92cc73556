"""The live speaker with no device, no libraries, or no parent."""

import os
import signal
import subprocess
import sys
import time

from tests.audio.rig import ESPEAK, Uninstalled, alive
from tests.audio.speaker_process import SpeakerProcess
from tests.rigs.sink import cached_clip, shipped_clip
from tests.rigs.waiting import until


def test_with_neither_portaudio_nor_espeak_the_box_says_so_and_keeps_time(unplugged, tmp_path):
    missing = Uninstalled(tmp_path, "libportaudio.so.2", *ESPEAK)
    with SpeakerProcess(unplugged.env | missing.env, tmp_path, {"offset-ms": 300}) as box:
        assert box.say("Ximena") >= 0.3 + 6 * 0.06
        started = box.call("count", 2)
        assert box.wait("number", n=1)["t"] - started["t"] >= 0.29  # the offset
        box.call("pause_count")
        time.sleep(0.3)
        box.call("resume_count")
        assert box.wait("counted")["t"] - started["t"] >= 2.55

    assert box.numbers() == [1, 2]
    (speaker,) = box.reports("speaker")
    assert speaker == "PortAudio is not installed. Install it: sudo apt install libportaudio2"
    assert box.reports("speech") == [], "the shipped voice still works"
    assert box.warnings == [
        "espeak-ng is not installed. Run: sudo apt install --reinstall espeak-ng"
    ]


def test_with_no_device_a_tv_still_gets_the_sound_that_the_speaker_made(unplugged, tmp_path):
    with SpeakerProcess(unplugged.env, tmp_path) as box:
        box.call("samples", "Ana")
        clip = shipped_clip("Ana.")
        assert clip.nbytes <= box.wait("samples")["size"] < 2 * clip.nbytes
        assert not box.call("audible")["result"]


def test_an_engine_that_has_hung_does_not_outlive_a_killed_box(unplugged, tmp_path):
    box = SpeakerProcess(unplugged.env, tmp_path)
    try:
        box.call("prepare", ["Xiomara"])
        until(lambda: cached_clip(box.cache_dir, "Xiomara.") is not None)
        children = box.children()
        for child in children:
            os.kill(child, signal.SIGSTOP)
    finally:
        box.kill()
    assert children
    until(lambda: not any(map(alive, children)))


RETRIES = """
import os
from pathlib import Path
from companion.core.errors import UserError
from companion.audio.output_check import check_output

for attempt in range(120):
    try:
        check_output("")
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
        box.call("prepare", ["Xiomara"])
        until(lambda: cached_clip(box.cache_dir, "Xiomara.") is not None and not box.children())
        box.call("prepare", ["Ximena"])
        until(lambda: cached_clip(box.cache_dir, "Ximena.") is not None)
