"""What the box says for company: when, how often, and never twice in three rounds."""

import re
from random import Random

import pytest
from msgspec import convert

from companion.app.simulation import with_seat_ring
from companion.core.awards import for_the_most
from companion.games import PHRASE_FOLDERS
from companion.phrases import load_pack
from companion.settings.model import Settings
from companion.surfaces.web.pages import board_of
from tests.rigs.sitting import Sitting

LINES = load_pack("traditional", PHRASE_FOLDERS).lines
PATTERNS = {
    (key, line): re.compile(".+".join(map(re.escape, re.split(r"\{.*?\}", line))))
    for key, lines in LINES.items()
    if key.startswith(("remark.", "rowdy."))
    for line in lines
}


@pytest.fixture
def table(tmp_path):
    boxes = []

    def sit(players=3, game="ocho-rojo", *, tips=False, **voice):
        settings = convert({"voice": voice, "night": {"tips": tips}}, Settings)
        boxes.append(Sitting(tmp_path, players, game, settings=with_seat_ring(settings)))
        return boxes[-1].press("wait")

    yield sit
    for box in boxes:
        box.close()


def play(box, *lines):
    """The remarks that follow the last of these lines, each as its key and its line."""
    for line in lines:
        start = len(box.trace.events)
        box.submit(*line.split()).press("wait")
    said = [event["text"] for event in box.trace.events[start:] if event["event"] == "say"]
    return [each for text in said for each in PATTERNS if PATTERNS[each].fullmatch(text)]


def remarks(box, *lines):
    return [key.removeprefix("remark.") for key, _ in play(box, *lines)]


def awards(box):
    return {a.name: [p.name for p in a.players] for a in board_of(box.table).awards}


DEAD = "flip dead dead dead"
WILDS = "flip wild wild dead"
PRIMES = "flip 5 5 dead"
RED_EIGHT = ["flip r8 dead dead", "finished"]


@pytest.mark.parametrize(
    ("lines", "remark"),
    [
        ([DEAD], "dead-turn"),
        ([DEAD, DEAD], "dead-run"),
        (["flip +4 dead dead"], "draw-four-wasted"),
        (["flip +4 +4 1"], "backfire"),
        (["flip +4 2 dead", "give Cy 4"], "all-on-one"),
        ([WILDS, PRIMES, "token Ana Ben", PRIMES, "token Ben Ana"], "token-back"),
        ([WILDS, PRIMES, "token Ana Cy", PRIMES, "token Ben Cy"], "token-same-victim"),
        ([WILDS, "flip 1 dead dead", "token Ana Cy"], "token-petty"),
        ([WILDS, *["flip dead dead 1"] * 6, DEAD], "token-ageing"),
        ([*RED_EIGHT, DEAD, *RED_EIGHT], "red-eight-again"),
        (["flip 3 dead dead", "penalty lazy Cy"] * 2, "lazy-again"),
    ],
)
def test_a_remark_in_ocho_rojo_knows_what_came_before(table, lines, remark):
    assert remarks(table(), *lines) == [remark]


def game(*order):
    return [f"out {name}" for name in order]


@pytest.mark.parametrize(
    ("lines", "remark"),
    [
        (game("Ben", "Cy", "Dee"), "fallen"),
        (game("Dee", "Ana", "Ben"), "risen"),
        (game("Ana", "Dee", "Ben"), "re-elected"),
        (game("Ben", "Ana", "Cy"), "last-again"),
        (["broke Ana"], "own-decree"),
        (["drink Ana Ben", *game("Ben", "Ana", "Cy"), "drink Ben Ana"], "drink-back"),
    ],
)
def test_a_remark_in_asshole_knows_the_last_ladder(table, lines, remark):
    first_game = [*game("Ana", "Ben", "Cy"), "game asshole"]
    assert remarks(table(4, "asshole"), *first_game, *lines)[0] == remark


def test_a_remark_on_a_token_comes_at_once_and_ahead_of_the_count(table):
    box = table().press("wild go wait 2 go wait token 3 wait")
    pressed, (remark, verdict) = box.latest("key")[-1], box.latest("say")[-2:]
    assert remark["text"] in LINES["remark.token-petty"]
    assert verdict["text"] == "Cy: 2."
    assert remark["t"] - pressed["t"] < 0.5 < box.latest("number")[0]["t"] - remark["t"]


def test_a_remark_on_the_cards_waits_for_the_end_of_their_count(table):
    box = table().press("5 go wait")
    verdict, remark = box.latest("say")
    assert verdict["text"] == "Ana: 5."
    assert remark["t"] - box.latest("number")[-1]["t"] == pytest.approx(1, abs=0.5)


def test_a_count_that_is_undone_gets_no_remark(table):
    box = table().press("5 go").count_to(2).press("undo wait")
    assert box.said == "Undone: the flip."


def test_no_words_come_twice_in_three_rounds_and_then_they_come_back(table):
    box = table()
    first = [line for _ in range(12) for _, line in play(box, DEAD)]
    assert sorted(first) == sorted(LINES["remark.dead-turn"] + LINES["remark.dead-run"])
    assert [remarks(box, "game ocho-rojo", DEAD) for _ in range(3)] == [[], [], ["dead-turn"]]


def night(box):
    chance = Random(1)
    flips = (chance.choices(["1", "2", "dead", "dead"], k=3) for _ in range(16))
    return [key for cards in flips for key, _ in play(box, f"flip {' '.join(cards)}")]


def test_quiet_says_verdicts_and_nothing_more(table):
    box = table(chatter="quiet", tips=True)
    assert box.press("5 go wait go wait").said == "Ana: 5. Nobody drinks."
    assert night(box) == remarks(box, "end") == []
    assert awards(box)


def test_normal_remarks_every_few_turns_and_is_never_rowdy(table):
    made = night(table())
    assert 3 <= len(made) <= 8
    assert all(key.startswith("remark.") for key in made)


@pytest.mark.parametrize(("pack", "rude"), [("traditional", True), ("clean", False)])
def test_rowdy_says_more_and_is_rude_only_in_the_traditional_wording(table, pack, rude):
    made = night(table(chatter="rowdy", pack=pack))
    assert len(made) > 8
    assert any(key.startswith("rowdy.") for key in made) == rude


def test_chatter_is_chosen_in_the_menu_and_outlasts_a_restart(sit):
    sit(3).press("wait menu 6").choose("Chatter").choose("Quiet").press("menu")
    assert sit().press("wait go wait go wait").said.endswith("Nobody drinks.")


def test_a_round_ends_with_its_awards_once_and_a_tie_shares_one(table):
    box = table()
    turns = [WILDS, "flip 1 dead 1", "token Ana Cy", "flip dead 1 1", "token Ben Cy", DEAD, DEAD]
    play(box, *turns)
    assert awards(box) == {}
    assert remarks(box, "end") == ["award-luckiest", "award-ganged-up-on"]
    assert awards(box) == {"luckiest": ["Ana", "Ben"], "ganged-up-on": ["Cy"]}
    assert box.press("menu wait menu wait").said == ""
    play(box, "game ocho-rojo")
    assert awards(box) == {}


def test_an_empty_chair_is_not_the_luckiest(table):
    box = table()
    play(box, "away Cy", *["flip 1 dead dead"] * 4, "flip dead 1 dead", "end")
    assert awards(box) == {"luckiest": ["Ben"]}


def test_an_award_that_the_whole_table_would_share_is_not_given(table):
    seats = table().table.night.seats
    assert list(for_the_most("luckiest", dict.fromkeys(seats.ids, 5), seats)) == []


def test_a_drink_after_the_game_does_not_hand_the_awards_out_again(table):
    box = table(4, "asshole")
    play(box, *game("Ana", "Ben", "Cy"), "game asshole", *game("Dee", "Ben", "Cy"))
    assert awards(box) == {"climber": ["Dee"], "faller": ["Ana"]}
    assert remarks(box, "drink Dee Ben", "drink Dee Ben") == []
    assert awards(box) == {"climber": ["Dee"], "faller": ["Ana"]}


def test_a_refereed_game_reads_no_move_back(table):
    box = table(4, "asshole-refereed", chatter="quiet")
    assert box.press("5 go wait go wait 7 wait").said == ""
    assert box.press("7 wait").said == "Skip Ana!"
    assert box.press("2 wait").said == "Cy leads."


def test_a_later_opening_says_only_what_has_changed(table):
    box = table(4, "asshole", chatter="quiet")

    def opening(*order):
        play(box, *game(*order))
        return box.press("wait:3 go wait").said

    assert opening("Ana", "Ben", "Cy") == "Dee sweeps. Ana trades two, Ben one. Ana leads."
    assert opening("Ana", "Ben", "Cy") == "Ana leads."
    assert opening("Ben", "Ana", "Cy") == "Ben trades two, Ana one. Ben leads."


def test_the_first_lazy_call_offers_to_leave_the_counting_to_the_table(table):
    box = table(tips=True).press("3 go wait")
    assert "MENU, 6, 3" in box.press("dome 2 go wait").said
    assert "MENU" not in box.press("3 go wait dome 2 go wait").said
    box.press("menu 6 3 menu wait 3 go wait")
    assert box.speaker.plans[-1].style == "one-two"


def test_a_table_that_does_its_own_counting_is_not_offered_that(table):
    box = table(tips=True).press("menu 6 3 menu wait 3 go wait")
    assert "MENU" not in box.press("dome 2 go wait").said
