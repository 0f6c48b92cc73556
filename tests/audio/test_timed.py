import pytest

from companion.audio.pipeline import SpeechPipeline
from companion.audio.timed import TimedSpeaker
from companion.core.loop import VirtualLoop
from companion.core.ports import CountPlan, CountStyle, Sentence
from companion.settings.model import VoiceSettings
from tests.audio.rig import put_voice


class Table:
    def __init__(self, folder):
        self.loop = VirtualLoop()
        pipeline = SpeechPipeline(VoiceSettings(), self.loop, data_dir=folder, cache_dir=folder)
        self.speaker = TimedSpeaker(self.loop, pipeline)
        self.heard = {}

    def hear(self, what):
        assert what not in self.heard
        self.heard[what] = round(self.loop.now(), 6)

    def count(self, seconds):
        plan = CountPlan(seconds, frozenset(), CountStyle.NUMBERS)
        self.speaker.start_count(plan, self.hear, lambda: self.hear("end"))

    def say(self, text):
        self.speaker.say(Sentence(text, (text,)), lambda: self.hear(text))


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


def test_a_count_of_thirty_takes_thirty_seconds_whatever_is_pressed(table):
    table.count(30)
    table.speaker.hush()
    table.loop.run_for(60)
    assert table.heard == {n: n - 1 for n in range(1, 31)} | {"end": 30}


def test_a_pause_loses_no_part_of_a_second(table):
    table.count(3)
    table.loop.run_for(1.25)
    for press in (table.speaker.pause_count, table.speaker.resume_count):
        for _ in range(2):
            press()
            table.loop.run_for(5)
    assert table.heard == {1: 0, 2: 1, 3: 12, "end": 13}


def test_a_count_that_is_undone_says_no_more(table):
    table.count(5)
    table.loop.run_for(1.5)
    table.speaker.stop_count()
    table.speaker.resume_count()
    table.loop.run_for(10)
    assert list(table.heard) == [1, 2]


def test_only_a_sentence_that_is_not_cut_off_is_done(table):
    table.say("Replaced")
    table.say("Ana drinks")
    table.loop.run_for(1)
    table.say("Hushed")
    table.speaker.hush()
    table.loop.run_for(1)
    assert table.heard == {"Ana drinks": 0.6}


def test_a_fast_script_meets_the_voices_that_fingers_do(tmp_path):
    put_voice(tmp_path / "voices")
    assert Table(tmp_path).speaker.voices() == ("natural", "espeak", "hum")
