"""K1 to K7, as records."""

import pytest

from companion.core.deck import RANKS
from companion.core.record_line import write
from tests.rigs.records import played, refusal, result, warned_lines

SEATS = "players Ana Ben Cy Dee"
GAME = f"{SEATS}\ngame kings-cup"
RANKED = f"{SEATS}\nranks Ana Ben Cy Dee\ngame kings-cup"
KINGS = "draw k\n" * 3 + "draw k"
MATES = f"{GAME}\ndraw 8\npick Ben\ndraw 8\npick Cy"
"""Ana's mate is Ben, Ben's is Cy, and Cy is to draw."""


def drinks(*lines):
    return result("drinks", *lines)


def turn(*lines):
    return result("turn", *lines)


def fifty_one_cards():
    """With no fourth king. Dee draws the last."""
    return [GAME, "draw 5\n" * 50 + "draw 5"]


@pytest.mark.parametrize(
    ("lines", "who"),
    [
        ([GAME], "Ana"),
        ([SEATS, "dealer Ben", "game kings-cup"], "Cy"),
        ([GAME, "dealer Ben"], "Ana"),
        ([GAME, "dealer Ben", "game kings-cup"], "Cy"),
        ([RANKED], "Ana"),
        ([GAME, "draw 3", "draw 2", "pick Ana", "broke Ana"], "Cy"),
        ([GAME, "draw 3", "draw 3", "draw 3", "draw 3"], "Ana"),
        ([GAME, "draw 3", "undo"], "Ana"),
        ([GAME, KINGS], None),
        ([GAME, "end"], None),
        ([GAME, "game ocho-rojo"], None),
        ([GAME, "draw 3", "game asshole-refereed"], "Ana"),
        ([SEATS, "game asshole-refereed", "play Ana 3", "game kings-cup"], "Ana"),
        (fifty_one_cards(), "Dee"),
        ([*fifty_one_cards(), "draw 3"], None),
    ],
)
def test_k1_who_draws(lines, who):
    assert turn(*lines) == who


def test_k1_the_last_card_can_still_have_its_pick_and_mates_join_in():
    assert drinks(*fifty_one_cards(), "draw 2", "pick Ben") == {"Ben": 1}
    assert drinks(MATES, "draw 5\n" * 49 + "draw 2", "pick Ben") == {"Ben": 1, "Cy": 1}
    assert refusal(*fifty_one_cards(), "draw 2", "pick Ben", "pick Ben") == "no-pick-wanted"


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([SEATS, "draw 3"], "no-kings-cup"),
        ([SEATS, "game asshole", "pick Ana"], "no-kings-cup"),
        ([GAME, KINGS, "draw 3"], "kings-cup-over"),
        ([GAME, KINGS, "end"], "kings-cup-over"),
        ([GAME, KINGS, "broke Ana"], "kings-cup-over"),
        ([GAME, "end", 'decree "No names"'], "kings-cup-over"),
        ([GAME, "pick Ana"], "no-pick-wanted"),
        ([GAME, "draw 3", "pick Ana"], "no-pick-wanted"),
        ([GAME, "draw 2", "draw 3", "pick Ana"], "no-pick-wanted"),
        ([GAME, "draw 2", "end", "pick Ana"], "no-pick-wanted"),
        ([GAME, "draw 2", "leave Ana", "pick Ben"], "no-pick-wanted"),
        ([GAME, "draw 2", "leave Ben", "pick Ben"], "has-left"),
        ([GAME, "draw 8", "pick Ana"], "not-yourself"),
        ([GAME, "draw 3", "join Eli"], "join-between-games"),
        ([GAME, 'decree "\\u2800"'], "blank"),
    ],
)
def test_a_line_that_breaks_a_rule_is_refused(lines, reason):
    assert refusal(*lines) == reason


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("draw joker", "is not a card"),
        ("draw 1", "is not a card"),
        ("draw 3 3", "one word too many"),
        ("meaning 3", "Something is missing"),
        ("meaning 3 othres", "Did you mean others?"),
        ("meaning 3 others 0", "from 1 to 10"),
        ("meaning 3 others 11", "from 1 to 10"),
        ("meaning 3 others -1", "from 1 to 10"),
        ("meaning 3 others 1.5", "from 1 to 10"),
        ("meaning 3 others 2 Not me", "double quotes"),
        (f'meaning 3 others "{"x" * 201}"', "at most 200"),
    ],
)
def test_a_malformed_line_is_named(line, cause):
    assert cause in refusal(GAME, line)


@pytest.mark.parametrize(
    ("effect", "drinkers"),
    [
        ("drawer", "Ana"),
        ("neighbours", "Ben Dee"),
        ("others", "Ben Cy Dee"),
        ("everyone", "Ana Ben Cy Dee"),
        *((effect, "") for effect in ("pick", "mate", "role", "rule", "cup", "none")),
    ],
)
def test_k2_each_effect(effect, drinkers):
    lines = SEATS, f"meaning 7 {effect} 3", "game kings-cup", "draw 7"
    assert drinks(*lines) == dict.fromkeys(drinkers.split(), 3)


def test_k2_a_pick_may_be_the_drawer_and_waits_through_a_call():
    lines = SEATS, "meaning 2 pick 4", "game kings-cup", "draw 2", "broke Cy", "pick Ana"
    assert drinks(*lines) == {"Ana": 4, "Cy": 1}


def test_k2_a_lone_neighbour_drinks_once():
    assert drinks("players Ana Ben", "game kings-cup", "draw 6") == {"Ben": 1}


def test_k7_the_usual_meanings():
    effects = "everyone pick drawer pick role neighbours pick mate pick pick rule role cup"
    (game,) = (s.game for s in played(GAME).night.states.values() if hasattr(s, "coming"))
    cards = game.variant.cards
    assert [(cards[r].effect, cards[r].drinks) for r in RANKS] == [(e, 1) for e in effects.split()]


@pytest.mark.parametrize(
    ("lines", "drinkers"),
    [
        (["broke Ana"], "Ana Ben Cy"),
        (["broke Ben"], "Ben Cy"),
        (["draw 3"], "Cy"),
        (["draw a"], "Ana Ben Cy Dee"),
        (["draw 8", "pick Ana", "broke Cy"], "Ana Ben Cy"),
        (["draw 5", "draw 5", "draw 8", "pick Dee", "broke Ana"], "Ana Dee"),
        (["draw 5", "draw 5", "draw 8", "draw 5", "broke Ana"], "Ana Ben Cy"),
        (["leave Ben", "broke Ana"], "Ana"),
        (["ranks Dee Ana Ben Cy", "drink Dee Ben"], "Ben Cy"),
        (["ranks Dee Ana Ben Cy", "end", "drink Dee Ben"], "Ben"),
        (["game kings-cup", "broke Ana"], "Ana"),
        ([KINGS], ""),
    ],
)
def test_k3_mates(lines, drinkers):
    assert drinks(MATES, *lines) == dict.fromkeys(drinkers.split(), 1)


def test_k4_every_rank_that_is_a_cup_counts_toward_the_fourth():
    lines = SEATS, "meaning q cup", "game kings-cup", "draw q", "draw k", "draw 3", "draw q"
    assert result("finishes", *lines) == []
    assert result("finishes", *lines, "draw k") == [["Ana"]]


def test_k5_a_rule_is_the_games_and_leaves_the_presidents_decrees_alone():
    lines = SEATS, "ranks Ana Ben Cy Dee", "decree Bow", "game kings-cup", "decree Whisper"
    assert refusal(*lines, "repeal Whisper") == "no-such-decree"
    assert played(*lines, "repeal Bow")
    assert played(*lines, "end", "decree Sing", "repeal Sing")


@pytest.mark.parametrize(
    ("lines", "who"),
    [
        (["join Eli"], "Eli"),
        (["draw 3", "leave Ben"], "Cy"),
        (["draw 3", "leave Ana"], "Ben"),
        (["leave Dee"], "Ana"),
        (["seats Dee Cy Ben Ana"], "Ana"),
        (["draw 3", "seats Ben Dee Cy Ana", "draw 3"], "Dee"),
        (["draw 3", "seats Ben Dee Cy Ana", "leave Ben"], "Dee"),
        (["leave Ana", "leave Ben", "leave Cy"], None),
        (["draw 3", "end", "join Eli"], None),
    ],
)
def test_k6_coming_and_going(lines, who):
    assert turn(GAME, *lines) == who


def test_k6_neighbours_are_those_of_the_chairs_as_they_now_are():
    assert drinks(GAME, "seats Ana Cy Ben Dee", "leave Dee", "draw 6") == {"Cy": 1, "Ben": 1}


def test_k7_a_meaning_waits_for_the_next_game_and_then_lasts():
    lines = [GAME, "meaning 3 others 2", "join Eli", "leave Eli", "draw 3"]
    assert drinks(*lines) == {"Ana": 1}
    lines += ["game asshole", "game kings-cup", "draw 3"]
    assert drinks(*lines) == {"Ana": 1, "Ben": 2, "Cy": 2, "Dee": 2}
    assert drinks(*lines, "variant", "game kings-cup", "draw 3")["Ana"] == 2


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("Meaning King NEIGHBORS", "meaning k neighbours 1"),
        ('meaning 3, others, "Not me, #1"', 'meaning 3 others 1 "Not me, #1"'),
        ("meaning;3;others;2;Not me", 'meaning 3 others 2 "Not me"'),
        ('meaning 7 pick 1 "21"', "meaning 7 pick 1 21"),
        ('meaning 7 pick "21"', "meaning 7 pick 1 21"),
        ("Draw queen of hearts.", "draw q"),
    ],
)
def test_lines_as_people_type_them(typed, standard):
    assert write(played(GAME, typed).latest.action) == standard
    assert write(played(GAME, standard).latest.action) == standard


def test_a_fifth_card_of_a_rank_is_warned_of_and_accepted():
    assert warned_lines(GAME, "draw 3\n" * 5 + "game kings-cup", "draw 3") == [7]


def test_a_mixed_night_has_one_list_of_finishes_and_one_sum_of_drinks():
    red_eight = "game ocho-rojo\nflip 0 r8 0 0"
    asshole = "game asshole\nout Ana\nout Ben\nout Cy\ndrink Ana Ben 2"
    kings = f"game kings-cup\ndraw 6\ndrink Ana Dee\n{KINGS}"
    results = played(SEATS, red_eight, asshole, kings, red_eight).results()
    assert results["finishes"] == [["Ben"], ["Ana"], ["Ben"]]
    assert results["drinks"] == {"Ben": 3, "Dee": 2}
    assert list(results["ranks"]) == ["Ana", "Ben", "Cy", "Dee"]
