"""A1 to A8: refereed play."""

import pytest

from companion.games.asshole.rules import RULES
from tests.rigs.records import played, refusal, result, warned_lines

GAME = "game asshole-refereed"
THREE = f"players Ana Ben Cy\n{GAME}"
FOUR = f"players Ana Ben Cy Dee\n{GAME}"
SKIP_WINS = f"players Ana Ben Cy\nrule skip-wins-trick on\n{GAME}"
# Of thirteen cards, Ana has one left, and the lead.
ANA_ON_HER_LAST_CARD = "\n".join(
    [FOUR, *(f"play Ana {rank * 4}\npass Ben\npass Cy\npass Dee" for rank in ("3 ", "4 ", "5 "))]
)


def the_game(*lines):
    return played(*lines).night.state(RULES).game


def to_follow(*lines):
    assert the_game(*lines).trick is not None
    return result("turn", *lines)


def to_lead(*lines):
    assert the_game(*lines).trick is None
    return result("turn", *lines)


def test_a1_the_dealers_left_gets_the_extra_card_and_the_lead():
    assert (to_lead(THREE), the_game(THREE).hands) == ("Ana", {0: 18, 1: 17, 2: 17})
    night = ("players Ana Ben Cy", "dealer Ana", GAME)
    assert (to_lead(*night), the_game(*night).hands) == ("Ben", {0: 17, 1: 18, 2: 17})


def test_a1_play_goes_clockwise_and_nobody_jumps_in():
    assert to_follow(THREE, "play Ana 3") == "Ben"
    assert refusal(THREE, "play Ana 3", "play Cy 4") == "out-of-turn"
    assert refusal(THREE, "play Ana 3", "pass Cy") == "out-of-turn"


def test_a1_it_takes_three_to_eight():
    assert refusal("players Ana Ben", GAME) == "wrong-size"
    assert refusal("players a b c d e f g h i", GAME) == "needs-two-decks"


@pytest.mark.parametrize(
    ("lead", "why"),
    [
        ("pass Ana", "leader-must-play"),
        ("play Ana 7 8", "one-rank"),
        ("play Ana 7 7 7 7 7", "lead-too-large"),
    ],
)
def test_a2_a_lead_is_one_to_four_cards_of_one_rank(lead, why):
    assert refusal(THREE, lead) == why


@pytest.mark.parametrize("cards", ["6 6", "8", "8 8 8", "a"])
def test_a3_a_pair_of_sevens_needs_a_pair_of_sevens_or_better(cards):
    assert refusal(THREE, "play Ana 7 7", f"play Ben {cards}") == "needs-better"


def test_a3_a_ten_beats_a_nine_and_an_ace_a_king():
    plays = ("play Ana 9", "play Ben 10", "play Cy j", "play Ana q", "play Ben k", "play Cy a")
    assert to_follow(THREE, *plays) == "Ana"


def test_a4_a_match_skips_the_next_player_who_may_come_back_in():
    night = (FOUR, "play Ana 5", "play Ben 5")
    assert to_follow(*night) == "Dee"
    assert to_follow(*night, "pass Dee", "play Ana 6", "pass Ben") == "Cy"


def test_a4_a_skip_is_not_wasted_on_someone_who_has_passed():
    night = (FOUR, "play Ana 5", "pass Ben", "play Cy 6", "play Dee 7", "play Ana 7")
    assert to_follow(*night) == "Dee"


def test_a4_leading_the_rank_that_won_the_last_trick_skips_nobody():
    assert to_follow(THREE, "play Ana 5", "pass Ben", "pass Cy", "play Ana 5") == "Ben"


def test_a5_who_passes_sits_out_this_trick_and_no_more():
    night = (THREE, "play Ana 5", "pass Ben", "play Cy 6", "play Ana 7")
    assert refusal(*night, "play Ben 2") == "out-of-turn"
    assert to_follow(*night, "pass Cy", "play Ana 3") == "Ben"


@pytest.mark.parametrize("twos", ["2", "2 2", "2 2 2 2"])
def test_a6_any_number_of_twos_ends_a_trick_of_three(twos):
    assert to_lead(THREE, "play Ana a a a", f"play Ben {twos}") == "Ben"


def test_a6_a_two_may_be_led_and_its_player_leads_again():
    assert to_lead(THREE, "play Ana 2", "play Ana 2") == "Ana"


def test_a6_a_two_is_not_wild():
    assert refusal(THREE, "play Ana 7 7", "play Ben 8 2") == "one-rank"


def test_a6_going_out_on_a_two_hands_the_lead_on():
    assert to_lead(ANA_ON_HER_LAST_CARD, "play Ana 2") == "Ben"


def test_a7_when_the_others_have_passed_the_top_cards_lead():
    assert to_lead(THREE, "play Ana 5", "play Ben 9", "pass Cy", "pass Ana") == "Ben"


def test_a7_the_turn_comes_back_to_a_player_who_was_only_skipped():
    trick = ("play Ana 5", "pass Ben", "play Cy 5")
    assert to_follow(THREE, *trick) == "Ana"
    assert to_lead(SKIP_WINS, *trick) == "Cy"


def test_a7_the_turn_passes_over_the_top_cards_to_reach_them():
    trick = ("play Ana 5", "play Ben 5", "pass Ana")
    assert to_follow(THREE, *trick) == "Cy"
    assert to_lead(SKIP_WINS, *trick) == "Ben"


def test_a7_with_two_players_left_a_match_only_wins_under_the_house_rule():
    two_left = ("leave Dee", *["play Ana 2 2 2 2"] * 3, "play Ana 2", "play Ben 9", "play Cy 9")
    assert to_follow(FOUR, *two_left) == "Ben"
    assert to_lead("players Ana Ben Cy Dee", "rule skip-wins-trick on", GAME, *two_left) == "Cy"


def test_a8_last_cards_can_still_be_beaten():
    night = (ANA_ON_HER_LAST_CARD, "play Ana 6", "pass Ben", "play Cy 7", "pass Dee")
    assert (to_lead(*night), the_game(*night).places) == ("Cy", (0,))


def test_a8_if_they_win_the_next_player_with_cards_leads():
    night = (ANA_ON_HER_LAST_CARD, "play Ana a", "pass Ben", "pass Cy", "pass Dee")
    assert to_lead(*night) == "Ben"


def test_a8_nobody_plays_more_cards_than_they_hold():
    assert refusal(ANA_ON_HER_LAST_CARD, "play Ana 6 6") == "not-enough-cards"


def test_a8_saying_who_is_out_ends_the_refereeing_and_keeps_the_places():
    night = (ANA_ON_HER_LAST_CARD, "play Ana 6", "out Dee")
    assert result("turn", *night) is None
    assert refusal(*night, "play Ben 7") == "not-refereed"
    assert list(result("ranks", *night, "out Cy")) == ["Ana", "Dee", "Cy", "Ben"]


def test_a8_the_table_can_drop_the_refereeing_and_lose_nothing():
    night = (ANA_ON_HER_LAST_CARD, "play Ana 6", "ranks-only")
    assert list(result("ranks", *night, "out Cy", "out Ben")) == ["Ana", "Cy", "Ben", "Dee"]
    assert refusal(*night, "ranks-only") == "not-refereed"
    assert to_follow(*night, "undo") == "Ben"


def test_a8_nobody_goes_out_twice_or_after_the_end():
    assert refusal(THREE, "out Ana", "out Ana") == "already-out"
    assert refusal(THREE, "out Ana", "out Ben", "out Cy") == "no-game"


def test_a_fifth_queen_is_accepted_with_a_warning():
    night = (THREE, "play Ana q q", "play Ben q q", "pass Ana", "pass Cy", "play Ben q")
    assert (warned_lines(*night), to_follow(*night)) == ([7], "Cy")
    assert warned_lines(THREE, "play Ana q q q q", GAME, "play Ana q") == []


def test_a14_a_leader_who_leaves_hands_the_lead_on():
    assert to_lead(FOUR, "leave Ana") == "Ben"


def test_a14_a_follower_who_leaves_hands_the_turn_on_or_ends_the_trick():
    assert to_follow(FOUR, "play Ana 5", "leave Ben") == "Cy"
    assert to_lead(FOUR, "play Ana 5", "pass Ben", "pass Cy", "leave Dee") == "Ana"


def test_a14_a_leavers_cards_stay_on_top():
    night = (FOUR, "play Ana 5", "play Ben k", "leave Ben")
    assert refusal(*night, "play Cy 6") == "needs-better"
    assert to_lead(*night, "pass Cy", "pass Dee", "pass Ana") == "Cy"
