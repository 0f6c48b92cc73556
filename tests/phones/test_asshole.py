"""Games of Asshole on phones and the TV."""

from tests.rigs.direct_pages import DirectPage, seated

TOO_LATE = "Too late: the table has moved on."


def ranked(sit):
    """Cy is President, Ana Vice President and Ben the Asshole."""
    box = sit(3, game="asshole").press("3 1 wait")
    return box, seated(box)


def test_two_go_out_at_once_and_an_old_tap_does_not_start_the_next_game_badly(sit):
    box = sit(3, game="asshole")
    (ana, ben, cy), tv = seated(box), DirectPage(box)
    taps = [phone.aim("out", "out") for phone in (ana, ben, cy)]
    assert cy.land(taps[2]).says == "You're out | In place 1"
    ana.land(taps[0])
    assert list(tv.places("badge").items()) == [
        ("Cy", "President"),
        ("Ana", "Vice President"),
        ("Ben", "Asshole"),
    ]
    cy.tap("again", "again")
    assert ben.land(taps[1]).notice == TOO_LATE
    assert box.record[2:] == ["out Cy", "out Ana", "game asshole"]


def test_drinks_go_down_the_ladder_once_a_tap_and_through_a_round_of_ocho_rojo(sit):
    box, (ana, ben, cy) = ranked(sit)
    assert (cy.labels("drinks")[:-1], ana.labels("drinks")[:-1]) == (["Ana", "Ben"], ["Ben"])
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


def test_only_the_president_decrees_repeals_and_vetoes(sit):
    box, (ana, _, cy) = ranked(sit)
    cy.tap("again", "again").tap("decrees", "decree", "No # or\nout Ana").tap("veto", "trades")
    assert box.record[-2:] == ['decree "No # or out Ana"', "veto trades"]
    assert DirectPage(box).state["lists"] == [{"title": "Decrees", "lines": ["No # or out Ana"]}]
    assert (ana.offers["decrees"], "veto" in ana.offers) == ([], False)
    forged = {**cy.aim("decrees", "decree", "Ana rules"), "ticket": ana.state["ticket"]}
    assert ana.land(forged).notice == TOO_LATE
    ana.tap("broke", "Cy").tap("out", "out")
    assert "veto" not in cy.tap("decrees", "No # or out Ana").offers
    assert box.record[-3:] == ["broke Cy", "out Ana", 'repeal "No # or out Ana"']


def test_a_refereed_player_is_offered_only_what_the_rules_allow(sit):
    box = sit(3, game="asshole-refereed")
    (ana, ben, cy), tv = seated(box), DirectPage(box)
    assert (ana.offers.keys() - ben.offers.keys(), "plays" in ben.offers) == ({"ranks"}, False)
    ana.tap("ranks", "9").tap("ranks", "k").tap("plays", "2 k")
    assert ben.labels("plays") == ["a pair of kings", "a pair of aces", "a single 2"]
    assert tv.says == "Ben to play | Ana played a pair of kings"
    slow = ben.aim("pass", "pass")
    box.press("1")
    cy.tap("pass", "pass")
    ana.tap("plays", "2 a")
    assert "pass" in ben.offers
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
    cy.tap("again", "again")
    assert ana.stage["detail"] == "Ben deals; Cy may trade 2 with Ben; Ben sweeps"
    assert DirectPage(box).stage == ana.stage
