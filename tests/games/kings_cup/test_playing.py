"""Kings Cup at the keys, on phones, on the TV and in the recap."""

import re

import pytest
from msgspec.structs import replace

from companion.app.simulation import with_seat_ring
from companion.games.kings_cup.recap import chapter
from companion.recap.chapter import PlayedNight
from companion.settings.model import Settings, VoiceSettings
from tests.rigs.direct_pages import DirectPage, hosting, seated
from tests.rigs.records import played
from tests.rigs.sitting import LONG_NAMES

KINGS_CUP = "kings-cup"
EVERY_CARD = "1 2 3 4 5 6 7 8 9 0 wild plus4 token"


def voice(**choices):
    return with_seat_ring(replace(Settings(), voice=VoiceSettings(**choices)))


@pytest.fixture
def box(sit):
    return sit(4, KINGS_CUP, settings=voice(chatter="quiet")).press("wait")


def test_one_press_is_a_turn(box):
    ranks = "a 2 3 4 5 6 7 8 9 10 j q k"
    assert box.press(f"{EVERY_CARD} wait").saved == [f"draw {rank}" for rank in ranks.split()]
    assert box.screen.startswith("Ben draws | K 1/4 | King's cup | Thumb master: Ana | Question")
    assert box.lights == [2]


def test_it_says_what_the_card_means_and_who_draws_next(box):
    said = box.press("6 wait").said
    assert re.fullmatch(r"Neighbours\. Ben and Dee: (a|one) drink\. Ben (draws|to draw)\.", said)


@pytest.mark.parametrize(
    ("keys", "saved"),
    [
        ("2 seat3", ["draw 2", "pick Cy"]),
        ("2 dome 3", ["draw 2", "pick Cy"]),
        ("9 dome 3 go", ["draw 9", "pick Cy"]),
        ("2 3", ["draw 2", "draw 3"]),
        ("3 3", ["draw 3"]),
        ("3 seat3", ["draw 3"]),
        ("8 seat1", ["draw 8"]),
        ("3 dome 2 4 go", ["draw 3", "broke Ben", "broke Dee"]),
        ("2 dome wild 3 go wait seat1", ["draw 2", "broke Cy", "pick Ana"]),
        ("2 seat3 undo seat4", ["draw 2", "pick Cy", "undo", "pick Dee"]),
        ("menu 3 2 wait:1 2", ['decree "No first names"']),
        ("menu 1", ["end"]),
    ],
)
def test_what_the_keys_record(box, keys, saved):
    assert box.press(f"{keys} wait").saved == saved


def test_go_gives_an_idea_and_records_nothing(box):
    box.press("0 wait").press("go wait")
    title, idea, _ = box.screen.split(" | ")
    assert (title, box.saved) == ("Categories", [])
    assert idea in box.said
    assert idea in box.table.announcer.wording.pack.lines["term.ideas-categories"]


def test_a_restart_keeps_the_mates_the_roles_and_the_pick(box, sit):
    box.press("8 seat2 plus4 2 wait")
    box = sit().press("go wait seat1 wait")
    assert "Question master: Ben" in box.screen
    assert box.results["drinks"] == {"Ana": 1, "Ben": 1}
    assert "Ben drinks with Ana" in box.press("menu 3 1 go").screen


def test_the_fourth_king_ends_it_and_a_card_key_starts_nothing(box):
    box.press("token wait " * 4)
    assert "Dee gets the cup" in box.screen
    assert box.press("5 wait").saved == []
    assert box.press("go wait").saved == ["game kings-cup"]


def test_the_last_cards_pick_is_taken_after_the_game(box):
    for _ in range(51):
        box.submit("draw", "5")
    assert box.press("wait 2 wait dome 2 go wait").saved[-2:] == ["draw 2", "pick Ben"]


def test_why_gives_the_reason_for_a_mates_drink(box):
    said = box.press("8 seat2 2 seat1 wait").press("menu wild wait").said
    assert "Your mate drinks whenever you do." in said


@pytest.mark.parametrize("language", ["en", "es", "de"])
def test_every_screen_fits_and_the_record_is_the_same_in_any_language(sit, language):
    box = sit(LONG_NAMES, KINGS_CUP, settings=voice(language=language, chatter="rowdy"))
    for key in [*EVERY_CARD.split(), "menu", "3", "3", "4", "3", "menu"]:
        assert box.press(f"{key} wait").screen
    assert ("Waterfall" in box.press("1 wait").said) == (language == "en")
    box.press("menu plus4 wait")
    said = box.latest("say")
    assert 20 < said[-1]["t"] - said[0]["t"] < 42
    assert box.record[-1] == "draw a"


def test_remarks_and_awards_come_from_what_happened(sit):
    box = sit(2, KINGS_CUP).press("wait 8 seat2 wait")
    assert re.search("mutual|revenge|you part", box.press("8 seat1 wait").said)
    box.press("5 3 plus4 wait").press("menu 1 wait")
    assert re.search("(politician|office|hats): Ana", box.said)


def test_phones_draw_pick_and_are_told_what_they_owe(box):
    ana, ben, cy, _ = seated(box)
    assert "draw" not in ben.offers
    late = ana.aim("draw", "3")
    ana.tap("draw", "8").land(late)
    assert ana.labels("pick") == ["Ben", "Cy", "Dee"]
    next_card = ben.aim("draw", "2")
    ana.tap("pick", "Cy")
    ben.land(next_card).tap("pick", "Ana")
    assert "Take 1 drink." in ana.news
    assert "As a mate, take 1 drink." in cy.news
    assert box.record[-4:] == ["draw 8", "pick Cy", "draw 2", "pick Ana"]


def test_two_phones_that_see_one_breach_make_one_drink(box):
    ana, ben, *_ = seated(box)
    ana.tap("broke", "Cy")
    ben.tap("broke", "Cy")
    assert box.results["drinks"] == {"Cy": 1}


def test_the_tv_keeps_what_the_table_forgets(box):
    (ana,) = seated(box, "Ana")
    box.press("8 seat2 plus4 token wild wait")
    ana.walk("stands", "New rule").tap("stands", "field", "<b>{No}</b> names")
    tv = DirectPage(box)
    assert tv.says == "Rule | Drawn by Dee"
    assert tv.state["corner"] == "Cup: 1 of 4"
    assert tv.places("badge")["Ben"] == "Question master"
    lists = [each["lines"] for each in tv.state["lists"]]
    assert lists == [["Ben drinks with Ana"], ["<b>{No}</b> names"]]


def test_the_host_changes_a_card_now_before_the_first_and_later_after_it(box):
    host = hosting(*seated(box, "Ana"))
    host.walk("menu", "Cards", "Change a card", "3", "Does", "others", "Title")
    host.tap("menu", "field", "Not me").walk("menu", "Drinks").tap("menu", "field", "2")
    assert box.press("wait 3 wait").said.count("Not me. ") == 1
    host.walk("menu", "Does", "none")
    box.press("wait 3 wait")
    assert box.results["drinks"] == {"Ana": 2, "Ben": 2, "Cy": 4, "Dee": 4}
    assert box.press("menu 1 wait go wait 3 wait").results["drinks"]["Cy"] == 4


def test_the_recap_counts_luck_and_credits_a_rule_only_to_its_maker():
    lines = "draw k", "draw j", "decree Whisper", "decree Bow", "draw q", "broke Ben"
    history = played("players Ana Ben", "game kings-cup", *lines)
    events = tuple(event for entry in history for event in entry.events)
    told = chapter(PlayedNight(events, history.night.seats, history.latest.tally))
    assert [sorted((p.name, n) for p, n in t.counts.items() if n) for t in told.tallies] == [
        [("Ana", 1)],
        [("Ana", 1)],
        [("Ben", 1)],
    ]
    assert [(by.name, rule.words) for by, rule in told.quotes.said] == [("Ben", "Whisper")]
