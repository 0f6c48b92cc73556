"""A15 to A21 on phones and the TV."""

import pytest

from companion.app.simulation import with_seat_ring
from companion.settings.model import Settings
from tests.rigs.direct_pages import DirectPage, seated


@pytest.fixture
def under(sit):
    def start(*rules, players=4):
        house = Settings(rules=dict(f"{rule} on".split()[:2] for rule in rules))
        box = sit(players, "asshole-refereed", settings=with_seat_ring(house))
        return box, seated(box)

    return start


def test_anyone_may_lead_and_each_phone_keeps_its_own_choice(under):
    box, (ana, _, cy, _) = under("first-lead anyone")
    assert "Agreed card leads" in DirectPage(box).says
    assert "First lead" in DirectPage(box).says
    cy.tap("play", "3")
    ana.tap("play", "9")
    cy.tap("play", "× 2")
    assert (box.record[-1], "play" in ana.offers) == ("play Cy 3 3", False)


def test_whoever_can_make_four_has_a_button_even_after_a_pass(under):
    box, phones = under("four-clears")
    box.press("7 go wait:2 go")
    assert ["four" in phone.offers for phone in phones] == [False, True, True, True]
    assert "3 more make four" in DirectPage(box).says
    late = phones[3].aim("four", "3 7")
    phones[1].tap("four", "3 7")
    phones[3].land(late)
    assert box.record[-2:] == ["pass Ben", "play Ben 7 7 7"]


def test_a_rank_with_several_plays_asks_how_many_and_how_many_are_wild(under):
    box, (_, ben, _, _) = under("bigger-sets", "twos-wild")
    box.press("7 7 go")
    assert ben.tap("play", "5").labels("play") == ["× 3", "× 4", "Back"]
    ben.walk("play", "× 3", "3 5 1")
    assert box.record[-1] == "play Ben 5 5 2"


def test_a_social_is_one_tap_and_shows_on_every_page_while_play_goes_on(under):
    box, (ana, ben, cy, _) = under("socials")
    box.press("9 9 go")
    ben.tap("play", "4")
    tv = DirectPage(box)
    assert {page.stage["headline"] for page in (tv, ana)} == {"Social! Everyone drinks"}
    assert (cy.stage["headline"], cy.news) == ("Your turn", ["Social! Take a drink."])
    assert (all(tv.places("lit").values()), "play" in cy.offers) == (True, True)
    box.loop.run_for(4)
    assert ana.stage["headline"] == "Cy to play"


def test_the_phone_that_starts_the_next_game_is_offered_the_second_deck(under):
    box, phones = under("decks 2", players=9)
    box.press("5 go").submit("rule", "decks", "1").submit("ranks-only")
    for phone in phones[:8]:
        phone.tap("out", "i-am-out")
    phones[0].tap("game-over", "second-deck")
    assert box.record[-2:] == ["rule decks 2", "game asshole-refereed"]
