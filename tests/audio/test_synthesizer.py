import dataclasses
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from companion.audio.playback import RATE
from companion.audio.samples import FULL_SCALE, LOUDNESS, compress, loudness, to_wave
from companion.audio.speech_text import in_words, number_text, readings, speech_steps
from companion.audio.synthesizer import SpeechError, Synthesizer, try_out, voice_spec
from companion.core.language import language_codes, load_language
from tests.audio.rig import is_hum, put_voice


@contextmanager
def running(name="espeak", rate=175, data_dir=Path(), language="en", **changes):
    engine = Synthesizer(dataclasses.replace(voice_spec(name, rate, data_dir, language), **changes))
    try:
        yield engine
    finally:
        engine.stop()


@pytest.mark.parametrize("rate", [120, 175, 260])
@pytest.mark.parametrize("language", language_codes())
def test_every_number_starts_at_once_and_fits_its_second(language, rate):
    with running(rate=rate, language=language) as engine:
        waves = [to_wave(engine.render(number_text(n))) for n in range(1, 31)]
    for wave in waves:
        assert 0.1 < len(wave) / RATE <= 0.9
        assert np.abs(wave[: RATE // 50]).max() > 0.001
        assert loudness(wave) == pytest.approx(LOUDNESS, rel=0.15)
        assert np.abs(wave).max() < 0.96


@pytest.mark.parametrize(
    ("language", "text", "said"),
    [
        ("de", "3.", "drei."),
        ("es", "Rojo 2,", "Rojo dos,"),
        ("en", "R2 has 1.5 or 007 or 120.", "R2 has 1.5 or 007 or 120."),
    ],
)
def test_numbers_are_said_in_the_words_of_the_language(language, text, said):
    assert in_words(text, load_language(language)) == said


def test_a_language_that_espeak_lacks_is_named():
    arguments = ("espeak", "nowhere", "175")
    with running(arguments=arguments) as engine, pytest.raises(SpeechError, match="this language"):
        engine.render("Ana.")


@pytest.mark.skipif(find_spec("piper"), reason="the real Piper is installed")
@pytest.mark.parametrize(("name", "lack"), [("gone", "is not installed"), ("hum", "needs Piper")])
def test_what_an_added_voice_lacks_is_named(tmp_path, name, lack):
    put_voice(tmp_path / "voices")
    with pytest.raises(SpeechError, match=f"{lack}. Add it with: companion voice add {name}"):
        try_out(voice_spec(name, 175, tmp_path))


def test_the_rate_holds_from_the_first_word():
    with running(rate=120) as slow, running(rate=260) as quick:
        assert len(slow.render("Ana drinks.")) > 1.7 * len(quick.render("Ana drinks."))


def test_a_voice_that_drawls_is_hurried_and_keeps_its_pitch(piper, tmp_path):
    put_voice(tmp_path / "voices", drawl=1.5)
    with running("hum", data_dir=tmp_path) as engine:
        number, name = engine.render("27."), engine.render("Twenty-seven.")
    assert len(number) <= 0.9 * RATE < 1.5 * RATE < len(name)
    assert is_hum(number)


def test_a_word_from_mid_sentence_is_cut_out_of_the_words_around_it(piper, tmp_path):
    put_voice(tmp_path / "voices", aligned=True, mute=["and,"])
    with running("hum", data_dir=tmp_path) as engine:
        seconds = len(engine.render("and,")) / RATE
    assert seconds == pytest.approx(0.35, abs=0.01)  # three letters, and half of the gap


def test_a_name_is_cut_from_the_start_of_a_sentence(piper, tmp_path):
    put_voice(tmp_path / "voices", aligned=True, mute=["Ana,"])
    with running("hum", data_dir=tmp_path) as engine:
        assert len(engine.render("Ana,")) / RATE == pytest.approx(0.45, abs=0.01)


def test_a_soft_sound_is_raised_halfway_to_the_loudest():
    tone = np.sin(np.arange(RATE // 4, dtype=np.float32))
    loud, soft = np.split(compress(np.concatenate((tone, tone / 16))), 2)
    assert loud[500:-500].max() / soft[500:-500].max() == pytest.approx(4, rel=0.02)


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
    assert steps == ["Ana,", 0.04, "Ben,", "drink for,", "12.", 0.2, "Cheers!", 0.2]
