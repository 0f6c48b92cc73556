import dataclasses
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from companion.audio.playback import RATE
from companion.audio.samples import FULL_SCALE, LOUDNESS, loudness, to_wave
from companion.audio.speech_text import number_text, readings, speech_steps
from companion.audio.synthesizer import SpeechError, Synthesizer, voice_spec
from tests.audio.rig import is_hum, put_voice


@contextmanager
def running(name="espeak", rate=175, data_dir=Path(), **changes):
    engine = Synthesizer(dataclasses.replace(voice_spec(name, rate, data_dir), **changes))
    try:
        yield engine
    finally:
        engine.stop()


@pytest.mark.parametrize("rate", [120, 175, 260])
def test_every_number_starts_at_once_and_fits_its_second(rate):
    with running(rate=rate) as engine:
        waves = [to_wave(engine.render(number_text(n))) for n in range(1, 31)]
    for wave in waves:
        assert 0.1 < len(wave) / RATE < 0.9
        assert np.abs(wave[: RATE // 50]).max() > 0.001
        assert loudness(wave) == pytest.approx(LOUDNESS, rel=0.15)
        assert np.abs(wave).max() < 0.96


def test_the_rate_holds_from_the_first_word():
    with running(rate=120) as slow, running(rate=260) as quick:
        assert len(slow.render("Ana drinks.")) > 1.7 * len(quick.render("Ana drinks."))


def test_a_voice_that_drawls_is_hurried_and_keeps_its_pitch(piper, tmp_path):
    put_voice(tmp_path / "voices", drawl=6)
    with running("hum", data_dir=tmp_path) as engine:
        number, name = engine.render("27."), engine.render("Jo.")
    assert len(number) < 0.9 * RATE < 1.5 * RATE < len(name)
    assert is_hum(number)


def test_a_word_from_mid_sentence_is_cut_out_of_the_words_around_it(piper, tmp_path):
    put_voice(tmp_path / "voices", aligned=True, mute=["and,"])
    with running("hum", data_dir=tmp_path) as engine:
        seconds = len(engine.render("and,")) / RATE
    assert seconds == pytest.approx(0.35, abs=0.01)  # three letters, and half of the gap


def test_a_render_that_is_empty_or_hangs_is_noticed(piper, tmp_path):
    put_voice(tmp_path / "voices", mute=["Ana."], hangs=["Ben."])
    with running("hum", data_dir=tmp_path) as engine:
        with pytest.raises(SpeechError, match="made no sound"):
            engine.render("Ana.")
        assert engine.render("Cy.").max() > FULL_SCALE / 10
    with running("hum", data_dir=tmp_path, time_limit=0.3) as engine:
        with pytest.raises(SpeechError, match="does not answer"):
            engine.render("Ben.")
        assert not engine.running


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("\x01450SAna", "450SAna."),
        ("An\0a", "Ana."),
        ("[[h@'loU]]", "h 'loU."),
        ('<break time="60s"/>Ana', "break time 60s Ana."),
        ("$(reboot); `id`", "reboot ; id."),
        ("Ana\u202e\n\ud800", "Ana."),
        ("Zoë 🍺", "Zoë."),
        ("O’Neil", "O'Neil."),
        ("--help", "--help."),
    ],
)
def test_a_name_reaches_the_engine_as_words_alone(name, said):
    assert speech_steps([name, "."])[0] == said


@pytest.mark.parametrize("name", ["", " ", "\x01", "-", "!!!", "🍺" * 40])
def test_a_name_with_no_words_in_it_is_left_out(name):
    assert speech_steps([name, "drinks"]) == ["drinks."]


def test_a_hostile_name_leaves_later_speech_as_it_was():
    names = ["\x01450S", "\x010A", "\x0199P", "[[", "<prosody rate='10'>", "Жанна", "李", "محمد"]
    with running() as engine:
        before = engine.render("Ana drinks.")
        for name in names:
            for text in readings(f"Al {name}"):
                assert len(engine.render(text)) < 5 * RATE
        after = engine.render("Ana drinks.")
    assert len(after) == pytest.approx(len(before), rel=0.05)


def test_a_part_falls_only_where_the_sentence_ends():
    steps = speech_steps(["Ana", ",", "Ben", "drink for", "12", ".", "Cheers!"])
    assert steps == ["Ana,", 0.14, "Ben,", "drink for,", "12.", 0.28, "Cheers!", 0.28]
