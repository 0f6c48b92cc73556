"""O8 to O12."""

import pytest

from tests.rigs.records import counts, played, refusal, result

THREE = "players Ana Ben Cy"
GAME = "game ocho-rojo"
ROUND = f"{THREE}\n{GAME}"
ANA_HAS_A_TOKEN = f"{ROUND}\nflip wild 0 0"
ALL_SIX_HELD = f"{ROUND}\nflip wild wild wild\nflip wild wild wild"


def finishes_and_tokens(*lines):
    results = played(*lines).results()
    return results["finishes"], results["tokens"]


@pytest.mark.parametrize("then", ["", "finished", "shot Ana", "flip 0 0 0", "count\nfinished"])
def test_o8_the_drawer_finishes_and_takes_a_token_while_the_others_drink(then):
    assert finishes_and_tokens(ROUND, "flip r8 5 2", then) == ([["Ana"]], {"Ana": 1})
    assert counts(ROUND, "flip r8 5 2", then) == [{"Ben": 7, "Cy": 7}]


@pytest.mark.parametrize("then", ["shot Ana\nfinished", "finished\nshot Ana", "finished\nfinished"])
def test_o8_saying_so_twice_earns_one_token(then):
    assert finishes_and_tokens(ROUND, "flip r8 0 0", then) == ([["Ana"]], {"Ana": 1})


def test_o8_the_drawer_can_still_be_given_seconds():
    assert counts(ROUND, "flip r8 +4 5", "shot Ana", "give Ana 10") == [{"Ana": 10}]


def test_o8_a_shot_is_for_the_drawer_once_before_the_next_flip():
    assert refusal(ROUND, "flip r8 0 0", "shot Ben") == "no-shot-due"
    assert refusal(ROUND, "flip r8 0 0", "shot Ana", "shot Ana") == "one-shot"
    assert refusal(ROUND, "flip r8 0 0", "flip 0 0 0", "shot Ana") == "no-shot-due"
    assert refusal(THREE, "rule shot-option off", GAME, "flip r8 0 0", "shot Ana") == "shots-off"


def test_o8_a_wild_takes_the_last_token_while_the_drawer_is_still_drinking():
    night = (ROUND, "flip 0 wild wild", "flip 0 wild wild", "flip 0 wild 0", "flip r8 0 wild")
    assert result("tokens", *night) == {"Ben": 3, "Cy": 3}


def test_o8_the_drawer_gets_a_token_that_was_spent_while_they_drank():
    night = (ALL_SIX_HELD, "flip r8 5 0")
    assert result("tokens", *night) == {"Ana": 2, "Ben": 2, "Cy": 2}
    assert result("tokens", *night, "token Ben Cy") == {"Ana": 3, "Ben": 1, "Cy": 2}
    assert result("tokens", *night, "shot Ana", "token Ben Cy") == {"Ana": 2, "Ben": 1, "Cy": 2}


def test_o8_the_drawers_token_comes_before_the_next_turns_wilds():
    night = (ROUND, "flip wild wild 0", "flip wild wild 0", "flip wild 0 r8", "flip wild 0 0")
    assert result("tokens", *night) == {"Ana": 3, "Ben": 2, "Cy": 1}


def test_o8_a_red_eight_on_the_last_turn_earns_a_token_that_is_left_over():
    assert counts(ROUND, "flip r8 0 0", "end") == [{"Ana": 15}]


def test_o8_the_drink_is_finished_even_if_the_game_changes():
    assert finishes_and_tokens(ROUND, "flip r8 0 0", "game asshole") == ([["Ana"]], {})


def test_o8_with_no_red_eight_there_is_nothing_to_finish():
    assert refusal(ROUND, "flip 8 5 0", "finished") == "nothing-to-finish"


def test_o9_the_second_red_eight_running_is_everyone_elses():
    night = (ROUND, "flip 0 r8 0", "flip 5 r8 0")
    assert finishes_and_tokens(*night) == ([["Ben"], ["Ana", "Cy"]], {"Ben": 1})
    assert counts(*night) == [{"Ana": 5}]
    assert refusal(*night, "shot Ben") == refusal(*night, "shot Ana") == "no-shot-due"


@pytest.mark.parametrize("between", ["flip 0 0 0", GAME, f"end\n{GAME}"])
def test_o9_a_turn_or_a_deal_in_between_breaks_the_run(between):
    assert result("finishes", ROUND, "flip r8 0 0", between, "flip r8 0 0") == [["Ana"], ["Ana"]]


def test_o9_it_takes_the_same_player():
    night = (ROUND, "flip r8 0 0", "flip 0 r8 0")
    assert finishes_and_tokens(*night) == ([["Ana"], ["Ben"]], {"Ana": 1, "Ben": 1})


def test_o9_a_red_eight_that_was_one_of_a_pair_starts_a_run():
    assert result("finishes", ROUND, "flip r8 r8 0", "flip r8 0 0") == [["Cy"], ["Ben", "Cy"]]


def test_o10_red_eights_together_come_before_a_run():
    night = (ROUND, "flip r8 0 0", "flip r8 r8 7")
    assert finishes_and_tokens(*night) == ([["Ana"], ["Cy"]], {"Ana": 1})
    assert counts(*night) == [{"Cy": 7}]


def test_o10_two_players_with_two_red_eights_both_get_away():
    assert finishes_and_tokens("players Ana Ben", GAME, "flip r8 r8", "finished") == ([], {})


def test_o11_a_token_lands_on_top_of_what_the_victim_owes():
    night = (ANA_HAS_A_TOKEN, "flip 5 7 3", "token Ana Cy")
    assert (counts(*night), result("tokens", *night)) == ([{"Ben": 15, "Cy": 30}], {})


def test_o11_a_token_sent_back_moves_only_the_players_own_prime():
    night = (ROUND, "flip wild wild 0", "flip 2 3 0", "token Ana Ben", "token Ben Ana")
    assert counts(*night) == [{"Ana": 5, "Ben": 5}]


def test_o11_one_token_a_player_a_turn():
    night = (ALL_SIX_HELD, "flip 2 3 0", "token Ana Cy", "token Ben Ana")
    assert refusal(*night, "token Ana Cy") == "one-token-a-turn"


def test_o11_a_penalty_stays_behind_when_the_prime_is_moved():
    night = (ANA_HAS_A_TOKEN, "flip 7 0 0", "penalty little-bitch Ana", "token Ana Ben")
    assert counts(*night) == [{"Ana": 5, "Ben": 7}]


@pytest.mark.parametrize(
    ("flip", "line", "why"),
    [
        ("flip 5 7 0", "token Ben Cy", "no-token"),
        ("flip 5 7 0", "token Ana Ana", "not-yourself"),
        ("flip 5 7 0", "token Ana Zed", "no-such-player"),
        ("flip 0 7 0", "token Ana Cy", "nothing-to-move"),
        ("flip r8 7 0", "token Ana Cy", "nothing-to-move"),
        ("flip 5 +4 0", "token Ana Cy", "token-under-draw-four"),
        ("flip 5 +4 +4", "token Ana Cy", "token-under-draw-four"),
    ],
)
def test_o11_nothing_else_can_be_moved(flip, line, why):
    assert refusal(ANA_HAS_A_TOKEN, flip, line) == why


def test_o12_the_last_turn_is_counted_and_then_all_the_holders_drink_together():
    night = (THREE, "rule leftover-token-seconds 4", GAME, "flip wild 0 wild", "flip wild 5 0")
    assert counts(*night, "end") == [{"Ben": 5}, {"Ana": 8, "Cy": 4}]
    assert result("tokens", *night, "end") == {}


def test_o12_free_tokens_make_no_count():
    assert counts(THREE, "rule leftover-token-seconds 0", GAME, "flip wild 0 0", "end") == []


def test_o12_an_abandoned_round_costs_nothing():
    night = (ANA_HAS_A_TOKEN, "flip 0 5 0", GAME)
    assert (counts(*night), result("tokens", *night)) == ([{"Ben": 5}], {})


def test_o12_a_round_ends_once():
    assert refusal(ROUND, "end", "end") == "round-over"
