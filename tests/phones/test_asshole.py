"""Games of Asshole on phones and the TV."""

import pytest

from tests.rigs.direct_pages import DirectPage, seated

TOO_LATE = "Too late: the table has moved on."


def ranked(sit):
    """Cy is President, Ana Vice President and Ben the Asshole."""
    box = sit(3, game="asshole").press("3 1 wait")
    return box, seated(box)


def test_two_go_out_at_once_and_an_old_tap_does_not_start_the_next_game_badly(sit):
    box = sit(3, game="asshole")
    (ana, ben, cy), tv = seated(box), DirectPage(box)
    taps = [phone.aim("out", "i-am-out") for phone in (ana, ben, cy)]
    assert cy.land(taps[2]).says == "You're out | In place 1"
    ana.land(taps[0])
    assert list(tv.places("badge").items()) == [
        ("Cy", "President"),
        ("Ana", "Vice President"),
        ("Ben", "Asshole"),
    ]
    cy.tap("game-over", "next-game")
    assert ben.land(taps[1]).notice == TOO_LATE
    assert box.record[2:] == ["out Cy", "out Ana", "game asshole"]


def test_drinks_go_down_the_ladder_once_a_tap_and_through_a_round_of_ocho_rojo(sit):
    box, (ana, ben, cy) = ranked(sit)
    assert (cy.labels("drinks")[10:], ana.labels("drinks")[10:]) == (["Ana", "Ben"], ["Ben"])
    assert "drinks" not in ben.offers
    first = ana.aim("drinks", "Ben")
    ana.land(first, first)
    for _ in range(70):
        ana.tap("drinks", "Ben")
    assert ana.land(first).notice == TOO_LATE
    box.press("menu 7 1 plus4 2 go")
    cy.tap("drinks", "Ana")
    assert "split" in ana.offers
    box.press("2 go wait")
    assert box.results["drinks"] == {"Ben": 71, "Ana": 1}
    assert DirectPage(box).state["lists"][0]["lines"][0] == "Cy is President"


@pytest.mark.parametrize("n", [2, 7, 10])
def test_any_number_of_drinks_is_one_tap_more_and_the_next_drink_is_one_again(sit, n):
    box, (ana, *_) = ranked(sit)
    ana.walk("drinks", str(n), "Ben", "Ben")
    assert box.record[-2:] == [f"drink Ana Ben {n}", "drink Ana Ben"]


def test_only_the_president_decrees_repeals_and_vetoes(sit):
    box, (ana, _, cy) = ranked(sit)
    cy.tap("game-over", "next-game").tap("decrees", "new-decree")
    cy.tap("decrees", "field", "No # or\nout Ana").tap("veto", "trades")
    assert box.record[-2:] == ['decree "No # or out Ana"', "veto trades"]
    assert DirectPage(box).state["lists"] == [{"title": "Decrees", "lines": ["No # or out Ana"]}]
    assert (ana.offers["decrees"], "veto" in ana.offers) == ([], False)
    forged = {**cy.aim("decrees", "new-decree"), "ticket": ana.state["ticket"]}
    assert ana.land(forged).notice == TOO_LATE
    ana.tap("broke", "Cy").tap("out", "i-am-out")
    assert "veto" not in cy.walk("decrees", "repeal", "No # or out Ana").offers
    assert box.record[-3:] == ["broke Cy", "out Ana", 'repeal "No # or out Ana"']


def test_a_refereed_player_is_offered_only_what_the_rules_allow(sit):
    box = sit(3, game="asshole-refereed")
    (ana, ben, cy), tv = seated(box), DirectPage(box)
    assert ana.offers.keys() - ben.offers.keys() == {"play"}
    ana.walk("play", "9", "back", "k", "× 2")
    assert ben.labels("play") == ["a pair of kings", "a pair of aces", "a single 2", "Pass"]
    assert tv.says == "Ben to play | Ana played a pair of kings"
    slow = ben.aim("play", "pass")
    box.press("wait:2 1")
    cy.tap("play", "pass")
    ana.tap("play", "a")
    assert "pass" in ben.offers["play"]
    assert ben.land(slow).notice == TOO_LATE
    assert box.record[2:] == ["play Ana k k", "play Ben a a", "pass Cy", "play Ana a a"]
    assert tv.places("status") == {"Ana": "", "Ben": "To play", "Cy": "Passed"}


def test_a_broken_decree_that_two_phones_call_costs_one_drink(sit):
    box, (ana, _, cy) = ranked(sit)
    ana.tap("broke", "Ben")
    box.press("wait:2")
    cy.tap("broke", "Ben").tap("broke", "Ana")
    assert box.results["drinks"] == {"Ben": 1, "Ana": 1}
    box.press("wait:4")
    cy.tap("broke", "Ben")
    assert box.results["drinks"] == {"Ben": 2, "Ana": 1}


def test_a_game_opens_with_duties_that_do_not_run_together(sit):
    box, (ana, _, cy) = ranked(sit)
    cy.tap("game-over", "next-game")
    assert ana.stage["detail"] == "Ben deals; Cy may trade 2 with Ben; Ben sweeps"
    assert DirectPage(box).stage["detail"] == ana.stage["detail"]
