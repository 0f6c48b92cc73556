"""A9 to A14: titles, what they are good for, and who holds them."""

import pytest

from companion.games.asshole.rules import RULES
from tests.rigs.records import played, refusal, result

FIVE = "players Ana Ben Cy Dee Eli"
GAME = "game asshole"
REFEREED = "game asshole-refereed"
RANKED = f"{FIVE}\n{GAME}\nout Cy\nout Ana\nout Eli\nout Dee"
LADDER = ["Cy", "Ana", "Eli", "Dee", "Ben"]
ANA, BEN, CY, DEE, ELI = range(5)


def state(*lines):
    return played(*lines).night.state(RULES)


def ladder(*lines):
    return list(result("ranks", *lines))


@pytest.mark.parametrize(
    "between",
    [
        [],
        ["Vice Asshole"],
        ["Secretary", "Vice Asshole"],
        ["Secretary", "Treasurer", "Vice Asshole"],
        ["Secretary", "Treasurer", "Business Manager", "Vice Asshole"],
        ["Secretary", "Treasurer", "Business Manager", "Citizen", "Vice Asshole"],
    ],
)
def test_a9_every_size_of_table_has_its_titles(between):
    titles = ["President", "Vice President", *between, "Asshole"]
    names = "abcdefgh"[: len(titles)]
    ranks = result("ranks", f"players {' '.join(names)}", GAME, *(f"out {n}" for n in names[:-1]))
    assert list(ranks.items()) == list(zip(names, titles, strict=True))


def test_a10_there_are_no_ranks_during_the_first_game():
    night = (FIVE, GAME, "out Cy", "out Ana", "out Eli")
    assert ladder(*night) == []
    assert refusal(*night, "drink Cy Ben") == "no-ranks"


@pytest.mark.parametrize("then", [f"{GAME}\nout Ben", f"{GAME}\nout Ben\n{GAME}", "game ocho-rojo"])
def test_a10_ranks_hold_until_another_game_is_finished(then):
    assert ladder(RANKED, then) == LADDER


def test_a10_undoing_the_last_one_out_brings_the_old_ranks_back():
    night = (RANKED, GAME, "out Ana", "out Ben", "out Cy", "out Dee")
    assert ladder(*night) == ["Ana", "Ben", "Cy", "Dee", "Eli"]
    assert ladder(*night, "undo") == LADDER


def test_a11_drinks_add_up_over_the_night_even_for_someone_who_has_gone():
    night = (RANKED, "drink Cy Ben", "game ocho-rojo", "drink Dee Ben 10", "drink Ana Eli 2")
    assert result("drinks", *night, "leave Ben") == {"Ben": 11, "Eli": 2}


@pytest.mark.parametrize("line", ["drink Ana Cy", "drink Ben Dee", "drink Cy Cy"])
def test_a11_drinks_go_down_the_ladder_only(line):
    assert refusal(RANKED, line) == "down-the-ladder"


def test_a12_whoever_breaks_a_decree_drinks_even_its_author_and_even_if_only_spoken():
    assert result("drinks", RANKED, "broke Ben", 'decree "No names"', "broke Cy") == {
        "Ben": 1,
        "Cy": 1,
    }


@pytest.mark.parametrize("line", ['decree "No names"', "broke Ana", "veto trades"])
def test_a12_with_no_president_there_is_no(line):
    assert refusal(FIVE, GAME, line) == "no-president"


def test_a12_the_penalties_belong_to_ocho_rojo():
    assert refusal(RANKED, GAME, "penalty disorderly Ben") == "no-round"


def test_a12_a_decree_stands_until_it_is_repealed_or_its_president_falls():
    night = (RANKED, 'decree "No names"', 'decree "No pointing"', 'repeal "no NAMES"')
    assert state(*night, GAME, "out Cy", "out Ben", "out Ana", "out Dee").decrees == (
        "No pointing",
    )
    assert state(*night, GAME, "out Ben", "out Cy", "out Ana", "out Dee").decrees == ()
    assert refusal(*night, 'repeal "No names"') == "no-such-decree"


def test_a12_the_latest_twelve_decrees_are_listed():
    decrees = state(RANKED, *(f"decree {n}" for n in range(20))).decrees
    assert decrees == tuple(map(str, range(8, 20)))


def test_a13_the_asshole_deals_sweeps_and_pays_and_the_president_leads():
    opening = state(RANKED, REFEREED).game.opening
    assert opening.hands == {BEN: 11, DEE: 11, ELI: 10, ANA: 10, CY: 10}
    assert (opening.dealer, opening.sweeper) == (BEN, BEN)
    assert opening.trades == ((CY, BEN, 2), (ANA, DEE, 1))
    assert result("turn", RANKED, REFEREED, "play Cy 3", "play Ana 4") == "Eli"


def test_a13_three_players_make_one_trade():
    assert state(RANKED, "leave Ana", "leave Dee", GAME).game.opening.trades == ((CY, BEN, 2),)


@pytest.mark.parametrize(
    "off", [lambda name: (REFEREED, f"veto {name}"), lambda name: (f"rule {name} off", REFEREED)]
)
def test_a13_each_custom_can_be_vetoed_or_switched_off(off):
    hands = state(RANKED, *off("asshole-deals")).game.hands
    assert hands == {ANA: 11, BEN: 11, CY: 10, DEE: 10, ELI: 10}
    assert state(RANKED, *off("asshole-sweeps")).game.opening.sweeper is None
    assert state(RANKED, *off("trades")).game.opening.trades == ()
    assert result("turn", RANKED, *off("rank-order"), "play Cy 3") == "Dee"


@pytest.mark.parametrize(
    "vetoes", [("rank-order", "asshole-deals"), ("asshole-deals", "rank-order")]
)
def test_a13_with_both_vetoed_the_usual_dealers_left_leads(vetoes):
    night = (RANKED, "dealer Cy", REFEREED, "dealer Ana", *(f"veto {name}" for name in vetoes))
    assert result("turn", *night) == "Dee"


def test_a13_a_veto_lasts_one_game_and_may_be_repeated():
    assert state(RANKED, GAME, "veto trades", "veto trades", GAME).game.opening.trades


@pytest.mark.parametrize("first", ["play Cy 3", "out Ana"])
def test_a13_a_veto_comes_before_the_first_card(first):
    assert refusal(RANKED, REFEREED, first, "veto trades") == "veto-too-late"


def test_a13_a_veto_needs_a_game():
    assert refusal(RANKED, "veto trades") == "no-game"


def test_a14_a_newcomer_waits_for_the_end_and_is_then_the_asshole():
    assert refusal(RANKED, GAME, "out Ana", "join Fay") == "join-between-games"
    ranks = result("ranks", RANKED, "join Fay")
    assert (ranks["Ben"], ranks["Fay"]) == ("Vice Asshole", "Asshole")


def test_a14_a_president_who_leaves_and_comes_back_starts_at_the_bottom():
    assert result("ranks", RANKED, "leave Cy")["Ana"] == "President"
    assert ladder(RANKED, "leave Cy", "join Cy") == [*LADDER[1:], "Cy"]


def test_a14_ranks_close_up_over_someone_ejected_from_ocho_rojo():
    assert ladder(RANKED, "game ocho-rojo", "penalty disorderly Eli") == ["Cy", "Ana", "Dee", "Ben"]


def test_a14_a_leaver_gives_up_the_place_that_they_had_won():
    night = (FIVE, GAME, "out Cy", "leave Cy", "out Eli", "out Ana", "out Ben")
    assert ladder(*night) == ["Eli", "Ana", "Ben", "Dee"]


def test_a14_the_game_ends_when_one_of_the_last_two_leaves():
    night = (FIVE, GAME, "out Cy", "out Eli", "out Ana", "leave Ben")
    assert ladder(*night) == ["Cy", "Eli", "Ana", "Dee"]


def test_a14_with_two_at_the_table_the_game_is_abandoned_and_the_ranks_lapse():
    night = (RANKED, REFEREED, "leave Ana", "leave Ben", "leave Cy")
    assert (result("turn", *night), ladder(*night), ladder(*night, "join Ana")) == (None, [], [])
    assert refusal(*night, "out Dee") == "no-game"


def test_a14_a_ninth_player_ends_the_ranks_for_good():
    night = (RANKED, "join Fay", "join Gil", "join Hal")
    assert len(ladder(*night)) == 8
    assert ladder(*night, "join Ivy") == ladder(*night, "join Ivy", "leave Ivy") == []


ANA_DECREES = 'players Ana Ben Cy;game asshole;out Ana;out Ben;decree "Hats on"'
WRONG_PRESIDENT = f"{ANA_DECREES};game asshole;out Ben;out Ana"


@pytest.mark.parametrize(
    ("then", "decrees", "wins"),
    [
        ("ranks Ana Ben Cy", ("Hats on",), {0: 2}),
        ("ranks Cy Ben Ana;ranks Ana Ben Cy", ("Hats on",), {0: 2}),
        ("game asshole;join Dee;ranks Ana Ben Cy Dee", ("Hats on",), {0: 2}),
        ("ranks Ana Ben Cy;undo", (), {0: 1, 1: 1}),
        ('decree "Whisper";ranks Ben Cy Ana', ("Whisper",), {0: 1, 1: 1}),
        ("join Dee;ranks Dee Ben Ana Cy", (), {0: 1, 1: 1}),
        ("game ocho-rojo;ranks Ana Ben Cy", (), {0: 1, 1: 1}),
        ("game asshole;out Cy;out Ben;ranks Ana Ben Cy", (), {0: 2, 1: 1}),
    ],
)
def test_a_mended_ladder_gives_the_true_president_the_win_and_their_decrees(then, decrees, wins):
    latest = played(*f"{WRONG_PRESIDENT};{then}".split(";")).latest
    assert latest.night.state(RULES).decrees == decrees
    assert latest.tally == {(who, "president"): n for who, n in wins.items()}


@pytest.mark.parametrize("unseen", ["\u200b\u200d", "\u2800 \u3164", "\xad"])
def test_a_decree_that_cannot_be_seen_is_refused(unseen):
    assert refusal(*ANA_DECREES.split(";"), f'decree "{unseen}"') == "blank"
