"""No page is a dead end: it says what to do, or who is awaited and how to go on without them."""

import re

import pytest

from companion.core.keys import SEAT_COLOURS
from tests.rigs.direct_pages import DirectPage, DirectPhone, seated


def test_the_first_arrival_at_a_full_table_is_told_only_to_pick_a_seat(sit):
    box = sit(SEAT_COLOURS).press("7 go")
    phone = DirectPhone(box, "first")
    assert phone.says == "Which seat is yours? | Tap your name, or the colour of your seat."
    assert (phone.stage["footnote"], len(phone.offers["seats"])) == ("", 10)
    seated(box)
    assert phone.says.startswith("Every seat has a phone | Close the page")
    assert phone.stage["footnote"].startswith("All 10 seats are taken")


def test_the_name_question_outlasts_a_reload_and_a_restart_until_it_is_answered(sit):
    (red,) = seated(sit(("Red", "Orange")), "Red")
    assert "name" in red.reload().offers
    red = DirectPhone(sit().press("go"), "red")
    assert "flip" in red.tap("name", "keep-name").reload().offers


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


@pytest.mark.parametrize("game", ["ocho-rojo", "asshole", "asshole-refereed"])
def test_a_guest_with_no_seat_yet_can_take_a_tour_that_shows_no_key_of_the_box(sit, game):
    phone, slides = DirectPhone(sit(4, game), "new").tap("learn", "tour"), []
    while phone.group("learn")["begun"]:
        slide = phone.group("learn")
        slides.append(" ".join([slide["title"], *slide["lines"]]))
        assert slide["cards"]
        assert not re.search("GO|MENU", str([slides[-1], slide["cards"]]))
        phone.tap("learn", "next")
    assert len(slides) >= 7
    if game == "ocho-rojo":
        assert ("Uno deck" in slides[0], "The round ends when" in slides[-1]) == (True, True)
