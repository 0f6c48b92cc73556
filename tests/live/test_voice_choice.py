"""Each language has its own voice."""

import pytest

from companion.settings.model import Settings, VoiceSettings
from tests.audio.rig import put_voice
from tests.rigs.sitting import Sitting

ENGLISH, GERMAN = "en_US-hum-low", "de_DE-hum-low"


@pytest.fixture
def box_with(tmp_path):
    for name in (ENGLISH, GERMAN):
        put_voice(tmp_path / "voices", name)
    return lambda **voice: Sitting(tmp_path, settings=Settings(voice=VoiceSettings(**voice)))


def test_the_voice_follows_the_language_and_each_is_remembered(box_with):
    box = box_with(name=ENGLISH)
    menu = box.table.settings
    menu.language.choose("de")
    assert box.speaker.voice == ("natural", "de")
    menu.voice.step(2)
    assert box.speaker.voice == (GERMAN, "de")
    menu.language.choose("en")
    assert box.speaker.voice == (ENGLISH, "en")
    menu.language.choose("de")
    box.close()
    again = box_with(name=ENGLISH)
    again.close()
    assert again.speaker.voice == (GERMAN, "de")


def test_an_english_voice_in_the_settings_does_not_read_spanish(box_with):
    box = box_with(name=ENGLISH, language="es")
    box.close()
    assert box.speaker.voice == ("natural", "es")


def test_a_pack_of_one_s_own_may_have_any_voice(box_with, tmp_path):
    (tmp_path / "mine.toml").write_text('[say]\npaused = "Pause."')
    box = box_with(name=GERMAN, pack=str(tmp_path / "mine.toml"))
    box.close()
    assert box.speaker.voice == (GERMAN, "en")


@pytest.mark.parametrize("name", [ENGLISH, "espeak"])
def test_a_voice_that_was_chosen_when_espeak_was_the_default_stays_chosen(box_with, name):
    before = box_with(name="espeak")
    before.table.settings.voice.choose(name)
    before.close()
    upgraded = box_with()
    upgraded.close()
    assert upgraded.speaker.voice == (name, "en")
