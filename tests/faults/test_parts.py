"""The real process, with a display, a speaker and a speech engine that come and go."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from companion.audio.playback import RATE
from tests.audio.rig import ESPEAK, Uninstalled
from tests.rigs.waiting import until

pytestmark = pytest.mark.sink

TABLE = ("--players", "Ana,Ben,Cy", "--game", "ocho-rojo")


def hear_of(box, *news):
    until(lambda: all(words in box.terminal for words in news))


def buzzes_by_number(box):
    """How often the buzzer started during each number. The last has the closing buzz as well."""
    buzzes = []
    for event in box.events:
        if event["event"] == "number":
            buzzes.append(0)
        elif event["event"] == "buzz" and buzzes:
            buzzes[-1] += 1
    return buzzes


def seconds_of_sound(recording):
    return (abs(recording.samples) > 0.01).sum() / RATE


def kill_children(box):
    for children in Path(f"/proc/{box.process.pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in children.read_text().split():
                os.kill(int(child), signal.SIGKILL)


def test_with_no_parts_the_buzzer_counts_and_then_the_voice_carries_the_game(home, sink):
    home.env |= Uninstalled(home.folder, *ESPEAK).env
    box = home.run_wired(*TABLE, display=False)
    hear_of(box, "display does not answer", "no sound output")
    box.do("2 go")
    box.expect("number", n=1)
    sink.start()
    box.expect("number", n=2)
    hear_of(box, "The speaker is working again")
    assert buzzes_by_number(box)[0] == 1

    with sink.record() as recording:
        box.do("menu")
        box.expect("key", key="menu")
        box.expect("say", "Players")
        until(lambda: seconds_of_sound(recording) > 0.5)  # far more than a click
    assert box.all("screen", "text") == []

    box.do("plug")
    box.expect("screen")
    box.expect_wires(lit=True)
    assert box.stop() == 0
    assert box.saved[-2:] == ["flip 2 dead dead", "count"]


def test_the_parts_fail_one_by_one_in_mid_count_and_no_number_is_lost(home, sink):
    sink.start()
    espeak = Uninstalled(home.folder, *ESPEAK)
    espeak.install()
    home.env |= espeak.env
    box = home.run_wired(*TABLE)
    box.expect("screen")
    box.do("5 go")
    box.expect("number", n=1)
    sink.stop()
    for library in ESPEAK:
        (home.folder / "lib" / library).touch()
    kill_children(box)
    box.expect("buzz")
    box.expect("screen")
    box.do("unplug")
    hear_of(box, "sound output has stopped", "display does not answer")
    until(lambda: 5 in box.all("number", "n") and buzzes_by_number(box)[-1] == 2)
    sink.start()
    espeak.install()
    box.do("plug")
    hear_of(box, "The display is working again", "The speaker is working again")
    box.do("go")
    box.expect("saved", line="flip dead dead dead")
    box.expect_wires(lit=True)
    assert box.stop() == 0
    assert box.all("number", "n") == [1, 2, 3, 4, 5]
    assert box.terminal.count("sound output has stopped") == 1
