"""The host's phone: who has it, and what each of its pages records."""

import pytest

from companion.surfaces.web.invitation import invitation
from tests.rigs.direct_pages import DirectPhone, seated


def hosted(sit, *table):
    box = sit(*table)
    phones = seated(box)
    box.press("menu 8 5 1 go wait")
    return box, *phones


def is_host(phone):
    return "menu" in phone.offers


def test_only_the_phone_that_the_box_names_has_the_power(sit):
    box = sit(3)
    ana, ben = seated(box, "Ana", "Ben")
    assert (is_host(ana), is_host(ben)) == (False, False)
    assert box.press("menu 8 5 3").table.phones.host is None
    box.press("1 go wait wild go wait")
    assert (is_host(ana), is_host(ben)) == (True, False)

    bens_own = {key: ben.state[key] for key in ("ticket", "taps")}
    ben.land(ana.aim("undo", "undo") | bens_own)
    assert (ben.notice, box.record[-1]) == (
        "Too late: the table has moved on.",
        "flip dead dead wild",
    )

    late = ana.aim("undo", "undo")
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


def test_the_host_has_every_entry_of_the_boxs_menu(sit):
    box, ana, *_ = hosted(sit, 3)
    at_the_keys = {option.id for option in box.press("menu").table.showing.ask.options}
    assert set(ana.offers["menu"]) == at_the_keys | {"call", "correct-1"}


def test_names_newcomers_and_chairs(sit):
    box, ana, ben, _ = hosted(sit, 3)
    ana.walk("menu", "Players", "rename", "Ben").tap("menu", "field", "Benedict")
    assert ana.walk("menu", "Players", "join").tap("menu", "field", "benedict").notice
    ana.tap("menu", "field", "Dee").walk("menu", "Players", "leave", "Cy")
    ana.walk("menu", "Players", "chairs", "Ana", "Ana", "Dee", "Ana", "save")
    lines = ["rename Ben Benedict", "join Dee", "leave Cy", "seats Dee Ana Benedict"]
    assert box.record[2:] == lines
    assert "Move to seat 4." in ben.news


def test_each_page_has_a_title_and_back_leads_to_the_page_before_whatever_is_picked(sit):
    _, ana, *_ = hosted(sit, 4)
    ana.walk("menu", "Players", "chairs", "Cy", "Ana", "back")
    assert ana.group("menu")["title"] == "Players"
    assert ana.walk("menu", "back", "menu-sound").group("menu")["title"] == "Sound and language"
    assert "back" not in ana.tap("menu", "close").offers["menu"]


def test_the_hosts_phone_shows_the_join_code_and_names_no_key(sit):
    box, ana, *_ = hosted(sit, 3)
    invited = invitation("192.168.1.20:8088", box.table.phones.join_code.code)
    box.box.phones.reachable(invited)
    shown = ana.tap("menu", "Phones").group("menu")
    assert (shown["code"], shown["lines"]) == (list(invited.modules), ["Joined: 3"])


def test_a_house_rule_holds_at_once_before_the_first_card_and_later_from_the_next_game(sit):
    def socials():
        (rule,) = (each for each in ana.group("menu")["controls"] if each["label"] == "Socials")
        return rule["note"], box.table.game.house(box.table.night)["socials"]

    box, ana, *_ = hosted(sit, 3, "asshole-refereed")
    *rules, _back = ana.tap("menu", "House rules").group("menu")["controls"]
    assert all(rule["about"] for rule in rules)
    ana.tap("menu", "Socials")
    assert socials() == ("on", "on")
    box.press("wait 7 go wait")
    ana.tap("menu", "Socials")
    assert (socials(), box.record[-1]) == (("on→off", "on"), "rule socials off")


def test_a_number_that_a_rule_does_not_allow_is_refused_with_its_range(sit):
    box, ana, *_ = hosted(sit, 3)
    assert " to " in ana.walk("menu", "House rules", "Maximum").tap("menu", "field", "999").notice
    ana.tap("menu", "field", " 12 ")
    assert box.table.game.house(box.table.night)["max-seconds"] == "12"


def test_a_game_that_needs_two_decks_gets_them_and_the_ladder_can_be_set(sit):
    box, ana, *_ = hosted(sit, 9)
    order = ("Ivy", "Hal", "Gus", "Flo", "Eli", "Dee", "Cy", "Ben")
    ana.walk("menu", "menu-game", "asshole", "yes", "menu-ranks", "set-ladder", *order, "save")
    assert box.record[2:] == ["rule decks 2", "game asshole", f"ranks {' '.join(order)} Ana"]


def test_a_game_that_needs_a_house_rule_starts_though_a_split_is_open(sit):
    box, ana, *_ = hosted(sit, 9)
    box.submit("flip", "+4", "7", *["dead"] * 7)
    ana.walk("menu", "menu-game", "asshole", "yes")
    assert (box.record[-2:], "out" in ana.offers) == (["rule decks 2", "game asshole"], True)
    assert "split" in ana.tap("undo", "undo").offers


@pytest.mark.parametrize("keys", ["7 2", "7 2 go", "7 2 go wait:6", "7 2 go wait"])
def test_a_card_is_corrected_before_during_or_after_its_count_and_nobody_drinks_twice(sit, keys):
    box, ana, *_ = hosted(sit, 3)
    box.press(keys)
    ana.walk("menu", "correct-1", "Ben", "5")
    box.press("wait" if "go" in keys else "go wait")
    assert box.results["counts"] == [{"Ana": 12, "Ben": 12}]
    assert [event["event"] for event in box.trace.events].count("number") == 12


def test_a_correction_is_of_the_turn_that_it_names_though_the_next_has_begun(sit):
    box, ana, ben, _ = hosted(sit, 3)
    box.press("2 go wait")
    ana.walk("menu", "correct-1", "Ana")
    ben.tap("flip", "5")
    ana.walk("menu", "7")
    assert box.press("wait:12").results["counts"] == [{"Ana": 7}]


def test_undo_takes_back_only_the_line_that_the_host_saw_and_the_volume_steps(sit):
    box, ana, *_ = hosted(sit, 3)
    box.press("wild go wait")
    late = ana.aim("undo", "undo")
    box.press("0 wild go wait")
    assert ana.land(late).notice
    assert ana.labels("undo") == ["Undo the flip"]
    ana.tap("undo", "undo")
    assert box.results["tokens"] == {"Ana": 1}
    before = box.speaker.volume
    ana.walk("menu", "menu-sound", "quieter")
    assert box.speaker.volume == before - 1


@pytest.mark.parametrize("going", ["menu 2 1 3", "menu token 3"])
def test_a_correction_keeps_the_card_of_somebody_who_has_gone(sit, going):
    box, ana, *_ = hosted(sit, 4)
    box.press(f"5 7 3 go wait {going} wait")
    ana.walk("menu", "correct-1", "Ben", "2")
    assert box.press("wait").results["counts"] == [{"Ana": 10, "Ben": 10, "Cy": 10}]


@pytest.mark.parametrize(("begun", "rest"), [("dome 3", "go"), ("dome", "3 go"), ("menu", "1")])
def test_a_call_or_a_menu_does_not_outlive_its_game(sit, begun, rest):
    box, ana, *_ = hosted(sit, 4)
    box.submit("ranks", "Ana", "Ben", "Cy", "Dee").press(f"5 go wait {begun}")
    ana.walk("menu", "menu-game", "asshole")
    assert box.press(f"wait:1.5 {rest} wait").record[-1] == "game asshole"
    assert "Who is out first?" in box.press("wait:10").screen
