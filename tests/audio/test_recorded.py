"""What a real stream puts into a real sink."""

import numpy as np
import pytest

from companion.audio.effects import effect_clip
from companion.audio.playback import RATE
from companion.core.ports import Effect
from tests.audio.speaker_process import SpeakerProcess
from tests.rigs.sink import HEARD, cached_clip, find, shipped_clip
from tests.rigs.waiting import until

pytestmark = pytest.mark.sink


def ready_to_count(box):
    until(lambda: box.call("audible")["result"])


def test_the_table_hears_every_number_in_order_and_then_the_end_tone(sink, tmp_path):
    with SpeakerProcess(sink.env, tmp_path) as box:
        ready_to_count(box)
        with sink.record() as recording:
            box.count(10)
            recording.wait_for(effect_clip(Effect.END))

    clips = [shipped_clip(f"{n}.") for n in range(1, 11)]
    heard = [find(recording.samples, clip) for clip in [*clips, effect_clip(Effect.END)]]
    assert min(match.score for match in heard) > HEARD
    gaps = np.diff([match.seconds for match in heard])
    assert gaps.min() > 0.5
    assert np.median(gaps) == pytest.approx(1, abs=0.1)
    assert box.numbers() == list(range(1, 11))
    assert box.seen("report") == []


def test_a_press_cuts_a_sentence_short_and_clicks(sink, tmp_path):
    rambling = "Ana drinks for a very long time, and everybody else counts along with the box."
    with SpeakerProcess(sink.env, tmp_path) as box:
        box.call("prepare", [rambling])
        until(lambda: cached_clip(box.cache_dir, rambling) is not None)
        until(lambda: box.call("audible")["result"])
        with sink.record() as recording:
            box.call("say", rambling)
            until(lambda: np.count_nonzero(recording.samples) > 0.3 * RATE)
            box.call("hush")
            until(lambda: not recording.samples[-RATE // 2 :].any())
            cut = recording.seconds
            box.call("effect", "click")
            until(lambda: recording.samples[round(cut * RATE) :].any())

    sentence = cached_clip(box.cache_dir, rambling)
    assert np.count_nonzero(recording.samples) < 0.6 * np.count_nonzero(sentence)
    assert find(recording.samples, effect_clip(Effect.CLICK), start=cut).score > HEARD
    assert box.seen("said") == []


def test_muted_it_clicks_and_keeps_time_and_comes_back_in_mid_count(sink, tmp_path):
    with SpeakerProcess(sink.env, tmp_path) as box:
        ready_to_count(box)
        with sink.record() as recording:
            box.call("mute", True)
            box.call("count", 5)
            box.wait("number", n=2)
            assert not recording.samples.any()
            box.call("effect", "click")
            recording.wait_for(effect_clip(Effect.CLICK))
            box.call("mute", False)
            recording.wait_for(effect_clip(Effect.END))
    assert box.numbers() == [1, 2, 3, 4, 5]


def test_a_speaker_is_plugged_in_late_pulled_out_in_mid_count_and_put_back(unplugged, tmp_path):
    with SpeakerProcess(unplugged.env, tmp_path) as box:
        assert "Plug in a speaker" in box.wait("report", part="speaker")["problem"]
        unplugged.start()
        box.wait("report", problem=None)
        ready_to_count(box)
        box.call("count", 30)
        assert box.wait("number", n=1)["audible"]

        unplugged.stop()
        assert "cable" in box.wait("report", 3)["problem"]
        box.wait("number", audible=False)

        unplugged.start()
        with unplugged.record() as recording:
            box.wait("report", 2, problem=None)
            n = len(box.numbers()) + 1
            box.wait("number", n=n)
            recording.wait_for(shipped_clip(f"{n}."))

    assert box.numbers() == list(range(1, len(box.numbers()) + 1))
    assert [problem is None for problem in box.reports("speaker")] == [False, True, False, True]


def test_a_speaker_that_hangs_holds_up_nothing(sink, tmp_path):
    with SpeakerProcess(sink.env, tmp_path) as box:
        until(lambda: box.call("audible")["result"])
        with sink.frozen():
            box.count(1, "ticks")
            assert "has stopped" in box.wait("report", part="speaker")["problem"]
            assert not box.call("audible")["result"]
        box.wait("report", problem=None)
        assert box.call("audible")["result"]


def test_a_resting_box_lets_go_of_the_speaker_and_its_next_sounds_are_whole(sink, tmp_path):
    with SpeakerProcess(sink.env, tmp_path) as box:
        ready_to_count(box)
        box.call("rest", True)
        until(lambda: not sink.in_use)
        assert box.call("audible")["result"], "or the buzzer would take over"
        with sink.record() as woken:
            box.call("effect", "click")  # a key clicks before it lights the screen
            box.call("rest", False)
            until(lambda: woken.samples.any())

        box.call("rest", True)
        until(lambda: not sink.in_use)
        with sink.record() as unwoken:
            box.count(2)
        until(lambda: not sink.in_use)

    assert find(woken.samples, effect_clip(Effect.CLICK)).score > 0.99
    for number in ("1.", "2."):
        assert find(unwoken.samples, shipped_clip(number)).score > HEARD
    assert box.seen("report") == []


def test_a_count_that_was_paused_through_a_rest_goes_on_where_it_stopped(sink, tmp_path):
    with SpeakerProcess(sink.env, tmp_path) as box:
        ready_to_count(box)
        box.call("count", 3)
        box.wait("number", n=1)
        box.call("pause_count")
        box.call("rest", True)
        until(lambda: not sink.in_use)
        with sink.record() as recording:
            for step in ("resume_count", "pause_count", "resume_count"):
                box.call(step)
            box.wait("counted")

    assert box.numbers() == [1, 2, 3]
    assert find(recording.samples, shipped_clip("2.")).score > HEARD


def test_a_speaker_that_went_during_a_rest_is_missed_and_found_again(sink, tmp_path):
    with SpeakerProcess(sink.env, tmp_path) as box:
        until(lambda: box.call("audible")["result"])
        box.call("rest", True)
        until(lambda: not sink.in_use)
        sink.stop()
        box.count(1, "ticks")
        assert not box.seen("number")[0]["audible"]
        sink.start()
        box.wait("report", part="speaker", problem=None)
