"""The host's phone: who has it, and what each of its pages records."""

import pytest

from tests.rigs.direct_pages import DirectPhone, seated


def hosted(sit, *table):
    box = sit(*table)
    phones = seated(box)
    box.press("menu 8 5 1 go wait")
    return box, *phones


def is_host(phone):
    return any(group.startswith("host-") for group in phone.offers)


def test_only_the_phone_that_the_box_names_has_the_power(sit):
    box = sit(3)
    ana, ben = seated(box, "Ana", "Ben")
    assert (is_host(ana), is_host(ben)) == (False, False)
    assert "Cy has no phone" in box.press("menu 8 5 3").said
    box.press("1 go wait wild go wait")
    assert (is_host(ana), is_host(ben)) == (True, False)

    bens_own = {key: ben.state[key] for key in ("ticket", "taps")}
    ben.land(ana.aim("host-undo", "undo") | bens_own)
    assert (ben.notice, box.record[-1]) == (
        "Too late: the table has moved on.",
        "flip dead dead wild",
    )

    late = ana.aim("host-undo", "undo")
    box.press("menu 8 5 2 go")
    assert (is_host(ana.land(late)), is_host(ben)) == (False, True)
    assert "undo" not in box.record
    box.press("menu 8 5 wild go")
    assert not is_host(ben)


def test_the_host_outlasts_a_restart_but_not_their_seat(sit):
    hosted(sit, 3)
    box = sit().press("go")
    ana = DirectPhone(box, "ana")
    assert is_host(ana)
    box.press("menu 8 2 1 go")
    assert not is_host(ana.tap("seats", "Ana"))


def test_names_newcomers_and_chairs(sit):
    box, ana, ben, _ = hosted(sit, 3)
    ana.tap("host-pages", "names").tap("host-names", "1", "Benedict")
    assert ana.tap("host-names", "2", "benedict").notice
    ana.tap("host-names", "join", "Dee").tap("host-leave", "Cy")
    ana.tap("host-back", "back").tap("host-pages", "chairs")
    ana.tap("host-order", "Ana").tap("host-order", "Ana").tap("host-order", "Dee")
    ana.tap("host-order", "Ana").tap("host-ordered", "save")
    lines = ["rename Ben Benedict", "join Dee", "leave Cy", "seats Dee Ana Benedict"]
    assert box.record[2:] == lines
    assert "Move to seat 4." in ben.news


def test_a_house_rule_holds_at_once_before_the_first_card_and_later_from_the_next_game(sit):
    box, ana, *_ = hosted(sit, 3, "asshole-refereed")
    ana.tap("host-pages", "rules")
    assert all(ana.group(name)["lines"] for name in ana.offers if name.startswith("host-rule-"))
    ana.tap("host-rule-socials", "on")
    assert box.table.turn.state.game.house["socials"] == "on"
    box.press("7 go wait")
    assert ana.group("host-when")["lines"] == ["A change holds from the next game."]
    ana.tap("host-rule-socials", "off")
    assert (box.table.turn.state.game.house["socials"], box.record[-1]) == (
        "on",
        "rule socials off",
    )


def test_a_number_that_a_rule_does_not_allow_is_refused_with_its_range(sit):
    box, ana, *_ = hosted(sit, 3)
    ana.tap("host-pages", "rules")
    assert " to " in ana.tap("host-rule-max-seconds", "value", "999").notice
    ana.tap("host-rule-max-seconds", "value", " 12 ")
    assert box.table.turn.round.number("max-seconds") == 12


def test_a_game_that_needs_two_decks_gets_them_and_the_ladder_can_be_set(sit):
    box, ana, *_ = hosted(sit, 9)
    ana.tap("host-pages", "game").tap("host-game", "asshole").tap("host-pages", "ladder")
    for name in ("Ivy", "Hal", "Gus", "Flo", "Eli", "Dee", "Cy", "Ben"):
        ana.tap("host-order", name)
    ana.tap("host-ordered", "save")
    assert box.record[2:] == [
        "rule decks 2",
        "game asshole",
        "ranks Ivy Hal Gus Flo Eli Dee Cy Ben Ana",
    ]


@pytest.mark.parametrize("keys", ["7 2", "7 2 go", "7 2 go wait:6", "7 2 go wait"])
def test_a_card_is_corrected_before_during_or_after_its_count(sit, keys):
    box, ana, *_ = hosted(sit, 3)
    box.press(keys)
    ana.tap("host-pages", "card").tap("host-whose", "Ben").tap("host-which", "5")
    box.press("wait" if "go" in keys else "go wait")
    assert (box.results["counts"], box.numbers[-1]) == ([{"Ana": 12, "Ben": 12}], 12)


def test_undo_takes_back_only_the_line_that_the_host_saw_and_the_volume_steps(sit):
    box, ana, *_ = hosted(sit, 3)
    box.press("wild go wait")
    late = ana.aim("host-undo", "undo")
    box.press("0 wild go wait")
    assert ana.land(late).notice
    ana.tap("host-undo", "undo")
    assert box.results["tokens"] == {"Ana": 1}
    before = box.speaker.volume
    assert ana.tap("host-volume", "quieter").group("host-volume")["title"] == f"Volume {before - 1}"
    assert box.speaker.volume == before - 1


@pytest.mark.parametrize("going", ["menu 2 1 3", "menu token 3"])
def test_a_turn_is_not_entered_again_without_the_card_of_somebody_who_has_gone(sit, going):
    box, ana, *_ = hosted(sit, 4)
    record = box.press(f"5 7 3 go wait {going} wait").record
    ana.tap("host-pages", "card").tap("host-whose", "Ben").tap("host-which", "2")
    assert ana.notice.startswith("Cy has gone since")
    assert box.press("wait").record == record


@pytest.mark.parametrize(("begun", "rest"), [("dome 3", "go"), ("dome", "3 go"), ("menu", "1")])
def test_a_call_or_a_menu_does_not_outlive_its_game(sit, begun, rest):
    box, ana, *_ = hosted(sit, 4)
    box.submit("ranks", "Ana", "Ben", "Cy", "Dee").press(f"clumsy 5 go wait {begun}")
    ana.tap("host-pages", "game").tap("host-game", "asshole")
    assert box.press(f"clumsy wait:1.5 {rest} wait").record[-1] == "game asshole"
    assert "Who is out first?" in box.press("wait:10").screen
