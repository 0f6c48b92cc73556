"""Names at the keys: predicted, spelt, remembered and forgotten."""

import random
from statistics import mean

import pytest
from msgspec import convert

from companion.core.language import language_codes, load_language
from companion.settings.model import Settings
from tests.rigs.names import presses_for_a_table
from tests.storage.faults import files

RENAME_ANA = "menu 2 3 1 wait"
ZORP = "plus4 9 9 9 9 6 6 6 7 7 7 wild 7"


def speaking(language):
    return convert({"voice": {"language": language}}, Settings)


@pytest.mark.parametrize("code", language_codes())
def test_six_common_names_take_under_forty_presses(sit, code):
    language, chance = load_language(code), random.Random(1)
    tables = [chance.sample(language.first_names[:100], 6) for _ in range(10)]
    presses = [presses_for_a_table(names, language) for names in tables]
    assert mean(map(len, presses)) <= 40
    box = sit(settings=speaking(code)).press(f"6 {' '.join(presses[0])} wait go")
    assert box.saved[0].split()[1:] == tables[0]


def test_go_leaves_a_seat_its_colour_and_the_light_shows_whose_name_is_wanted(sit):
    box = sit().press("3 token go")
    assert (box.lights, "Name for Orange" in box.screen) == ([2], True)
    assert box.press("3 6 6 2 go wait go wait go").saved[0] == "players Red Emma Yellow"


def test_a_name_that_is_not_listed_is_said_to_be_so_and_never_becomes_another(sit):
    box = sit().press("2 token 9 6 7 7")
    assert "plus four" in box.said.lower()
    assert "Name for Red | Not in my list | Press +4" in box.press("2 go wait").screen
    assert "letter" in box.press("plus4").said
    box.press(f"{ZORP.removeprefix('plus4')} go wait go wait go")
    assert box.saved[0] == "players Zorp Orange"


def test_turning_down_a_few_guesses_leads_to_spelling_too_and_undo_leads_back(sit):
    box = sit(2).press(f"{RENAME_ANA} 2 wild wild")
    last_guess = box.screen
    assert "Not in my list" in box.press("wild").screen
    assert box.press("undo").screen == last_guess


@pytest.mark.parametrize(
    ("language", "keys", "name"),
    [
        ("en", "6 6 6 1 1 6 6 3 3 4 4 4 5 5 5", "O'Neil"),
        ("en", "5 6 6 6 1 2 6 6 wild 6 6", "Jo-Ann"),
        ("en", "2 wait:1 2 2 0 2 2 2 undo", '"Ab B"'),
        ("es", "4 4 4 6 6 6 6 6 2 5 5 4 4 4", "Iñaki"),
    ],
)
def test_any_name_can_be_spelt(sit, language, keys, name):
    box = sit(2, settings=speaking(language)).press(f"{RENAME_ANA} plus4 {keys} go")
    assert box.saved == [f"rename Ana {name}"]


def test_a_name_that_was_spelt_is_listed_and_predicted_on_another_night(sit):
    sit(2).press(f"{RENAME_ANA} {ZORP} go")
    assert sit(3).press(f"{RENAME_ANA} 2").saved == ["rename Ana Zorp"]
    assert sit().press("menu 2 wait 2 token 9 go wait go wait go").saved[0] == "players Zorp Orange"


def test_a_name_that_is_taken_is_refused_and_stays_to_be_mended(sit):
    box = sit(("Ana", "Bo")).press(f"{RENAME_ANA} plus4 2 2 6 6 6 go")
    assert (box.saved, "already a player called Bo" in box.said) == ([], True)
    assert box.press("undo undo undo 3 3 go").saved == ["rename Ana Be"]


def test_a_call_leaves_a_name_that_is_half_typed(sit):
    box = sit(6).press("7 go wait").press(f"{RENAME_ANA} plus4 9 9 9 9 dome 4 go 6 6 6 go wait")
    assert (box.saved, box.numbers[-1]) == (["penalty lazy Dee", "rename Ana Zo"], 5)


def test_forgetting_a_name_needs_go_held_and_leaves_no_spelling_title_or_clip(sit, monkeypatch):
    box, clips = sit(2, settings=speaking("es")).press(f"{RENAME_ANA} {ZORP} go"), []
    monkeypatch.setattr(box.speaker, "forget", clips.extend)
    box.table.settings.spoken_names.respell(box.table.night.seats.players[0], "Thorp")
    box.table.announcer.wording.choose_title_form("Zorp", feminine=True)
    box.press("menu 7 0 wait 1 wait hold:go wait 2 go menu 2").choose("Olvidar").choose("Zorp")
    clips.clear()
    assert box.press("wait go wait").table.settings.names() == ["Zorp"]
    box.press("hold:go wait")
    assert (box.table.settings.names(), clips) == ([], ["Zorp", "Thorp"])
    on_disk = b"".join(files(box.data_dir).values()).lower()
    assert (b"zorp" in on_disk, b"thorp" in on_disk) == (False, False)


def test_the_form_of_a_title_is_chosen_at_the_keys_where_there_are_two(sit):
    assert "titles" not in sit(3).press("menu 2 go").screen
    box = sit(3, "asshole", settings=speaking("es")).press("menu 2").choose("Títulos")
    assert "Presidenta" in box.press("wait 1 go wait 1 2 wait").screen
    box.press("menu 2").choose("Títulos")
    assert "Presidente" in box.press("wait 1 go wait").screen
