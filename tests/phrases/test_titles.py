"""The form of a title that a player chooses, and the "and" that a name takes."""

from contextlib import closing

import pytest

from companion.core.loop import VirtualLoop
from companion.core.words import Player, say
from companion.games import PHRASE_FOLDERS
from companion.games.asshole.rules import title_of
from companion.phrases import Wording, load_pack
from companion.storage import Preferences

MARIA, BEN = Player(0, "María", 1), Player(1, "Ben", 2)


def speaking(language, preferences=None):
    return Wording(load_pack("traditional", PHRASE_FOLDERS, language), preferences=preferences)


@pytest.mark.parametrize(
    ("language", "hers", "his"),
    [("es", "Secretaria", "Secretario"), ("de", "Sekretärin", "Sekretär")],
)
def test_a_title_takes_the_form_that_its_holder_chose_in_any_language(language, hers, his):
    box = speaking("en")
    reader = box.in_language(language)
    box.choose_title_form("MARÍA", feminine=True)
    titles = [reader.written(title_of("Secretary", who)) for who in (MARIA, BEN, None)]
    assert titles == [hers, his, his]
    assert (box.has_title_forms, reader.has_title_forms) == (False, True)


@pytest.mark.parametrize(("language", "title"), [("es", "Presidenta"), ("de", "Präsidentin")])
def test_she_is_hailed_in_that_form_with_clips_that_are_rendered_ahead(language, title):
    wording = speaking(language)
    wording.choose_title_form("María", feminine=True)
    clips = {*wording.clips(), "María", ",", "."}
    for sentence in (wording.sentence(say("crowned", name=MARIA)) for _ in range(20)):
        assert title in sentence.text
        assert set(sentence.parts) <= clips


def test_the_choice_outlasts_a_restart_until_it_is_taken_back(tmp_path):
    for feminine, before in (True, "Presidente"), (False, "Presidenta"):
        with closing(Preferences(tmp_path, VirtualLoop())) as preferences:
            wording = speaking("es", preferences)
            assert wording.written(title_of("President", MARIA)) == before
            wording.choose_title_form("María", feminine=feminine)
    assert "mar" not in (tmp_path / "preferences.json").read_text()


@pytest.mark.parametrize(
    "pair", ["e Yvonne", "e Inés", "e Hilda", "e Íñigo", "y Yolanda", "y Yiyo", "y Hierro", "y Eva"]
)
def test_spanish_says_e_before_the_sound_of_an_i(pair):
    assert speaking("es").written(("Ana", pair.split()[1])) == f"Ana {pair}"
