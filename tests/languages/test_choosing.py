"""Choosing the language, and what stays the same whichever it is."""

import pytest

from companion.core.errors import UserError
from companion.core.words import Player, say, term
from companion.games import BOOK, PHRASE_FOLDERS
from companion.phrases import Wording, load_pack
from companion.settings.load import load_settings
from tests.languages.speaking import OTHERS, speaking
from tests.rigs.direct_pages import DirectPage

DECREE = "wait 1 2 3 wait menu 0 3 wait 3 wait"


def test_a_new_box_offers_its_languages_on_the_first_screen_and_remembers(sit):
    box = sit()
    assert box.screen.endswith("WILD: Deutsch, Español")
    assert "Wie viele?" in box.press("wild").screen
    assert "¿Cuántos?" in box.press("wait wild wait").screen
    assert "español" in box.said
    assert "Rojo" in box.press("3 go wait").screen
    assert box.record[0] == "players Red Orange Yellow"
    assert "¿Seguimos?" in sit().screen


def test_a_wild_from_a_table_that_has_a_night_changes_no_language(sit):
    sit(3).press("wait")
    box = sit().press("menu 2 wait wild wait")
    assert "Same again?" in box.screen
    assert "WILD" not in box.screen


def test_the_sound_menu_changes_the_language_in_mid_game_and_go_closes_it(sit):
    box = sit(3).press("wait menu 6 5 6")
    assert "5 Tonfall brav | 6 Deutsch" in box.screen
    assert "Zug 1" in box.press("go").screen
    assert "Schlafmütze" in box.press("wait 7 go wait dome").screen


def test_the_menus_choice_gives_way_to_a_changed_setting(sit):
    sit(3).press("wait menu 6 wait 6 go")
    assert "Weiter?" in sit().screen
    assert "¿Seguimos?" in sit(settings=speaking("es")).screen


def test_an_unknown_language_is_refused_with_those_that_there_are(tmp_path):
    (path := tmp_path / "settings.toml").write_text('[voice]\nlanguage = "spanish"')
    with pytest.raises(UserError, match=r'line 2: voice.language must be .*"es".*not "spanish"'):
        load_settings(path, BOOK.house_rules)


@pytest.mark.parametrize("code", OTHERS)
def test_the_same_keys_store_the_same_record(sit, code):
    keys = f"4 2 go {DECREE} menu 2 wait 2 wait 2 wait menu 7 1 wait 7 wild 3 go wait"
    english = sit().press(keys).record
    assert 'decree "No pointing"' in english
    assert "join Teal" in english
    assert sit(settings=speaking(code)).press(f"menu 2 {keys}").record == english


def test_a_stock_decree_is_read_in_the_language_of_the_moment(sit):
    box = sit(4, "asshole", settings=speaking("es")).press(DECREE)
    assert "Prohibido señalar" in box.said
    assert "Prohibido señalar" in str(DirectPage(box).state["lists"])
    assert "No pointing" in box.press("menu 6 wait 6 go menu 0 2").screen


def test_a_guest_who_has_the_name_of_a_colour_is_told_from_that_seat(sit):
    box = sit(("Rosa", "Pink", "Red", "Dee", "Eli"), settings=speaking("es")).press(
        "wait 1 1 1 go wait"
    )
    assert "Rosa, Rosa 2, Rojo" in box.said


def test_spanish_bends_its_and_and_its_twenty_one():
    wording = Wording(load_pack("traditional", PHRASE_FOLDERS, "es"))
    names = (Player(0, "Ana", 1), Player(1, "Inés", 2))
    sentence = wording.sentence(say("drop", n=21))
    assert "Ana e Inés" in wording.sentence(say("leaving-night", names=names)).text
    assert "veintiún" in sentence.parts
    assert "¡" not in wording.sentence(say("crowned", name=names[0])).parts


@pytest.mark.parametrize(
    ("inherits", "language", "rest"),
    [
        ("clean", "en", "Sore Loser"),
        ("clean", "de", "Meckerziege"),
        ("es/clean", "en", "Quejica"),
        ("es", "de", "Puto llorica"),
    ],
)
def test_a_pack_inherits_from_any_language(tmp_path, inherits, language, rest):
    (path := tmp_path / "ours.toml").write_text(f'inherits = "{inherits}"\nterm.lazy = "Slug"')
    wording = Wording(load_pack(str(path), PHRASE_FOLDERS, language))
    assert [wording.written(term(key)) for key in ("lazy", "little-bitch")] == ["Slug", rest]


def test_a_packs_own_decrees_are_recorded_as_it_writes_them(sit, tmp_path):
    (path := tmp_path / "ours.toml").write_text('term.stock-decrees = ["De pie", "Con gorro"]')
    box = sit(4, "asshole", settings=speaking("es", str(path))).press(DECREE)
    assert box.record[-1] == 'decree "Con gorro"'
