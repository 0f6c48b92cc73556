"""Whole nights in each language. Every frame fits, and nothing that a person reads is English."""

import re
from contextlib import closing
from itertools import cycle

import pytest
from babel.dates import get_day_names, get_month_names

from companion.core.keys import SEAT_COLOURS
from companion.core.language import language_codes, load_language
from companion.games import BOOK, PHRASE_FOLDERS
from companion.live.menu_settings import SavedChoice
from companion.phrases import SHIPPED_PACKS
from companion.phrases.pack import translated_lines
from companion.storage import read_night
from tests.languages.speaking import OTHERS, speaking
from tests.recap.nights import recap_of
from tests.rigs.direct_pages import DirectPage
from tests.rigs.masher.box import CASTS, MashedBox
from tests.rigs.masher.phone_crowd import PhoneCrowd
from tests.rigs.sitting import LONG_NAMES, MemoryTrace, Sitting
from tools.pictures.gallery import TOURS

NOT_SHOWN = {
    *("name", "kind", "look", "mood", "colour", "place", "icon"),
    *("ticket", "moment", "scene", "sheet", "id"),
}
"""The keys of a page's state that are for its script."""


def words_in(text):
    return set(re.findall(r"[^\W\d_]{3,}", text.casefold()))


def vocabulary(code):
    """Of the language's own files, without the English that would fill a gap in them."""
    packs = [translated_lines(name, PHRASE_FOLDERS, code) for name in SHIPPED_PACKS]
    lines = " ".join(line for pack in packs for each in pack.values() for line in each)
    months = get_month_names("abbreviated", locale=code).values()
    days = get_day_names("abbreviated", locale=code).values()
    declared = (load_language(code).name, *load_language(code).seat_colours, *months, *days)
    return words_in(re.sub(r"\{[a-z]+", "", f"{lines} {' '.join(declared)}"))


def shown(state):
    if isinstance(state, dict):
        is_a_player = "colour" in state and "id" in state
        kept = (v for k, v in state.items() if k not in NOT_SHOWN or (is_a_player and k == "name"))
        return " ".join(map(shown, kept))
    if isinstance(state, list):
        return " ".join(map(shown, state))
    return state if isinstance(state, str) else ""


@pytest.fixture
def read(monkeypatch):
    """All that is said, drawn or sent to a page. No key changes the language meanwhile."""
    texts, write, state, step = set(), MemoryTrace.write, DirectPage.state.fget, SavedChoice.step

    def note_event(trace, event, **details):
        texts.add(details.get("text", ""))
        write(trace, event, **details)

    def note_state(page):
        texts.add(shown(seen := state(page)))
        return seen

    def step_any_other(choice, *args, **kwargs):
        if choice.value not in OTHERS:
            step(choice, *args, **kwargs)

    monkeypatch.setattr(MemoryTrace, "write", note_event)
    monkeypatch.setattr(DirectPage, "state", property(note_state))
    monkeypatch.setattr(SavedChoice, "step", step_any_other)
    return texts


def recap_text(box):
    """Less the record, which is English in every language."""
    page = recap_of(read_night(box.data_dir), box.table.announcer.wording)
    page = re.sub(r"(?s)<(style|pre)\b.*?</\1>", "", page)
    return " ".join((*re.findall(r'aria-label="(.*?)"', page), re.sub(r"<.*?>|&\w+;", " ", page)))


@pytest.mark.parametrize("pack", SHIPPED_PACKS)
@pytest.mark.parametrize("code", OTHERS)
def test_every_word_of_the_gallerys_tours_is_the_languages_own(tmp_path, read, code, pack):
    """So English that is written in the source is found too."""
    for number, tour in enumerate(TOURS):
        folder, settings = tmp_path / str(number), speaking(code, pack)
        with closing(Sitting(folder, tour.players, tour.game, settings=settings)) as box:
            tv = DirectPage(box)
            for keys, _ in tour.stops:
                assert box.press(keys).screen  # which also finds a frame that is clipped
                assert tv.state
            read.add(recap_text(box) if box.table.night.begun else "")
    own = vocabulary(code)
    names = " ".join(
        (*CASTS["plain"], *LONG_NAMES, "Jo-Anm Jo-Ann natural espeak English Deutsch Español", *own)
    )
    own = own | words_in(" ".join(load_language(code).first_names))  # the keys predict them
    strange = {word for word in words_in(" ".join(read)) - own if word not in names.casefold()}
    assert len(read) > 300
    assert strange == set()


@pytest.mark.parametrize(("game", "code"), list(zip(BOOK.modes, cycle(OTHERS))))
def test_no_english_gets_through_a_night_of_random_keys_and_phones(tmp_path, read, code, game):
    with closing(MashedBox(tmp_path, "plain", 4, game, language=code)) as party:
        PhoneCrowd(party, code).play(250)
        read.add(recap_text(party.sitting))
    english = (vocabulary("en") | words_in(" ".join(SEAT_COLOURS))) - vocabulary(code)
    typed = words_in(" ".join(("English", "No pointing", *CASTS["odd"])))
    assert len(read) > 200
    assert {word for word in words_in(" ".join(read)) & english - typed if len(word) > 3} == set()


@pytest.mark.parametrize("game", BOOK.modes)
@pytest.mark.parametrize("code", OTHERS)
def test_a_lesson_with_every_house_rule_lasts_under_45_seconds(sit, code, game):
    box = sit(4, game, settings=speaking(code))
    for rule in BOOK.house_rules.values():
        if "on" in rule.allowed or rule.name == "jokers":
            box.submit("rule", rule.name, "on" if "on" in rule.allowed else "2")
    start = box.submit("game", game).press("wait").loop.now()
    box.press("menu plus4 wait")
    assert 20 < box.loop.now() - start < 45


@pytest.mark.parametrize("code", language_codes())
@pytest.mark.parametrize("mode", ["ocho-rojo", "asshole-refereed"])
def test_every_rule_fits_the_display_beside_the_value_that_is_to_come(tmp_path, code, mode):
    with closing(Sitting(tmp_path, 4, mode, settings=speaking(code))) as box:
        box.press("wait 5 go wait menu 5")
        for end in (0, -1):
            for rule in BOOK.game_of(mode).house_rules:
                box.submit("rule", rule.name, rule.allowed[end])
            assert "→" in "".join(box.press("wait go wait").screen for _ in range(4))
