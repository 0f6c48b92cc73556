"""O13 to O15."""

import pytest

from tests.rigs.records import counts, refusal, result

FOUR = "players Ana Ben Cy Dee"
GAME = "game ocho-rojo"
ROUND = f"{FOUR}\n{GAME}"
ANA_OWES_SEVEN = f"{ROUND}\nflip 7 0 0 0"
OWED_PLUS_EXTRA = pytest.mark.parametrize("kind", ["little-bitch", "ntcb"])


def test_o13_two_who_did_not_count_along_drink_together():
    assert counts(ANA_OWES_SEVEN, "penalty lazy Cy Ben cy") == [{"Ana": 7}, {"Ben": 5, "Cy": 5}]


def test_o13_one_name_that_cannot_be_penalised_refuses_the_whole_call():
    assert refusal(ANA_OWES_SEVEN, "penalty lazy Ben Ana") == "was-drinking"


@pytest.mark.parametrize(
    ("before", "why"),
    [
        ("", "no-count-yet"),
        ("flip 7 0 0 0\nflip 0 0 0 0", "no-count-yet"),
        ("flip 2 0 0 0", "count-too-short"),
        ("flip 7 r8 0 0", "was-finishing"),
        ("flip 7 r8 0 0\nshot Ben\npenalty delay Cy", "was-finishing"),
        ("flip 7 0 r8 r8", "was-finishing"),
        ("flip 7 0 0 0\npenalty lazy Ben", "was-drinking"),
    ],
)
def test_o13_ben_is_not_lazy_when(before, why):
    assert refusal(ROUND, before, "penalty lazy Ben") == why


def test_o13_three_seconds_are_long_enough_to_count_along():
    assert counts(ROUND, "flip 3 0 0 0", "penalty lazy Ben") == [{"Ana": 3}, {"Ben": 5}]


def test_o13_the_drinker_must_count_for_the_penalty_that_follows():
    night = (ANA_OWES_SEVEN, "penalty lazy Ben", "penalty lazy Ana")
    assert counts(*night) == [{"Ana": 7}, {"Ben": 5}, {"Ana": 5}]


@OWED_PLUS_EXTRA
def test_o13_before_the_count_the_extra_goes_into_it(kind):
    assert counts(ANA_OWES_SEVEN, f"penalty {kind} Ana", f"penalty {kind} Ana") == [{"Ana": 17}]


@OWED_PLUS_EXTRA
def test_o13_after_the_count_repeated_calls_climb_to_the_maximum(kind):
    night = (ROUND, "flip 7 7 0 0", "count", *[f"penalty {kind} Ana"] * 4)
    assert counts(*night)[1:] == [{"Ana": 19}, {"Ana": 24}, {"Ana": 29}, {"Ana": 30}]


@OWED_PLUS_EXTRA
def test_o13_what_they_owed_is_their_own_latest_count(kind):
    night = (ANA_OWES_SEVEN, "penalty delay Ben", f"penalty {kind} Ana Ben")
    assert counts(*night)[-1] == {"Ana": 12, "Ben": 20}


@OWED_PLUS_EXTRA
def test_o13_complaining_about_a_red_eight_costs_only_the_extra(kind):
    night = (ROUND, "flip 7 r8 0 0")
    assert counts(*night, f"penalty {kind} Ben") == [{"Ana": 7, "Ben": 5}]
    assert counts(*night, "finished", f"penalty {kind} Ben") == [{"Ana": 7}, {"Ben": 5}]


@OWED_PLUS_EXTRA
@pytest.mark.parametrize(
    "before",
    [
        "flip 0 7 0 0",
        "flip 7 0 0 0\nflip 0 0 0 0",
        "flip 7 +4 0 0",
        "flip wild 0 0 0\nflip 7 0 0 0\ntoken Ana Ben",
    ],
)
def test_o13_someone_who_owes_nothing_has_nothing_to_complain_about(kind, before):
    assert refusal(ROUND, before, f"penalty {kind} Ana") == "owed-nothing"


def test_o13_a_delay_can_be_called_before_the_first_flip():
    assert counts(ROUND, "penalty delay Dee") == [{"Dee": 15}]


def test_o13_the_house_sets_the_prices_and_a_free_penalty_is_no_count():
    house = ("rule lazy-seconds 0", "rule extra-seconds 2", "rule delay-seconds 9")
    calls = ("penalty lazy Ben", "penalty ntcb Ana", "penalty delay Cy")
    assert counts(FOUR, *house, GAME, "flip 7 0 0 0", *calls) == [{"Ana": 7}, {"Ana": 9}, {"Cy": 9}]


def test_o13_calls_go_on_after_the_last_count_of_the_round():
    night = (ROUND, "flip wild 5 0 0", "end", "penalty lazy Ben", "penalty ntcb Ana")
    assert counts(*night) == [{"Ben": 5}, {"Ana": 15}, {"Ben": 5}, {"Ana": 20}]
    assert refusal(*night, "game asshole", "penalty delay Ana") == "no-round"


def test_o13_ejection_is_leaving():
    night = (ROUND, "flip wild 0 0 0", "flip 5 7 0 0", "penalty disorderly Ana Dee")
    assert (counts(*night, "flip 0 3"), result("tokens", *night)) == ([{"Ben": 12}, {"Cy": 3}], {})


def test_o13_the_whole_table_can_be_ejected_and_the_night_go_on():
    night = (ROUND, "penalty disorderly Ana Ben Cy Dee", "join Eli", "join Ana", GAME, "flip 0 5")
    assert counts(*night) == [{"Ana": 5}]


@pytest.mark.parametrize("kind", ["Delay of Game", "delay-of-game", '"delay of game"'])
def test_o13_a_penalty_may_be_called_by_its_full_name(kind):
    assert counts(ROUND, f"penalty {kind} Ben") == [{"Ben": 15}]


def test_o13_a_player_may_share_a_name_with_a_penalty():
    night = ("players Ana Bitch Cy", GAME, "flip 7 0 0")
    assert counts(*night, "penalty lazy Bitch Cy")[-1] == {"Bitch": 5, "Cy": 5}
    assert counts(*night, "penalty lazy Bitch")[-1] == {"Bitch": 5}


def test_o14_ben_was_at_the_door_so_only_cy_drinks():
    assert counts(ANA_OWES_SEVEN, "tcb Ben", "penalty lazy Ben Cy") == [{"Ana": 7}, {"Cy": 5}]


@pytest.mark.parametrize("kind", ["lazy", "little-bitch", "ntcb", "delay"])
def test_o14_every_call_is_accepted_and_costs_nothing_but_the_prime_is_drunk(kind):
    assert counts(ANA_OWES_SEVEN, "tcb Ana", *[f"penalty {kind} Ana"] * 2) == [{"Ana": 7}]


def test_o14_an_excuse_does_not_reach_back():
    assert counts(ANA_OWES_SEVEN, "penalty ntcb Ana", "tcb Ana") == [{"Ana": 12}]


def test_o14_an_excuse_lasts_until_the_next_flip():
    assert counts(ROUND, "tcb Ben", "flip 0 0 0 0", "penalty delay Ben") == [{"Ben": 15}]


def test_o14_an_excuse_covers_neither_leftover_tokens_nor_ejection():
    night = (ROUND, "flip wild 0 0 0", "tcb Ana", "end", "penalty delay Ana")
    assert counts(*night) == [{"Ana": 15}]
    assert refusal(*night, "penalty disorderly Ana", "tcb Ana") == "has-left"


def test_o15_a_leavers_seconds_are_dropped_but_their_card_stays_in_the_sum():
    assert counts(ROUND, "flip 5 7 0 0", "leave Ben") == [{"Ana": 12}]


def test_o15_a_leavers_tokens_go_back_for_others_to_take():
    night = (ROUND, *["flip wild 0 0 0"] * 6, "leave Ana", "flip wild 0 0", "end")
    assert counts(*night) == [{"Ben": 15}]


def test_o15_shares_already_handed_out_stand_when_the_drawer_leaves():
    night = (ROUND, "flip +4 7 0 0", "give Cy 4", "leave Ana")
    assert counts(*night) == [{"Cy": 4}]
    assert refusal(*night, "give Cy 4") == "nothing-to-give"


def test_o15_a_share_goes_home_with_whoever_was_given_it():
    night = (ROUND, "flip +4 7 0 0", "give Cy 10", "leave Cy")
    assert counts(*night, "give Dee 4") == [{"Dee": 4}]
    assert refusal(*night, "give Dee 5") == "share-too-large"


def test_o15_a_leaver_need_not_finish_their_drink():
    assert result("finishes", ROUND, "flip r8 0 0 0", "leave Ana") == []
    assert result("finishes", ROUND, "flip r8 r8 0 0", "leave Cy", "leave Ana") == [["Dee"]]


def test_o15_a_round_with_one_player_left_is_abandoned():
    night = ("players Ana Ben", GAME, "flip wild 0", "flip 5 7", "leave Ben")
    assert (counts(*night), result("tokens", *night)) == ([], {})
    assert refusal(*night, "flip 5") == "round-over"


def test_o15_newcomers_and_anyone_coming_back_wait_for_the_end_of_the_round():
    assert refusal(ROUND, "flip 0 0 0 0", "join Eli") == "join-between-rounds"
    assert refusal(ROUND, "flip 0 0 0 0", "leave Ana", "join Ana") == "join-between-rounds"
    assert counts(ROUND, "leave Ana", "end", "join ANA", GAME, "flip 0 0 0 7") == [{"Ana": 7}]
