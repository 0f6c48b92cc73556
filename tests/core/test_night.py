"""The lines that belong to no one game: seats, the dealer, house rules and undo."""

import pytest

from tests.rigs.records import counts, played, refusal, result

FOUR = "players Ana Ben Cy Dee"
OCHO = "game ocho-rojo"


def leader(*lines):
    return result("turn", *lines, "game asshole-refereed")


def test_the_players_come_first_and_once():
    assert refusal(OCHO) == "players-first"
    assert refusal("players Ana") == "too-few-players"
    assert refusal(FOUR, "players Eli Fay") == "players-again"


def test_nobody_sits_down_twice_whatever_their_case():
    assert refusal(FOUR, "join ANA") == "name-taken"


def test_the_table_has_ten_seats():
    assert refusal("players a b c d e f g h i j", "join k") == "table-full"


def test_buttons_keep_their_seats_and_a_newcomer_sits_last():
    table = played(FOUR, "leave Ben", "join Eli").night.seats
    assert [(p.name, p.seat) for p in table.players] == [
        ("Ana", 1),
        ("Cy", 3),
        ("Dee", 4),
        ("Eli", 5),
    ]


def test_the_deal_stays_where_it_is_when_a_newcomer_sits_down():
    assert leader(FOUR) == "Ana"
    assert leader(FOUR, "join Eli") == "Eli"


def test_the_last_seat_deals_if_the_dealer_leaves():
    assert leader(FOUR, "dealer Ben") == "Cy"
    assert leader(FOUR, "dealer Ben", "leave Ben") == "Ana"
    assert leader(FOUR, "dealer Ben", "leave Cy") == "Dee"


def test_a_house_rule_waits_for_the_next_game():
    night = (FOUR, OCHO, "rule max-seconds 5", "flip 7 0 0 0", OCHO, "flip 7 0 0 0")
    assert counts(*night) == [{"Ana": 7}, {"Ana": 5}]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rule max-seconds 4", "from 5 to 30"),
        ("rule max-seconds 31", "from 5 to 30"),
        ("rule deck-size 225", "from 20 to 224"),
        ("rule several-wdf on", "each or split"),
        ("rule trades 1", "on or off"),
        ("rule max-second 10", "Did you mean max-seconds?"),
    ],
)
def test_a_house_rule_keeps_to_its_values(line, message):
    assert message in refusal(FOUR, line)


def test_undo_goes_all_the_way_back_but_for_the_players():
    night = (FOUR, OCHO, "flip 7 0 0 0", "leave Ana", "undo", "undo", "undo")
    assert played(*night).night == played(FOUR).night
    assert refusal(*night, "undo") == "nothing-to-undo"


def test_undo_takes_back_what_the_line_implied_too():
    night = (FOUR, OCHO, "flip r8 +4 7 0", "end", "undo", "give Dee 3", "shot Ana")
    assert (counts(*night), result("tokens", *night)) == ([{"Dee": 3}], {"Ana": 1})


def test_results_spell_a_name_as_it_was_first_given():
    assert counts("players aNa Ben", OCHO, "penalty delay ANA") == [{"aNa": 15}]


def test_after_a_rename_the_whole_night_goes_by_the_new_name():
    night = (FOUR, OCHO, "flip 7 0 0 0", "count", "rename Ana Anna")
    assert counts(*night, "penalty ntcb anna") == [{"Anna": 7}, {"Anna": 12}]
    assert refusal(*night, "tcb Ana") == "no-such-player"
    assert refusal(*night, "leave Ben", "rename Cy ben") == "name-taken"
