"""Taking a seat, keeping it, and never acting for the wrong person."""

import json

import pytest

from companion.surfaces.web.invitation import invitation
from companion.surfaces.web.open_pages import TV
from tests.rigs.direct_pages import DirectPage, DirectPhone, hosting, seated

TOO_LATE = "Too late: the table has moved on."


def switch_on(box, address="192.168.1.20:8088"):
    box.press("menu 8")
    registry = box.box.phones
    registry.reachable(invitation(address, registry.access.join_code.code))
    box.loop.run_for(0.1)
    return registry.access.join_code.code


def test_a_player_takes_a_colour_and_types_a_name(sit):
    box = sit().press("3 go")
    phone = DirectPhone(box, "one")
    assert phone.labels("seats") == ["Red", "Orange", "Yellow"]
    assert phone.tap("seats", "Orange").says.startswith("What shall we call you?")
    phone.tap("name", "field", '  Zoë "Z"  ')
    assert (phone.me, box.record[-1]) == ('Zoë "Z"', 'rename Orange "Zoë \\"Z\\""')
    assert "flip" in phone.offers
    assert "flip" in DirectPhone(box, "two").tap("seats", "Red").tap("name", "keep-name").offers


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ben", "There is already a player called Ben."),
        (" ", "That cannot be empty."),
        ("x" * 41, "That is too long. 40 characters"),
        (7, "The box did not understand that."),
    ],
)
def test_a_bad_name_is_refused_on_that_phone_alone(sit, name, reason):
    box = sit(3).press("wait")
    ana, ben = seated(box, "Ana", "Ben")
    screen, said = box.screen, box.said
    assert ana.tap("seat", "field", name).notice.startswith(reason)
    assert (ana.me, ben.notice, box.screen, box.said) == ("Ana", "", screen, said)


def test_of_two_phones_that_reach_for_one_seat_the_first_gets_it(sit):
    box = sit(3)
    one, two = DirectPhone(box, "one"), DirectPhone(box, "two")
    late = two.aim("seats", "Ana")
    one.tap("seats", "Ana")
    assert (two.land(late).me, two.notice, two.labels("seats")) == (None, TOO_LATE, ["Ben", "Cy"])


def test_phones_the_code_and_the_seats_outlast_a_restart_but_a_tap_does_not(sit):
    box = sit(3)
    code = switch_on(box)
    on_its_way = seated(box, "Ben")[0].tap("seat", "field", "Benji").aim("flip", "7")
    box = sit()
    ben = DirectPhone(box, "ben")
    assert (box.box.phones.access.join_code.code, ben.me, ben.offers) == (code, "Benji", {})
    box.press("go")
    assert ben.land(on_its_way).notice == TOO_LATE
    assert ben.tap("flip", "7").says == "Turn 1 of 36 | Waiting for Ana and Cy"


def test_a_new_night_at_the_box_frees_every_seat(sit):
    box = sit(("Red", "Orange", "Yellow"))
    red = DirectPhone(box, "red").tap("seats", "Red").tap("name", "keep-name")
    on_its_way = red.aim("flip", "7")
    box.press("menu 7 9 3 go")
    assert (red.land(on_its_way).me, red.notice) == (None, TOO_LATE)


def test_a_new_night_seats_the_open_phones_of_those_who_stay_and_undo_seats_them_all(sit):
    box = sit(3).press("wild go wait")
    ana, ben, cy = seated(box)
    code = switch_on(box)
    hosting(ana)
    cy.close()
    ana.walk("menu", "menu-game", "new-night").tap("menu", "field", "Cy, Zed, ana")
    ana.tap("menu", "start-game")
    assert (ana.me, "menu" in ana.offers, ben.me) == ("ana", True, None)
    assert box.table.phones.join_code.code != code
    assert DirectPhone(box, "cy").me is None
    ana.tap("undo", "undo")
    assert (ana.me, ben.me, cy.me, box.table.phones.join_code.code) == ("Ana", "Ben", "Cy", code)


def test_a_new_night_from_the_command_line_frees_every_seat_for_good(sit):
    seated(sit(3))
    sit(3)
    assert DirectPhone(sit().press("go"), "ana").me is None


def test_seats_saved_for_another_night_go_to_nobody_else(sit, tmp_path):
    seated(sit(3))
    sit()
    stale = (tmp_path / "preferences.json").read_bytes()
    sit(("Zed", "Yan")).close()
    (tmp_path / "preferences.json").write_bytes(stale)
    assert DirectPhone(sit().press("go"), "ana").me is None


@pytest.mark.parametrize(
    "saved",
    [7, {"door": ["1", ""], "seats": {"ana": [99, "Zed"]}}, {"door": 1, "seats": {"ana": "Ana"}}],
)
def test_damaged_preferences_leave_phones_off(sit, tmp_path, saved):
    sit(3).close()
    (tmp_path / "preferences.json").write_text(
        json.dumps({"format": 1, "values": {"phones": saved}})
    )
    box = sit().press("go")
    assert (box.box.phones.access.join_code, DirectPhone(box, "ana").me) == (None, None)


def test_a_leavers_phone_loses_its_seat_and_can_come_back_between_rounds(sit):
    box = sit(3).press("go")
    ana, ben, _ = seated(box)
    assert (ben.tap("seat", "leave").me, "newcomer" in ben.offers) == (None, True)
    box.press("menu 1")
    assert ben.tap("newcomer", "field", "ana").notice == "There is already a player called Ana."
    assert (ben.tap("newcomer", "field", "ben").me, ana.me) == ("Ben", "Ana")
    assert box.record[-3:] == ["end", "join ben", "seats Ana Ben Cy"]


@pytest.mark.parametrize(
    ("game", "size", "reason"),
    [("ocho-rojo", 2, "Ocho Rojo takes 2 to 10"), ("asshole", 3, "Asshole takes 3 to 8")],
)
def test_a_table_that_is_too_small_is_told_so_and_offered_no_deal(sit, game, size, reason):
    leaver, *_, dealer = seated(sit(size, game=game))
    leaver.tap("seat", "leave")
    assert (
        reason in dealer.stage["footnote"],
        {"round-over", "game-over"} & set(dealer.offers),
    ) == (
        True,
        set(),
    )
    leaver.tap("newcomer", "field", "Zed")
    assert {"round-over", "game-over"} & set(dealer.offers)


def test_a_newcomer_who_is_undone_does_not_become_the_next_one(sit):
    box = sit(2).press("menu 1")
    zed = DirectPhone(box, "zed").tap("newcomer", "field", "Zed")
    box.press("undo")
    yan = DirectPhone(box, "yan").tap("newcomer", "field", "Yan")
    assert (zed.me, yan.me) == (None, "Yan")


def test_the_box_frees_one_seat_and_switching_off_frees_all(sit):
    box = sit(3)
    ana, ben, cy = seated(box)
    code = switch_on(box)
    assert "Joined: 2" in box.press("2 wait:1 2").screen
    assert (ana.me, ben.me, ben.labels("seats")) == ("Ana", None, ["Ben"])
    assert cy.tap("seat", "stand").me is None
    box.press("3")
    assert (ana.me, box.box.phones.access.join_code) == (None, None)
    assert switch_on(box) != code


def test_the_code_stays_up_while_people_join_and_gives_way_to_a_count(sit):
    box = sit(2)
    code, tv = switch_on(box), DirectPage(box)
    ana, ben = seated(box)
    ana.tap("flip", "2")
    assert (code in box.screen, tv.state["scene"]) == (True, "invitation")
    ben.tap("flip", "dead")
    assert (box.press("wait").numbers, tv.state["invitation"]) == ([1, 2], None)


def test_no_view_is_made_while_no_page_watches(sit):
    box = sit(3)
    registry, changes = box.box.phones, []
    registry.on_change = lambda: changes.append(set(registry.views))
    registry.unwatch(DirectPage(box).topic)
    box.loop.run_for(0)
    changes.clear()
    box.press("2 go wait")
    assert (changes, registry.views) == ([], {})
    for _ in range(40):
        DirectPage(box)
    box.loop.run_for(0)
    assert changes == [{TV}]


def test_a_tap_that_left_from_one_seat_is_not_taken_for_the_phones_next_seat(sit):
    box = sit(3)
    (phone,) = seated(box, "Ana")
    late = phone.aim("flip", "7")
    box.table.phones.free(phone.topic)
    box.table.refresh()
    taking = phone.aim("seats", "Ben")
    assert not phone.land(taking, taking).notice
    assert phone.land(late).notice
    assert box.press("go").saved[0] == "flip dead dead dead"


@pytest.mark.parametrize("keys", ["wait", "wild go wait 5 7 go wait"])
def test_two_who_ask_to_swap_with_each_other_swap_once_even_in_an_open_turn(sit, keys):
    box = sit(3).press(keys)
    ana, ben = seated(box, "Ana", "Ben")
    taps = ana.aim("swap", "Ben"), ben.aim("swap", "Ana")
    assert (ana.land(taps[0]).notice, ben.land(taps[1]).notice) == ("", TOO_LATE)
    box.press("wait:3 go wait")
    assert [line for line in box.record if line.startswith("seats")] == ["seats Ben Ana Cy"]
