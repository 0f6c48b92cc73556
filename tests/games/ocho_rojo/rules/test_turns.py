"""O1 to O7: the deal, the primes, the wilds and the Wild Draw Fours."""

import pytest

from companion.games.ocho_rojo.rules import RULES
from tests.rigs.records import counts, played, refusal, result, warned_lines

THREE = "players Ana Ben Cy"
GAME = "game ocho-rojo"
ROUND = f"{THREE}\n{GAME}"
FOUR = f"players Ana Ben Cy Dee\n{GAME}"


def the_round(*lines):
    return played(*lines).night.state(RULES).round


def test_o1_the_seats_on_the_dealers_left_hold_the_extra_cards():
    five = "players Ana Ben Cy Dee Eli"
    assert list(the_round(five, GAME).piles.values()) == [22, 22, 22, 21, 21]
    assert list(the_round(five, "dealer Cy", GAME).piles.values()) == [22, 21, 21, 22, 22]


def test_o1_the_last_turn_is_predicted_but_the_table_says_when_it_has_come():
    short = (THREE, "rule deck-size 20", GAME)
    assert the_round(*short).last_turn == 7
    assert counts(*short, *["flip 0 0 0"] * 8, "flip 5 0 0") == [{"Ana": 5}]
    assert refusal(*short, "flip 0 0 0", "end", "flip 5 0 0") == "round-over"


def test_o1_nothing_is_flipped_before_the_deal():
    assert refusal(THREE, "flip 5 0 0") == "no-round"


@pytest.mark.parametrize(
    ("flip", "count"),
    [
        ("flip 1 0 0", {"Ana": 1}),
        ("flip 2 3 4", {"Ana": 5, "Ben": 5}),
        ("flip 7 7 5", {"Ana": 19, "Ben": 19, "Cy": 19}),
    ],
)
def test_o2_everyone_with_a_prime_drinks_the_sum(flip, count):
    assert counts(ROUND, flip) == [count]


@pytest.mark.parametrize("flip", ["flip 5 7", "flip 5 7 0 0"])
def test_o2_everyone_flips_one_card(flip):
    assert refusal(ROUND, flip) == "a-card-each"


@pytest.mark.parametrize("card", ["0", "4", "6", "8", "9", "skip", "reverse", "+2", "-", "dead"])
def test_o3_a_dead_card_does_nothing_however_often_it_shows(card):
    night = (ROUND, *[f"flip {card} {card} {card}"] * 5)
    results = played(*night).results()
    assert (results["counts"], results["finishes"], results["tokens"]) == ([], [], {})
    assert warned_lines(*night) == []


def test_o4_five_sevens_are_thirty_seconds_and_the_rest_is_lost():
    five = ("players Ana Ben Cy Dee Eli", GAME, "flip 7 7 7 7 7", "flip 1 0 0 0 0")
    assert counts(*five) == [dict.fromkeys(["Ana", "Ben", "Cy", "Dee", "Eli"], 30), {"Ana": 1}]


def test_o4_the_maximum_comes_after_a_token_has_moved_the_whole_sum():
    night = (THREE, "rule max-seconds 10", GAME, "flip wild 0 0", "flip 5 7 0", "token Ana Cy")
    assert counts(*night) == [{"Ben": 10, "Cy": 10}]


def test_o4_penalties_and_leftover_tokens_keep_to_the_maximum_too():
    night = (THREE, "rule max-seconds 8", GAME, "flip wild 0 0", "penalty delay Ben", "end")
    assert counts(*night) == [{"Ben": 8}, {"Ana": 8}]


def test_o4_a_players_own_limit_holds_from_this_count_until_it_is_lifted():
    night = (ROUND, "flip 5 7 0", "limit Ana 4", GAME, "flip 7 0 0", "count", "limit Ana off")
    assert counts(*night, "flip 7 0 0") == [{"Ana": 4, "Ben": 12}, {"Ana": 4}, {"Ana": 7}]


def test_o4_a_limit_is_still_there_when_its_player_comes_back():
    night = (THREE, "limit Cy 3", "leave Cy", "join Cy", GAME, "flip 0 0 7")
    assert counts(*night) == [{"Cy": 3}]


def test_o5_a_wild_takes_a_token():
    assert result("tokens", ROUND, "flip wild 0 wild", "flip wild 0 0") == {"Ana": 2, "Cy": 1}


def test_o5_the_first_seat_gets_the_last_token():
    night = (ROUND, "flip wild wild wild", "flip wild wild 0", "flip 0 wild wild")
    assert result("tokens", *night) == {"Ana": 2, "Ben": 3, "Cy": 1}


def test_o6_the_drawer_hands_out_twice_the_sum_in_shares_that_add_up():
    night = (ROUND, "flip +4 5 2", "give Ben 3", "give Cy 7", "give Ben 4")
    assert counts(*night) == [{"Ben": 7, "Cy": 7}]
    assert refusal(*night, "give Cy 1") == "share-too-large"


def test_o6_seconds_not_handed_out_are_dropped():
    assert counts(ROUND, "flip +4 5 2", "give Ben 3") == [{"Ben": 3}]
    assert counts(ROUND, "flip +4 5 2") == []
    assert refusal(ROUND, "flip +4 5 2", "count", "give Ben 3") == "no-open-turn"


def test_o6_the_drawer_cannot_take_a_share():
    assert refusal(ROUND, "flip +4 5 2", "give Ana 3") == "not-yourself"


@pytest.mark.parametrize("flip", ["flip +4 0 0", "flip 5 7 0", "flip +4 +4 5"])
def test_o6_only_one_draw_four_with_a_prime_has_seconds_to_give(flip):
    assert refusal(ROUND, flip, "give Cy 1") == "nothing-to-give"


def test_o6_a_wild_beside_a_draw_four_still_takes_its_token():
    assert result("tokens", ROUND, "flip +4 wild 5") == {"Ben": 1}


def test_o7_several_drawers_each_drink_twice_the_sum():
    assert counts(FOUR, "flip +4 5 +4 2") == [{"Ana": 14, "Cy": 14}]
    assert counts(FOUR, "flip +4 0 +4 0") == []


def test_o7_split_between_three_drawers_rounds_up():
    night = ("players Ana Ben Cy Dee", "rule several-wdf split", GAME, "flip +4 +4 +4 7")
    assert counts(*night) == [{"Ana": 5, "Ben": 5, "Cy": 5}]


@pytest.mark.parametrize(("card", "held"), [("r8", 2), ("wild", 4), ("+4", 4), ("7", 8), ("1", 8)])
def test_a_card_that_the_deck_should_no_longer_hold_is_accepted_with_a_warning(card, held):
    flips = [f"flip {card} 0 0"] * (held + 1)
    assert warned_lines(ROUND, *flips) == [2 + held + 1]
    assert warned_lines(ROUND, *flips[1:], "end", GAME, flips[0]) == []
    assert warned_lines(ROUND, *flips, "undo") == []


def test_two_decks_hold_four_red_eights():
    night = (THREE, "rule deck-size 216", GAME, "flip r8 r8 0", "flip r8 r8 0", "flip r8 0 0")
    assert warned_lines(*night) == [6]


@pytest.mark.parametrize(
    "line",
    [
        "token Ana Dee",
        "shot Cy",
        "tcb Ben",
        "leave Dee",
        "penalty little-bitch Ben",
        "penalty ntcb Ben",
        "penalty disorderly Dee",
        "rename Ben Bo",
        "limit Ben 5",
    ],
)
def test_a_turn_stays_open_through(line):
    assert the_round(FOUR, "flip wild 0 0 0", "flip 5 7 r8 0", line).turn.open


@pytest.mark.parametrize(
    "line",
    ["count", "finished", "penalty lazy Dee", "penalty delay Dee", "dealer Ana", "rule trades off"],
)
def test_any_other_action_closes_the_turn_first(line):
    night = (FOUR, "flip wild 0 0 0", "flip 5 7 r8 0", line)
    assert counts(*night)[0] == {"Ana": 12, "Ben": 12}
    assert refusal(*night, "token Ana Ben") == "no-open-turn"


def test_a_count_runs_once():
    assert refusal(ROUND, "flip 5 0 0", "count", "count") == "no-open-turn"


def test_undoing_the_count_opens_the_turn_again():
    night = (ROUND, "flip wild 0 0", "flip 5 7 0", "count", "undo", "token Ana Cy")
    assert counts(*night) == [{"Ben": 12, "Cy": 12}]
