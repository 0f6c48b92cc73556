"""A15 to A21: the rules that other tables play, alone and mixed."""

import pytest

from companion.games.asshole.rules import RULES
from tests.games.asshole.rules.test_tricks import GAME, the_game, to_follow, to_lead
from tests.rigs.records import played, refusal, result, warned_lines

EIGHT = "a b c d e f g h"


def table(*rules, players="Ana Ben Cy Dee", game=GAME):
    lines = (f"rule {rule}" if " " in rule else f"rule {rule} on" for rule in rules)
    return "\n".join([f"players {players}", *lines, game])


def drinks(*lines):
    return result("drinks", *lines)


def down_to(cards, name="Ana"):
    """A leader who held thirteen plays 2s until this many are left, and leads again."""
    return f"play {name} {'2 ' * (13 - cards)}"


def test_a15_each_pass_costs_a_drink_with_no_ranks():
    tricks = ("play Ana 5", "pass Ben", "pass Cy", "pass Dee", "play Ana 6", "pass Ben")
    assert drinks(table("pass-drinks"), *tricks) == {"Ben": 2, "Cy": 1, "Dee": 1}
    assert drinks(table("pass-drinks"), *tricks, "undo")["Ben"] == 1
    assert drinks(table("skip-drinks"), *tricks) == {}


def test_a15_being_skipped_costs_a_drink_and_is_no_pass():
    trick = ("play Ana 5", "play Ben 5")
    assert drinks(table("skip-drinks"), *trick) == {"Cy": 1}
    assert drinks(table("pass-drinks"), *trick) == {}


def test_a15_a_skip_that_would_come_straight_back_costs_nothing_unless_it_wins():
    trick = ("play Ana 5", "pass Ben", "pass Cy", "play Dee 5")
    assert drinks(table("skip-drinks"), *trick) == {}
    assert drinks(table("skip-drinks", "skip-wins-trick"), *trick) == {"Ana": 1}


def test_a15_a_match_that_ends_the_game_skips_nobody():
    two_out = (down_to(0), down_to(0, "Ben"), down_to(2, "Cy"))
    night = (table("skip-drinks", "skip-wins-trick"), *two_out, "play Cy 5", "play Dee 6")
    assert drinks(*night, "play Cy 6") == {}


def test_a_change_waits_for_the_next_game():
    night = (table(), "rule pass-drinks on", "play Ana 5", "pass Ben")
    assert drinks(*night) == {}
    assert drinks(*night, GAME, "play Ana 5", "pass Ben") == {"Ben": 1}


def test_a16_it_is_nobodys_turn_until_someone_leads_and_then_play_goes_clockwise():
    night = table("first-lead anyone")
    assert result("turn", night) is None
    assert refusal(night, "pass Ana") == "nobody-has-led"
    assert to_follow(night, "play Dee 9") == "Ana"
    assert to_lead(night, "play Cy 2") == "Cy"
    assert refusal(night, "play Cy 2", "play Ana 3") == "out-of-turn"
    assert result("turn", night, "play Dee 9", "undo") is None


def test_a16_the_deal_is_as_ever():
    hands = the_game(table("first-lead anyone", players="Ana Ben Cy"), "play Cy 3").hands
    assert hands == {0: 18, 1: 17, 2: 16}


def test_a16_a_game_with_ranks_has_its_usual_leader():
    assert to_lead(table("first-lead anyone"), "ranks Cy Ana Ben Dee") == "Cy"
    night = table("first-lead anyone", "rank-order off")
    assert to_lead(night, "ranks Dee Ana Cy Ben", GAME) == "Cy"


@pytest.mark.parametrize("line", ["join Eli", "leave Ana", "seats Dee Cy Ben Ana"])
def test_a16_the_lead_stays_open_while_people_move_about(line):
    assert result("turn", table("first-lead anyone"), line) is None
    assert to_follow(table("first-lead anyone"), line, "play Cy 3") in ("Dee", "Ben")


@pytest.mark.parametrize("line", ["ranks-only", "out Ana"])
def test_a16_the_refereeing_can_end_before_the_lead(line):
    assert refusal(table("first-lead anyone"), line, "play Cy 3") == "not-refereed"


def test_a16_a_game_that_is_not_refereed_takes_no_lead():
    assert refusal(table("first-lead anyone", game="game asshole"), "play Cy 3") == "not-refereed"


def test_a16_the_value_may_be_typed_with_a_space():
    assert to_lead(table("first-lead anyone", "first lead Dealer Left")) == "Ana"


def test_a17_two_decks_and_the_jokers_are_all_dealt():
    assert the_game(table("decks 2", "jokers 3")).hands == {0: 27, 1: 27, 2: 27, 3: 26}
    assert the_game(table("jokers 1")).hands == {0: 14, 1: 13, 2: 13, 3: 13}


@pytest.mark.parametrize("game", [GAME, "game asshole"])
def test_a17_ten_can_play_and_the_further_places_are_citizens(game):
    outs = (f"out {name}" for name in f"{EIGHT} i".split())
    titles = result("ranks", table("decks 2", players=f"{EIGHT} i j", game=game), *outs)
    assert list(titles.values())[4:] == [
        *("Business Manager", "Citizen", "Citizen", "Citizen", "Vice Asshole", "Asshole")
    ]


def test_a17_a_group_may_hold_eight_and_the_ninth_of_a_rank_is_warned_of():
    night = (table("decks 2"), f"play Ana {'7 ' * 8}", "play Ben 2")
    assert warned_lines(*night) == []
    assert warned_lines(*night, "play Ben 7") == [6]
    assert refusal(table("decks 2"), f"play Ana {'7 ' * 9}") == "group-too-large"


@pytest.mark.parametrize("cards", ["joker", "joker 2", "2 joker joker"])
def test_a17_a_joker_is_a_two(cards):
    night = (table("jokers 2"), "play Ana a a a", f"play Ben {cards}")
    assert (to_lead(*night), warned_lines(*night)) == ("Ben", [])
    assert refusal(table("jokers 2"), "play Ana 7 joker") == "one-rank"


def test_a17_jokers_may_be_entered_as_twos_and_extra_ones_are_warned_of():
    assert warned_lines(table("jokers 1"), "play Ana 2 2 2 2 2", "play Ana joker") == [5]
    assert warned_lines(table("jokers 1"), "play Ana joker", "play Ana joker") == [5]
    assert warned_lines(table(), "play Ana joker") == [3]


def test_a14_the_ladder_holds_ten_as_soon_as_two_decks_are_set():
    night = (f"players {EIGHT}", f"ranks {EIGHT}")
    assert result("ranks", *night, "join i") == {}
    assert result("ranks", *night, "rule decks 2", "join i", "join j")["j"] == "Asshole"
    assert result("ranks", *night, "rule decks 2", "rule decks 1", "join i") == {}
    assert refusal(*night, "join i", f"ranks {EIGHT} i") == "ladder-size"
    assert len(result("ranks", *night, "join i", "rule decks 2", f"ranks {EIGHT} i")) == 9


def test_a14_going_back_to_one_deck_takes_nobodys_rank():
    outs = (f"out {name}" for name in f"{EIGHT} i".split())
    night = (table("decks 2", players=f"{EIGHT} i j"), "rule decks 1", *outs)
    assert len(result("ranks", *night, "game ocho-rojo", "leave a")) == 9
    assert refusal(*night, GAME) == "needs-two-decks"


def test_t2_a_ninth_player_joins_only_a_game_that_started_with_two_decks():
    assert len(the_game(table("decks 2", players=EIGHT), "rule decks 1", "join i").hands) == 9
    assert refusal(table(players=EIGHT), "rule decks 2", "join i") == "join-with-two-decks"


@pytest.mark.parametrize("cards", ["8 8 2", "2 8 2", "joker 2 8"])
def test_a18_twos_fill_out_a_group_which_then_has_to_be_beaten(cards):
    night = (table("twos-wild", "jokers 1"), "play Ana 7 7 7", f"play Ben {cards}")
    assert to_follow(*night) == "Cy"
    assert refusal(*night, "play Cy 7 2 2") == "needs-better"


def test_a18_a_filled_out_group_matches_and_twos_alone_still_end_the_trick():
    assert to_follow(table("twos-wild"), "play Ana 7 2", "play Ben 2 7") == "Dee"
    assert to_lead(table("twos-wild"), "play Ana 7 7", "play Ben 2 2") == "Ben"


def test_a18_a_group_is_still_of_one_rank_and_at_most_four():
    assert refusal(table("twos-wild"), "play Ana 7 8 2") == "one-rank-or-wild"
    assert refusal(table("twos-wild"), "play Ana 7 7 7 2 2") == "lead-too-large"


def test_a18_a_wild_two_is_tallied_as_a_two():
    night = (table("twos-wild"), "play Ana q q 2", "play Ben q q 2", "play Dee k 2 2")
    assert warned_lines(*night, "play Ana a a 2") == [7]


def test_a19_a_larger_group_of_any_rank_is_then_the_one_to_beat():
    night = (table("bigger-sets"), "play Ana k", "play Ben 3 3")
    assert to_follow(*night, "play Cy 5 5") == "Dee"
    assert refusal(*night, "play Cy a") == "needs-better-or"
    assert refusal(*night, "play Cy 5 5", "play Dee 4 4") == "needs-better-or"
    assert refusal(*night, "play Cy 5 5 5 5 5") == "group-too-large"


def test_a19_only_the_same_rank_and_size_skips():
    assert to_follow(table("bigger-sets"), "play Ana 7", "play Ben 7 7") == "Cy"
    assert to_follow(table("bigger-sets"), "play Ana 6", "play Ben 7 7", "play Cy 7 7") == "Ana"


def test_a20_a_lead_of_four_clears_at_once():
    assert to_lead(table("four-clears"), "play Ana 7 7 7 7") == "Ana"
    assert to_follow(table(), "play Ana 7 7 7 7") == "Ben"


def test_a20_several_plays_running_clear_and_the_last_skips_nobody():
    night = (table("four-clears", "skip-drinks"), "play Ana 7", "play Ben 7", "play Dee 7")
    assert to_lead(*night, "play Ben 7") == "Ben"
    assert drinks(*night, "play Ben 7") == {"Cy": 1, "Ana": 1}


def test_a20_another_rank_breaks_the_run():
    night = (table("four-clears", "bigger-sets"), "play Ana 7", "play Ben 8 8", "play Cy 7 7 7")
    assert to_follow(*night) == "Dee"


@pytest.mark.parametrize("name", ["Ben", "Cy", "Dee"], ids=["passed", "in turn", "out of turn"])
@pytest.mark.parametrize(("lead", "rest"), [("7", "7 7 7"), ("7 7", "7 7"), ("7 7 7", "7")])
def test_a20_anyone_may_play_just_the_cards_that_make_four(name, lead, rest):
    night = (table("four-clears", "skip-drinks"), f"play Ana {lead}", "pass Ben")
    assert to_lead(*night, f"play {name} {rest}") == name
    assert drinks(*night, f"play {name} {rest}") == {}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("play Ana 7 7", "own-cards"),
        ("play Cy 7", "not-four"),
        ("play Cy 7 7 7", "not-four"),
        ("play Cy 7 2", "one-rank"),
        ("play Cy 2 2", "out-of-turn"),
        ("play Cy 8 8 8 8", "out-of-turn"),
        ("play Ben 7 7 7", "needs-better"),
    ],
)
def test_a20_nothing_else_jumps_in(line, why):
    assert refusal(table("four-clears"), "play Ana 7 7", line) == why


def test_a20_nobody_jumps_in_on_an_empty_table_or_without_the_cards():
    assert refusal(table("four-clears"), "play Ben 7 7 7 7") == "out-of-turn"
    night = (table("four-clears"), down_to(2), "play Ana 6")
    assert refusal(*night, "play Ben 7", "play Ana 7 7 7") == "not-enough-cards"
    night = (table("four-clears"), down_to(0), "play Ben 7")
    assert refusal(*night, "play Ana 7 7 7") == "already-out"


def test_a20_going_out_on_a_completion_hands_the_lead_on_from_there():
    night = (table("four-clears"), down_to(2), "play Ana 6", "play Ben 7", "play Cy 8")
    last = ("play Dee 9", "pass Ana", "play Ben 9", "play Dee 9", "play Ana 9")
    assert (to_lead(*night, *last), the_game(*night, *last).places) == ("Ben", (0,))


def test_a20_more_than_four_clear_in_turn_and_four_do_with_two_decks():
    night = (table("four-clears", "decks 2"), "play Ana 7 7 7")
    assert to_lead(*night, "play Ben 7 7 7") == "Ben"
    assert to_lead(*night, "play Dee 7") == "Dee"
    assert refusal(*night, "play Dee 7 7 7") == "not-four"


def test_a20_wild_twos_count_toward_four():
    assert to_lead(table("four-clears", "twos-wild"), "play Ana 7 2", "play Dee 2 7") == "Dee"
    assert (
        refusal(table("four-clears", "twos-wild"), "play Ana 7 7 7", "play Dee 2") == "out-of-turn"
    )


@pytest.mark.parametrize("plays", ["play Ana 4", "play Ana 4 4 4", "play Ana 2 4"])
def test_a21_any_play_of_fours_is_one_drink_for_everyone(plays):
    night = (table("socials", "twos-wild"), plays)
    assert drinks(*night) == {"Ana": 1, "Ben": 1, "Cy": 1, "Dee": 1}
    assert to_lead(*night, "pass Ben", "pass Cy", "pass Dee") == "Ana"


def test_a21_those_who_are_out_drink_and_those_who_have_left_do_not():
    night = (table("socials"), down_to(0), "leave Dee", "play Ben 4")
    assert drinks(*night) == {"Ana": 1, "Ben": 1, "Cy": 1}


@pytest.mark.parametrize("lead", ["3", "4", "k k k"])
def test_a21_one_four_goes_on_anything_and_changes_nothing_but_the_turn(lead):
    night = (table("socials", "pass-drinks"), f"play Ana {lead}")
    assert the_game(*night, "play Ben 4").trick == the_game(*night).trick
    assert to_follow(*night, "play Ben 4") == "Cy"
    assert to_follow(*night, "play Ben 4", "pass Cy", "pass Dee") == "Ben"


def test_a21_only_one_four_and_only_in_turn():
    night = (table("socials"), "play Ana 9 9")
    assert refusal(*night, "play Ben 4 4") == "needs-better-or"
    assert refusal(*night, "play Cy 4") == "out-of-turn"
    assert refusal(table(), "play Ana 9 9", "play Ben 4") == "needs-better"


def test_a21_the_last_follower_plays_again_unless_the_turn_coming_round_wins():
    trick = ("play Ana 9", "pass Ben", "pass Cy", "play Dee 4")
    assert to_follow(table("socials"), *trick) == "Dee"
    assert to_lead(table("socials", "skip-wins-trick"), *trick) == "Ana"


def test_a21_a_pair_of_fours_is_an_ordinary_match():
    assert to_follow(table("socials"), "play Ana 4 4", "play Ben 4 4") == "Dee"


def test_a21_a_lone_four_neither_makes_nor_breaks_four():
    both = table("socials", "four-clears")
    assert to_follow(both, "play Ana 4 4 4", "play Ben 4") == "Cy"
    assert to_lead(both, "play Ana 7 7", "play Ben 4", "play Ben 7 7") == "Ben"
    assert refusal(both, "play Ana 7 7", "play Ben 4", "play Ana 7 7") == "own-cards"


def test_a21_a_four_out_of_turn_completes_fours_and_is_a_drink():
    night = (table("socials", "four-clears"), "play Ana 4 4 4", "play Cy 4")
    assert (to_lead(*night), drinks(*night)["Dee"]) == ("Cy", 2)


def test_a21_a_social_may_be_a_last_card_and_wins_nothing():
    night = (table("socials"), down_to(2), "play Ana 5", "play Ben 9", "pass Cy", "pass Dee")
    assert to_lead(*night, "play Ana 4") == "Ben"
    assert played(*night, "play Ana 4").night.state(RULES).game.places == (0,)


def test_a_refusal_that_lists_every_other_way_fits_the_screen():
    night = (table("socials", "four-clears", "bigger-sets"), "play Ana q q q")
    assert refusal(*night, "play Ben 5") == "needs-better-or"
