"""T1, T2, O16 and A22: the rules of changing chairs, coming late, stepping away and the ladder."""

import pytest

from tests.rigs.records import counts, played, refusal, result

FOUR = "players Ana Ben Cy Dee"
OCHO = (FOUR, "game ocho-rojo")
REFEREED = (FOUR, "game asshole-refereed")
RANKED = (FOUR, "ranks Dee Cy Ben Ana")


def chairs(*lines):
    return [(player.name, player.seat) for player in played(*lines).night.seats.players]


def test_new_seats_use_the_same_buttons_in_the_new_order():
    assert chairs(FOUR, "leave Ben", "seats Dee Ana Cy") == [("Dee", 1), ("Ana", 3), ("Cy", 4)]


def test_someone_who_returns_is_last_in_the_record_with_their_old_button_if_it_is_free():
    assert chairs(FOUR, "leave Ben", "join Ben")[-1] == ("Ben", 2)
    assert chairs(FOUR, "leave Dee", "join Eli", "join Dee")[-1] == ("Dee", 5)


@pytest.mark.parametrize("verb", ["seats", "ranks"])
@pytest.mark.parametrize(
    ("names", "reason"),
    [
        ("Ana Ben Cy", "not-named"),
        ("Ana Ben Cy Dee ana", "named-twice"),
        ("Ana Ben Cy Zed", "no-such-player"),
    ],
)
def test_an_order_names_everyone_once(verb, names, reason):
    assert refusal(FOUR, f"{verb} {names}") == reason


def test_a_red_eight_twice_running_a_limit_and_the_deal_follow_the_person():
    night = (*OCHO, "limit Ana 2", "flip r8 0 0 0", "seats Dee Ben Cy Ana", "flip 0 0 0 r8")
    assert result("finishes", *night) == [["Ana"], ["Dee", "Ben", "Cy"]]
    assert counts(*night, "flip 3 0 0 2") == [{"Dee": 5, "Ana": 2}]
    assert result("turn", *night, "game asshole-refereed") == "Ben"


def test_asshole_is_dealt_again_for_new_seats_only_before_its_first_card():
    assert result("turn", *REFEREED, "seats Ana Ben Dee Cy") == "Cy"
    assert result("turn", *REFEREED, "play Ana 5", "seats Ana Cy Ben Dee") == "Ben"


def test_a_newcomer_is_dealt_in_only_before_the_first_card():
    assert counts(*OCHO, "join Eli", "flip 0 0 0 0 7") == [{"Eli": 7}]
    assert result("turn", *REFEREED, "join Eli") == "Eli"
    assert refusal(*OCHO, "flip 0 0 0 0", "join Eli") == "join-between-rounds"
    assert refusal(*REFEREED, "play Ana 5", "join Eli") == "join-between-games"
    assert refusal("players a b c d e f g h", "game asshole", "join i") == "needs-two-decks"


def test_a_second_deal_keeps_the_vetoes_and_the_house_rules_of_the_first():
    night = (*RANKED, "game asshole-refereed", "veto rank-order", "rule asshole-deals off")
    assert result("turn", *night, "seats Ana Cy Ben Dee") == "Cy"


def test_the_ladder_can_be_set_in_mid_game_and_counts_as_no_game():
    night = (*REFEREED, "play Ana 5", "ranks Dee Cy Ben Ana", "drink Dee Ana")
    assert (result("turn", *night), list(result("ranks", *night))[:2]) == ("Ben", ["Dee", "Cy"])
    assert not played(*night).latest.tally
    assert result("turn", *REFEREED, "ranks Cy Dee Ben Ana") == "Cy"
    assert refusal("players Ana Ben", "ranks Ana Ben") == "ladder-size"


def test_a_player_who_is_away_is_given_nothing_and_pays_for_no_token():
    night = (*OCHO, "flip wild 0 wild 0", "away Cy")
    assert refusal(*night, "flip 7 0 0 0", "token Ana Cy") == "is-away"
    assert refusal(*night, "flip +4 7 0 0", "give Cy 3") == "is-away"
    assert result("tokens", *night, "flip 0 0 0 0") == {"Ana": 1, "Cy": 1}
    assert counts(*night, "penalty delay Cy", "end") == [{"Ana": 15}]


def test_away_and_back_are_refused_if_they_change_nothing_or_empty_the_table():
    assert refusal(*OCHO, "away Cy", "away Cy") == "already-away"
    assert refusal(*OCHO, "back Cy") == "not-away"
    assert refusal(*OCHO, "away Cy", "away Dee", "away Ana") == "two-must-stay"
    assert refusal(*OCHO, "away Cy", "game ocho-rojo", "back Cy") == "not-away"
    assert refusal(*OCHO, "away Cy", "flip 0 0 wild 0", "back Cy") == "not-away"
    assert counts(*OCHO, "away Cy", "flip 0 0 9 0", "back Cy", "penalty delay Cy") == [{"Cy": 15}]


@pytest.mark.parametrize(("rule", "skipped"), [("off", []), ("on", [0])])
def test_nobody_is_skipped_if_the_turn_comes_straight_back_to_them(rule, skipped):
    night = ("players Ana Ben Cy", f"rule skip-wins-trick {rule}", "game asshole-refereed")
    events = played(*night, "play Ana 5", "pass Ben", "play Cy 5").latest.events
    assert [event.who[0] for event in events if event.kind == "skipped"] == skipped
