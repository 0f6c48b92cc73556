"""A table's own recordings."""

from contextlib import closing

import numpy as np
import pytest
import soundfile
from click.testing import CliRunner

from companion.app.commands.main import main
from companion.audio.output import Output
from companion.audio.pipeline import SpeechPipeline
from companion.audio.playback import RATE
from companion.audio.samples import LOUDNESS, loudness, to_wave
from companion.audio.speaker import ClipSpeaker
from companion.core.loop import VirtualLoop
from companion.core.ports import EFFECT_SECONDS, CountPlan, CountStyle, Effect, Sentence
from companion.settings.model import VoiceSettings
from tests.audio.rig import VoiceRig, holds
from tests.rigs.sink import shipped_clip


@pytest.fixture
def record(tmp_path):
    """A quiet tone in stereo, with a second of a room's hiss before and after."""

    def write(name, pitch=500, seconds=0.5, rate=44100):
        tone = 0.1 * np.sin(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)
        wave = np.pad(tone, rate)
        wave += np.random.default_rng(0).normal(0, 0.002, len(wave))
        (path := tmp_path / "recordings" / name).parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(path, np.column_stack((wave, wave)), rate)
        return path

    return write


def pitch(clip):
    return round(np.abs(np.fft.rfft(clip, 4 * RATE)).argmax() / 4, -1)


def listing(folder):
    return CliRunner().invoke(main, ["voice", "recordings", "--data-dir", str(folder)])


@pytest.mark.parametrize("name", ["ana.wav", "Ana.OGG", "ANA (1).mp3"])
def test_a_name_is_trimmed_and_levelled_and_the_rest_comes_from_the_voice(record, tmp_path, name):
    record(name)
    with VoiceRig(tmp_path) as rig:
        alone, verdict = rig.sentence("Ana"), rig.sentence("Ana", ",", "12", ".")
    assert pitch(alone) == pitch(verdict[: RATE // 2]) == 500
    assert len(alone) / RATE == pytest.approx(0.56, abs=0.05)
    assert loudness(to_wave(alone)) == pytest.approx(LOUDNESS, rel=0.05)
    assert holds(verdict, shipped_clip("12."))


@pytest.mark.parametrize(
    ("name", "part"), [("05.wav", "5"), ("Zoë.wav", "Zoe"), ("mary_jane_2.wav", "Mary Jane")]
)
def test_a_file_is_found_however_people_spell_its_name(record, tmp_path, name, part):
    record(name)
    with VoiceRig(tmp_path) as rig:
        assert pitch(rig.sentence(part)) == 500


def test_takes_are_used_by_turns_and_a_tv_hears_the_same_one(record, tmp_path):
    for name, each in (("paused.wav", 500), ("paused_2.wav", 700), ("Paused (3).wav", 900)):
        record(name, each)
    heard, on_tv = [], []
    with VoiceRig(tmp_path) as rig:
        for _ in range(6):
            heard.append(pitch(rig.sentence("Paused.")))
            rig.pipeline.samples(Sentence("", ("Paused.",)), on_tv.append)
        rig.sentence("Ana")
    assert sorted(heard[:3]) == [500, 700, 900]
    assert heard[3:] == heard[:3]
    assert [pitch(np.frombuffer(samples, np.int16)) for samples in on_tv] == heard


def test_a_slow_number_is_fitted_into_its_second_at_its_own_pitch(record, tmp_path):
    record("2.wav", seconds=1.6)
    with VoiceRig(tmp_path) as rig:
        count = rig.count(3)
    assert pitch(count[RATE : 2 * RATE]) == 500
    assert not count[round(1.91 * RATE) : 2 * RATE].any()
    assert holds(count[2 * RATE :], shipped_clip("3."))


def test_effects_are_replaced_and_a_language_s_folder_wins(record, tmp_path):
    record("effect-cups.wav", seconds=2)
    record("effect-end.wav")
    record("de/effect-end.wav", 900)
    for language, end in (("en", 500), ("de", 900)):
        with VoiceRig(tmp_path, language=language) as rig:
            assert pitch(rig.count(1)[RATE:]) == end
            assert len(rig.make(Effect.CUPS)) == round(EFFECT_SECONDS[Effect.CUPS] * RATE)


def test_a_speaker_s_effects_follow_its_language_and_a_count_s_take_turns(record, tmp_path):
    for name, each in (("siren", 500), ("end", 700), ("end_2", 900)):
        record(f"de/effect-{name}.wav", each)
    loop, played, plan = VirtualLoop(), [], CountPlan(1, frozenset(), CountStyle.TICKS)
    pipeline = SpeechPipeline(VoiceSettings(), loop, data_dir=tmp_path, cache_dir=tmp_path)
    output = Output(loop, lambda playback, gain: played.append(playback.clip))
    with closing(ClipSpeaker(loop, pipeline, output)) as speaker:
        for language in ("en", "de"):
            speaker.set_voice("natural", language)
            loop.run_for(1)
        speaker.effect(Effect.SIREN)
        for _ in range(3):
            speaker.start_count(plan, lambda number: None, lambda: None)
            loop.run_for(3)
    siren, *counts = played
    assert pitch(siren) == 500
    assert [pitch(count[RATE:]) for count in counts] == [700, 900, 700]


def test_a_bad_file_is_named_and_skipped(record, tmp_path, caplog):
    record("ana.wav", seconds=31, rate=8000)
    record("ana_2.wav").write_text("not a sound")
    soundfile.write(record("ana_3.wav"), np.zeros(RATE), RATE)
    record("ana_4.wav").rename(tmp_path / "recordings" / ".DS_Store")
    with VoiceRig(tmp_path) as rig:
        for _ in range(2):
            assert holds(rig.sentence("Ana"), shipped_clip("Ana."))
    reasons = {
        "ana.wav": "it is longer than 30",
        "ana_2.wav": "it is not a",
        "ana_3.wav": "it is silent",
    }
    told = listing(tmp_path).stderr
    assert len(caplog.messages) == told.count("skipped") == 3
    for name, reason in reasons.items():
        assert f"{name} is skipped: {reason}" in caplog.text
        assert f"{name} is skipped: {reason}" in told


def test_a_file_named_as_the_list_says_is_heard(record, tmp_path):
    rows = [line.split(maxsplit=1) for line in listing(tmp_path).stdout.splitlines()]
    offered = dict(row for row in rows if row and row[0].endswith(".wav"))
    assert {"effect-siren.wav", "12.wav", "teal.wav", "paused.wav"} <= offered.keys()
    longest = max(offered, key=lambda name: len(offered[name]))
    record(longest)
    record("pasued.wav")
    with VoiceRig(tmp_path) as rig:
        assert pitch(rig.sentence(offered[longest])) == 500
    result = listing(tmp_path)
    assert f"* {longest}" in result.stdout
    assert "pasued.wav is not on the list" in result.stderr
