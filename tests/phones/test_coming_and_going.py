"""Phones that die, come back, or arrive in the middle of a round."""

import pytest

from companion.live.phone_access import GONE_AFTER
from tests.rigs.direct_pages import DirectPage, DirectPhone, hosting, seated

WAITING = "You're in at the next deal"


def said(box):
    return [sentence.text for sentence in box.speaker.sentences]


def test_the_keys_take_over_a_seat_whose_phone_has_gone_until_it_is_back(sit):
    box = sit(3).press("wait")
    ana, ben = seated(box, "Ana", "Ben")
    ben.close()
    box.press(f"wait:{GONE_AFTER + 1} wait")
    assert DirectPage(box).places("phone") == {"Ana": True, "Ben": False, "Cy": False}
    ana.tap("flip", "dead")
    assert box.press("7 0 go wait").saved[0] == "flip dead 7 dead"
    assert sum("phone of Ben" in text for text in said(box)) == 1
    DirectPhone(box, "ben").tap("flip", "dead")
    ana.tap("flip", "dead")
    assert box.press("wild wait").saved == ["flip dead dead wild"]


def test_a_phone_that_does_not_come_back_after_a_restart_is_gone_too(sit):
    seated(sit(3), "Ana")
    box = sit().press(f"go wait wait:{GONE_AFTER}")
    assert box.press("7 go").saved[0] == "flip 7 dead dead"


def test_a_phone_that_is_gone_for_a_moment_keeps_its_turn(sit):
    box = sit(3).press("wait")
    _, ben = seated(box, "Ana", "Ben")
    ben.close()
    assert box.press(f"wait:{GONE_AFTER - 5} wild go wait:1").saved == ["flip dead dead wild"]
    assert not any("phone" in text for text in said(box))


def test_a_turn_that_is_half_keyed_keeps_its_order_when_a_phone_goes(sit):
    box = sit(4).press("wait")
    seated(box, "Ben")[0].close()
    assert box.press(f"2 wait:{GONE_AFTER + 1} 3 5 go").saved[0] == "flip 2 dead 3 5"


@pytest.mark.parametrize("way", [("seats", "Ben"), ("newcomer", "field", " ben ")])
def test_a_player_takes_their_seat_again_from_another_phone_and_the_table_hears(sit, way):
    box = sit(3).press("wait")
    _, old = seated(box, "Ana", "Ben")
    hosting(old).close()
    new = DirectPhone(box, "new")
    assert new.offers["seats"] == ["Ben", "Cy"]
    assert (new.tap(*way).me, "menu" in new.offers) == ("Ben", False)
    box.press("wait")
    assert any("Ben" in text and "phone" in text for text in said(box))
    assert (DirectPhone(box, "ben").me, len(box.record)) == (None, 2)


def latecomer(box):
    return DirectPhone(box.press("wild go wait"), "zed").tap("newcomer", "field", "Zed")


def test_a_latecomer_is_remembered_through_a_restart_an_undone_deal_and_a_sleep(sit):
    assert latecomer(sit(2)).stage["headline"] == WAITING
    box = sit().press("go wait")
    zed = DirectPhone(box, "zed")
    assert (zed.stage["headline"], "learn" in zed.offers) == (WAITING, True)
    box.press("menu 1 wait")
    assert zed.me == "Zed"
    box.press("undo wait")
    assert (zed.me, zed.stage["headline"]) == (None, WAITING)
    zed.close()
    box.press("menu 1 wait go")
    assert DirectPhone(box, "zed").me == "Zed"


def test_a_latecomer_whose_browser_forgot_them_takes_their_place_in_the_queue_again(sit):
    box = sit(2)
    latecomer(box).close()
    again = DirectPhone(box, "again").tap("seats", "Zed")
    assert again.stage["headline"] == WAITING
    box.press("menu 1 wait")
    assert again.me == "Zed"


@pytest.mark.parametrize("who", ["themself", "host", "keys"])
def test_a_latecomer_is_taken_off_the_list_and_can_put_their_name_down_again(sit, who):
    box = sit(2)
    zed, ana = latecomer(box), hosting(*seated(box, "Ana"))
    assert ana.labels("latecomers") == ["Zed"]
    if who == "keys":
        box.press("menu 2 1 3")
    else:
        zed.tap("waiting", "not-after-all") if who == "themself" else ana.tap("latecomers", "Zed")
    assert ("latecomers" in ana.offers, zed.stage["headline"]) == (False, "Which seat is yours?")
    assert box.press("wait menu 1 wait").record[-1] != "join Zed"
    assert zed.tap("newcomer", "field", "Zed").me == "Zed"
