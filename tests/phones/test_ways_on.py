"""No page is a dead end: it says what to do, or who is awaited and how to go on without them."""

import pytest

from companion.base.keys import SEAT_COLOURS
from companion.engine.action import action
from tests.rigs.direct_pages import DirectPage, DirectPhone, seated

NEXT_DEAL = (("end",), ("game", "ocho-rojo"))


def test_the_first_arrival_at_a_full_table_is_told_only_to_pick_a_seat(sit):
    box = sit(SEAT_COLOURS).press("7 go")
    phone = DirectPhone(box, "first")
    assert phone.says == "Which seat is yours? | Tap your name, or the colour of your seat."
    assert (phone.stage["footnote"], len(phone.offers["seats"])) == ("", 10)
    seated(box)
    assert phone.says.startswith("Every seat has a phone | All 10 seats are taken")


def test_the_name_question_outlasts_a_reload_and_a_restart_until_it_is_answered(sit):
    (red,) = seated(sit(("Red", "Orange")), "Red")
    assert "name" in red.reload().offers
    red = DirectPhone(sit().press("go"), "red")
    assert "cards" in red.tap("name", "keep").reload().offers


def test_a_newcomer_whose_phone_sleeps_until_the_deal_still_gets_their_seat(sit):
    box = sit(2).press("wild go wait")
    zed = DirectPhone(box, "zed").tap("newcomer", "name", "Zed")
    assert zed.reload().stage["headline"] == "You're in at the next deal"
    zed.registry.unwatch("zed")
    box.table.act(lambda: [box.table.carry_out(action(*line)) for line in NEXT_DEAL])
    assert DirectPhone(box, "zed").me == "Zed"


@pytest.mark.parametrize(
    ("game", "keys", "awaited"),
    [
        ("ocho-rojo", "plus4 7 go", "Ana"),
        ("ocho-rojo", "wild go wait 7 go", "Ana"),
        ("ocho-rojo", "8 go", "Ana"),
        ("asshole", "seat1 seat3", "Ana"),
    ],
)
def test_a_waiting_page_says_who_is_awaited_and_that_go_goes_on(sit, game, keys, awaited):
    box = sit(3, game).press(f"{keys} wait")
    for page in (*seated(box, "Ben"), DirectPage(box)):
        assert page.stage["footnote"].endswith("GO on the box goes on.")
        assert awaited in page.says + page.stage["footnote"]


def test_a_limit_can_be_switched_off(sit):
    box = sit(2)
    ana = seated(box)[0].tap("own", "limit", "4").tap("own", "off")
    assert (box.record[-2:], ana.offers["own"]) == (["limit Ana 4", "limit Ana off"], ["limit"])
