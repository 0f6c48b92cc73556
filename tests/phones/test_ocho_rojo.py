"""A round on phones, with the keys and the TV."""

import pytest

from tests.rigs.direct_pages import DirectPage, DirectPhone, seated

GRACE = 2.0
TOO_LATE = "Too late: the table has moved on."


def flip(phones, *cards):
    for phone, card in zip(phones, cards, strict=True):
        phone.tap("flip", card)
    phones[0].sitting.loop.run_for(GRACE)


def faces(tv):
    return [card["face"] for card in tv.places("card").values()]


def test_the_turn_goes_in_after_the_last_card_and_each_has_their_own_countdown(sit):
    box = sit(3).press("wait")
    (ana, ben, cy), tv = seated(box), DirectPage(box)
    cy.tap("flip", "dead")
    ana.tap("flip", "3").tap("flip", "5")
    assert (tv.says, faces(tv)) == ("Sum 5 | Waiting for Ben", ["5", "?", "Dead"])
    ben.tap("flip", "7")
    box.loop.run_for(GRACE)
    assert (box.record[-1], ana.stage["dial"]["number"]) == ("flip 5 7 dead", 12)
    box.press("wait:1.5 go wait:4")
    assert (ana.stage["headline"], ana.stage["dial"]) == (
        "Drink",
        {"number": 8, "left": 8, "of": 12},
    )
    assert (cy.says, cy.stage["dial"]["number"]) == ("Count along | Ana and Ben drink", 5)
    assert tv.places("status") == {"Ana": "8 s", "Ben": "8 s", "Cy": ""}
    assert "flip" not in cy.offers


def test_a_correction_that_is_quicker_than_the_network_counts_and_a_repeat_does_not(sit):
    box = sit(2)
    (ana,), tv = seated(box, "Ana"), DirectPage(box)
    wrong, right = ana.aim("flip", "3"), ana.aim("flip", "5")
    ana.land(wrong, right, wrong)
    assert (faces(tv), ana.notice) == (["5", "?"], "")


def test_a_tap_for_an_earlier_turn_never_lands_in_this_one(sit):
    box = sit(2)
    (ana, ben), tv = seated(box), DirectPage(box)
    last, slow = ben.aim("flip", "dead"), ben.aim("flip", "7")
    ana.tap("flip", "dead")
    assert ben.land(last, last).notice == ""
    box.loop.run_for(GRACE)
    assert ben.land(slow).notice == TOO_LATE
    assert (box.record[2:], tv.says) == (["flip dead dead"], "Flip! | 6 tokens in the centre")


def test_an_undone_turn_waits_to_be_mended_and_whoever_loses_a_card_is_told(sit):
    box = sit(2)
    ana, ben = seated(box)
    flip((ana, ben), "7", "r8")
    box.press("undo wait:30")
    assert (box.record[-1], ben.news, ana.news) == ("undo", ["Taken back: the flip."], [])
    ben.tap("flip", "dead")
    assert box.press("wait").saved[0] == "flip 7 dead"


def test_keys_and_phones_mix_and_a_go_out_of_habit_enters_no_second_turn(sit):
    box = sit(3)
    (ben,) = seated(box, "Ben")
    ben.tap("flip", "wild")
    box.press("0 8 undo 0 wait:1.9 go wait")
    assert box.record[2:] == ["flip dead wild dead"]
    box.press("0 seat3 0")
    ben.tap("flip", "dead")
    box.press("go wait")
    assert box.record[3:] == ["flip dead dead dead"]
    assert box.press("0 0 0 wait:10").saved == []


def test_a_call_at_the_dome_is_not_made_too_late_by_the_phones(sit):
    box = sit(2).press("3 go wait dome 2")
    phones, tv = seated(box), DirectPage(box)
    flip(phones, "dead", "dead")
    assert tv.state["status"] == "At the box: Lazy Bitch"
    assert box.press("go wait").saved == ["penalty lazy Ben", "flip dead dead"]


def test_only_holders_are_asked_for_a_token_and_again_after_one_is_spent(sit):
    box = sit(3).press("wild wild go wait")
    phones = ana, ben, cy = seated(box)
    flip(phones, "5", "7", "3")
    assert (ana.state["view"]["badge"], "token-to" in cy.offers) == ("1 token", False)
    stolen = {**ana.aim("token-to", "Ben"), "ticket": cy.state["ticket"]}
    assert cy.land(stolen).notice == TOO_LATE
    ana.tap("token-to", "keep-token")
    assert box.press("wait").numbers == []
    ben.land(*[ben.aim("token-to", "Cy")] * 2)
    assert (box.press("wait").numbers, "token-to" in ana.offers) == ([], True)
    ana.tap("token-to", "keep-token")
    assert len(box.press("wait").numbers) == 30
    assert (box.results["counts"], box.results["tokens"]) == ([{"Ana": 15, "Cy": 30}], {"Ana": 1})


@pytest.mark.parametrize(
    ("taps", "shares"),
    [
        (("Ben", "Cy", "hand-out"), {"Ben": 7, "Cy": 7}),
        (("Ben", "Cy", "Ben", "hand-out"), {"Cy": 14}),
        (("exact-shares", "Ben", "9", "Cy", "5"), {"Ben": 9, "Cy": 5}),
        (("exact-shares", "Ben", "back", "Cy", "4", "drop-the-rest"), {"Cy": 4}),
        (("Ben", "exact-shares", "back", "Cy", "hand-out"), {"Ben": 7, "Cy": 7}),
    ],
)
def test_the_drawer_splits_a_wild_draw_four(sit, taps, shares):
    box = sit(3)
    phones = ana, ben, _ = seated(box)
    flip(phones, "+4", "7", "dead")
    assert (ben.stage["headline"], "split" in ben.offers) == ("Ana hands out 14 seconds", False)
    assert ana.stage["headline"] == "14 seconds to hand out"
    for control in taps:
        ana.land(*[ana.aim("split", control)] * 2)
    assert len(box.press("wait").numbers) == max(shares.values())
    assert box.results["counts"] == [shares]


def test_a_pick_keeps_the_buttons_where_they_are_and_another_question_replaces_them(sit):
    (ana,) = seated(sit(3).press("plus4 7 go"), "Ana")
    first = ana.group("split")["sheet"]
    assert ana.tap("split", "Ben").group("split")["sheet"] == first
    assert ana.offers["split"] == ["Ben", "Cy", "exact-shares", "hand-out"]
    assert ana.tap("split", "exact-shares").group("split")["sheet"] != first


def test_the_pages_say_which_holder_is_still_awaited_and_an_undo_asks_the_last_again(sit):
    box = sit(3).press("wild wild go wait 2 3 go")
    (ana, ben, _), tv = seated(box), DirectPage(box)
    ana.tap("token-to", "keep-token")
    waiting = (ana.says, tv.says, tv.places("lit"))
    ben.tap("token-to", "keep-token")
    box.press("undo")
    assert ("token-to" in ana.offers, "token-to" in ben.offers) == (False, True)
    says = "Ben could move 5 seconds"
    assert waiting == (
        f"Spend a token? | {says}",
        f"Spend a token? | {says}",
        {"Ana": False, "Ben": True, "Cy": False},
    )


def test_bad_shares_give_nobody_anything_and_the_drawer_may_let_everyone_off(sit):
    box = sit(3).press("plus4 7 5 go")
    (ana,) = seated(box, "Ana")
    ana.walk("split", "exact-shares", "Ben")
    for refusals, seconds in enumerate(["25", "0", "-1", "1.5", "", 3, True, {}, None], 1):
        assert ana.tap("split", "field", seconds).state["notices"] == refusals
    assert ana.tap("split", "number 25").notice
    ana.walk("split", "back", "back", "let-off", "yes")
    assert box.record[3:] == ["count"]


def test_a_lazy_bitch_is_called_once_however_many_saw_it_and_never_into_an_open_turn(sit):
    box = sit(4).press("5 go go wait:2")
    _, ben, cy, _ = seated(box)
    assert ben.labels("lazy") == ["Cy", "Dee"]
    also, late = cy.aim("lazy", "Dee"), cy.aim("lazy", "Ben")
    ben.tap("lazy", "Dee")
    assert cy.land(also).notice == ""
    box.press("wait plus4 7 go")
    cy.land(late)
    assert box.record[4:] == ["penalty lazy Dee", "flip +4 7 dead dead"]
    assert [event["event"] for event in box.trace.events].count("buzz") == 1


@pytest.mark.parametrize("when", ["wait:2", "wait"])
def test_two_who_are_lazy_drink_once_each_and_no_name_moves_under_a_thumb(sit, when):
    box = sit(5).press(f"5 go go {when}")
    _, ben, cy, *_ = seated(box)
    for caller in (ben, cy):
        caller.tap("lazy", "Dee").tap("lazy", "Eli")
        assert ben.labels("lazy") == ["Cy", "Dee", "Eli"]  # and never Ana, who was drinking
    (lazy,) = (group for group in ben.state["view"]["groups"] if group["name"] == "lazy")
    assert [button["note"] for button in lazy["controls"]] == ["", "Called", "Called"]
    assert box.press("wait").results["counts"] == [{"Ana": 5}, {"Dee": 5, "Eli": 5}]
    ben.tap("lazy", "Ana")
    assert box.results["counts"][2:] == [{"Ana": 5}]


def test_a_red_eight_waits_for_each_finisher_and_only_the_lone_drawer_has_a_shot(sit):
    box = sit(3).press("8 go wait")
    ana, ben, cy = seated(box)
    assert (ana.offers["finish"], "finish" in ben.offers) == (["finished", "shot"], False)
    ana.tap("finish", "shot")
    box.press("8 go wait")
    assert ben.offers["finish"] == ["finished"]
    ben.tap("finish", "finished")
    assert box.record[-2:] == ["shot Ana", "flip r8 dead dead"]
    assert ben.says == "Ocho Rojo! | Cy has a drink to finish"
    assert DirectPage(box).places("status") == {"Ana": "", "Ben": "", "Cy": "Finish"}
    cy.tap("finish", "finished")
    assert box.record[-1] == "finished"


def test_on_the_last_turn_only_those_with_a_card_are_awaited_and_the_dealer_ends_the_round(sit):
    box = sit(10).press("wait go " * 10)
    phones, tv = seated(box), DirectPage(box)
    ana, jo = phones[0], phones[-1]
    assert jo.stage["detail"].startswith("Your cards should have run out")
    flip(phones[:8], *["dead"] * 8)
    assert len(box.press("wait").record) == 2 + 11
    for page in (ana, tv):
        assert page.stage["headline"] == "Cards out?"
        assert page.stage["footnote"].startswith("Jo ends the round")
    assert "end-round" not in ana.offers["flip"]
    assert ana.walk("flip", "7", "lift").stage["headline"] == "Cards out?"
    jo.tap("flip", "end-round").tap("round-over", "deal-again")
    assert box.record[-2:] == ["end", "game ocho-rojo"]


def test_a_count_that_a_restart_cut_short_is_started_by_a_drinker(sit):
    seated(sit(2).press("3 go go wait:1"), "Ana")
    box = sit().press("go wait")
    DirectPhone(box, "ana").tap("verdict", "start-count")
    assert box.press("wait").numbers[-1] == 3


def test_an_open_limit_is_the_tables_business_and_raising_or_lifting_it_is_said(sit):
    box = sit(2).press("wait")
    (ana,) = seated(box, "Ana")
    assert "which the table hears" in ana.labels("own")[-1]
    said = []
    for seconds in ("4", "9", "0"):
        mark = len(box.speaker.sentences)
        ana.tap("own", "open-limit").tap("own", "field", seconds)
        box.press("wait")
        said.append(" ".join(each.text for each in box.speaker.sentences[mark:]))
    assert box.record[2:] == ["limit Ana 4", "limit Ana 9", "limit Ana off"]
    assert all("Ana" in each and "limit" in each for each in said[1:])


def test_a_player_excuses_only_themself(sit):
    box = sit(2)
    (ben,) = seated(box, "Ben")
    assert "tcb" not in ben.tap("own", "tcb").offers["own"]
    assert (box.record[-1], DirectPage(box).places("status")["Ben"]) == ("tcb Ben", "Excused")
