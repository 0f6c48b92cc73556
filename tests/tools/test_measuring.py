import math

import numpy as np
import pytest

from companion.audio.effects import effect_clip
from companion.audio.samples import frames, to_wave
from companion.core.ports import Effect
from tools.benchmarks.figures import Figure, Unmeasured, latency, spread, table
from tools.benchmarks.sound_times import SoundTimes, onsets

CLICK = to_wave(effect_clip(Effect.CLICK))


class FakeRecording:
    """A second's recording that began at 100 s, with a hum until `hum` and a click at `click`."""

    def __init__(self, hum, click=None):
        self.samples = np.zeros(frames(1))
        self.samples[: frames(hum)] = 0.1 * np.sin(np.arange(frames(hum)) / 10)
        if click:
            self.samples[frames(click) :][: len(CLICK)] += CLICK

    def clock(self, seconds):
        return 100 + seconds


def test_the_99th_percentile_forgives_one_press_in_a_hundred_and_not_two():
    assert latency("", [math.inf] + [0.002] * 99, 5).value == 2
    assert str(latency("", [math.inf] * 2 + [0.002] * 98, 5)) == "**never, missed** (median 2)"
    with pytest.raises(Unmeasured, match="99 samples"):
        latency("", [0.002] * 99, 5)


def test_a_steady_delay_is_no_spread():
    assert spread([7.5, 8.5, 9.5]) == 0
    assert spread([7.5, 8.75, 9.25]) == 0.5


def test_the_table_marks_a_miss_under_its_load():
    columns = {"idle": [Figure("Rest", 2, "%", 2)], "busy": [Figure("Rest", 2.5, "%", 2)]}
    assert table(columns).splitlines()[2] == "| Rest | 2% | 2% | **2.5%, missed** |"


def test_a_click_is_timed_and_is_not_taken_for_the_sentence_that_it_cut_off():
    sounds = SoundTimes(FakeRecording(hum=0.305, click=0.3))
    assert sounds.start_of(CLICK, 100.25, 100.5) == pytest.approx(100.3, abs=0.001)
    assert sounds.silence(100.25, 100.5, CLICK) == pytest.approx(100.305, abs=0.001)


def test_a_sentence_that_goes_on_and_a_click_that_never_comes_are_not_flattered():
    sounds = SoundTimes(FakeRecording(hum=1))
    assert sounds.start_of(CLICK, 100.25, 100.5) == math.inf
    assert sounds.silence(100.25, 100.5, CLICK) == pytest.approx(100.5, abs=0.001)


def test_a_short_gap_does_not_begin_another_number():
    samples = FakeRecording(hum=0.2, click=0.3).samples
    assert onsets(samples, 0.05) == pytest.approx([0, 0.3], abs=0.002)
    assert len(onsets(samples, 0.15)) == 1
