"""A table that has never heard of the game: the lesson, the first times, and why."""

import pytest

from companion.app.simulation import with_seat_ring
from companion.games.asshole.rules.state import HOUSE_RULES
from companion.live.lesson import sentences
from companion.live.slides import explanation
from companion.settings.model import NightSettings, Settings
from tests.rigs.direct_pages import DirectPage, seated
from tests.rigs.sitting import LONG_NAMES

GAMES = ["ocho-rojo", "asshole", "asshole-refereed"]
OFFER = "New to it?"
EVERY_RULE = {"twos-wild", "bigger-sets", "pass-drinks", "skip-drinks", "socials", "four-clears"}


def with_rules(box, **rules):
    """Starts the game again under these house rules."""
    night = box.table.night
    for rule, value in rules.items():
        box.submit("rule", rule, value)
    return box.submit("game", night.mode).press("wait")


def until_the_slides_close(box):
    while box.table.opened:
        box.loop.run_for(0.1)
    return box


def lesson(box):
    start = box.loop.now()
    box.press("menu plus4 wait")
    return box.said, box.loop.now() - start


@pytest.mark.parametrize("game", GAMES)
def test_the_lesson_is_offered_once_and_never_forced(sit, game):
    box = sit(4, game).press("wait")
    assert OFFER in box.said
    assert any("MENU +4" in screen for screen in box.screens)
    assert not box.table.opened
    assert OFFER not in box.press(f"menu 7 {GAMES.index(game) + 1} wait").said


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_is_short_has_pictures_and_lights_and_records_nothing(sit, game):
    box = sit(4, game).press("wait wait:10")
    record, screen = box.record, box.screen
    said, seconds = lesson(box)
    assert seconds < 45
    assert len(said) > 300
    assert len(box.screens) > 7
    assert all(
        slide.pictures and slide.lit for slide in box.table.game.teacher.lesson(box.table.night)
    )
    assert (box.record, box.table.opened) == (record, [])
    assert box.screen.split("|")[:-1] == screen.split("|")[:-1]


def test_a_lesson_follows_the_house_rules_and_is_still_short(sit):
    assert {rule.name for rule in HOUSE_RULES} > EVERY_RULE
    box = sit(4, "asshole-refereed").press("wait")
    assert "A pass costs a drink" not in lesson(box)[0]
    said, seconds = lesson(with_rules(box, jokers="2", **dict.fromkeys(EVERY_RULE, "on")))
    assert "A pass costs a drink" in said
    assert "Jokers" in said
    assert seconds < 45


def test_ocho_rojos_lesson_has_this_tables_maximum(sit):
    box = with_rules(sit(4).press("wait"), **{"max-seconds": "12", "several-wdf": "split"})
    said, _ = lesson(box)
    assert "up to 12 seconds" in said
    assert "double between them" in said


@pytest.mark.parametrize("key", ["5", "go", "undo", "menu wait menu", "wild", "token", "seat2"])
def test_any_key_skips_the_lesson_and_does_nothing_else(sit, key):
    box = sit(4).press("wait 7 wait:6")
    screen = box.screen
    box.press(f"menu plus4 wait:6 {key} wait")
    assert (box.screen, box.saved, box.table.opened) == (screen, [], [])


def test_the_tv_follows_the_lesson_until_the_phones_play_on(sit):
    box = sit(4).press("wait")
    (ana, *others), tv = seated(box), DirectPage(box)
    box.press("menu plus4 wait:0.5")
    assert [card["face"] for card in tv.stage["cards"]] == ["1", "2", "3", "5", "7"]
    for phone in (ana, *others):
        phone.tap("flip", "7")
    assert box.press("wait:3").saved == ["flip 7 7 7 7"]


def test_a_phone_takes_the_tour_alone_and_a_drink_interrupts_it(sit):
    box = sit(2).press("wait")
    ana, ben = seated(box)
    ana.walk("learn", "tour", "next")
    assert "The primes are" in ana.group("learn")["lines"][0]
    assert "flip" in ben.offers
    box.press("3 0 go wait:1")
    assert ana.stage["dial"]["number"] == 3
    box.press("wait")
    assert "flip" in ana.offers


def test_the_rules_card_has_this_tables_penalties(sit):
    box = with_rules(sit(2).press("wait"), **{"lazy-seconds": "3"})
    card = seated(box)[0].tap("learn", "rules-card").group("learn")
    assert "Lazy Bitch: not counting along costs 3 seconds." in card["lines"]


FIRST_TIMES = [
    ("ocho-rojo", "wild go wait", "A token passes"),
    ("ocho-rojo", "plus4 3 go wait 3 go wait", "A draw four hands out"),
    ("ocho-rojo", "8 go wait go wait:3 go wait:3", "At your own pace"),
    ("asshole-refereed", "5 go 5 wait 2 wait", "Playing the same rank skips"),
    ("asshole", "1 2 3 wait wait:3 go wait", "the top ranks take"),
]


@pytest.mark.parametrize(("game", "keys", "tip"), FIRST_TIMES)
def test_a_first_time_is_explained_once_a_night_even_after_a_restart(sit, game, keys, tip):
    box = sit(4, game).press("wait")
    assert box.press(f"{keys} " * 3).said.count(tip) == 1
    again = sit().press("go wait").press(keys)
    assert again.saved
    assert tip not in again.said


@pytest.mark.parametrize(("game", "keys", "tip"), FIRST_TIMES)
def test_a_table_that_knows_the_game_gets_no_tips(sit, game, keys, tip):
    settings = with_seat_ring(Settings(night=NightSettings(tips=False)))
    said = sit(4, game, settings=settings).press(f"wait {keys}").said
    assert tip not in said
    assert OFFER not in said


def test_tips_are_switched_off_in_the_menu_for_good(sit):
    sit(4).press("menu 6 7 4 menu")
    box = sit().press("go wait wild go wait")
    assert box.saved == ["flip wild dead dead dead"]
    assert "A token passes" not in box.said


def test_a_tip_never_keeps_a_drinker_waiting(sit):
    box = sit(4).press("wait").press("wild 3 go wait")
    heard = [e.get("text") for e in box.trace.events if e["event"] in ("say", "number")]
    count = heard.index(None)
    assert [heard[count - 1]] == [box.latest("say")[0]["text"]]
    assert "Count aloud" in " ".join(heard[count + 3 :])


def test_a_token_turn_names_the_drinkers_once(sit):
    box = sit(4).press("wild go wait").press("7 2 go wait token 4 wait")
    before_the_count = box.said.partition("seconds.")[0]
    assert before_the_count.count("Ben") == before_the_count.count("Dee") == 1


WHY = [
    ("0 0 0 0 go", "Nobody drinks. No prime was showing."),
    ("7 2 go", "7 and 2 make 9."),
    ("wild go wait 7 2 go token 4", "7 and 2 make 9. A token moved 9 from Ana to Dee."),
    ("plus4 3 go 3 go", "The draw four of Ana doubled that to 6, to hand out. Ana gave 6 to Cy."),
    ("plus4 plus4 3 go", "Ana and Ben had draw fours, so each drinks double: 6."),
    ("0 8 go wait go", "Ben finishes their drink. Ben flipped the red eight."),
    ("7 go wait dome 2 go", "Lazy Bitch: not counting along costs 5 seconds."),
]


@pytest.mark.parametrize(("keys", "reason"), WHY)
def test_why_repeats_the_verdict_with_its_reason_and_changes_nothing(sit, keys, reason):
    box = sit(4).press(f"wait {keys} wait wait:6")
    record, screen = box.record, box.screen
    assert reason in box.press("menu wild wait").said
    assert (box.numbers, box.record, box.screen) == ([], record, screen)


@pytest.mark.parametrize(
    ("game", "keys", "reason"),
    [
        ("asshole-refereed", "5 go 5", "The ranks matched, and Cy was next."),
        ("asshole-refereed", "5 go 2", "A 2 wins the trick at once."),
        ("asshole", "1 2 3", "First out is President."),
    ],
)
def test_why_in_asshole(sit, game, keys, reason):
    assert reason in sit(4, game).press(f"wait {keys} wait").press("menu wild wait").said


@pytest.mark.parametrize(
    ("game", "keys", "said", "unsaid"),
    [
        ("ocho-rojo", "5 7 go wait:4 menu 2 1 2", "Ben has left since", "Ana and Ben"),
        ("ocho-rojo", "0 8 go wait menu 2 1 2", "Ben has left since", "finishes"),
        ("ocho-rojo", "8 go wait token", "shot", "finishes"),
        ("asshole-refereed", "5 go wait menu 2 1 2", "Cy", "Ben"),
        ("asshole", "2 3 1 wait wait:3 go wait menu 2 1 2", "Cy leads", "Ben"),
        ("asshole", "2 wait menu 2 3 2 plus4 6 go", "M has no cards left", "Ben"),
    ],
)
def test_why_speaks_of_people_as_they_are_now(sit, game, keys, said, unsaid):
    box = sit(4, game).press(keys).press("menu wild")
    slides = explanation(box.table.now, box.table.game).slides
    text = " ".join(box.table.announcer.wording.written(s) for s in sentences(slides))
    assert (said in text, unsaid in text) == (True, False)


@pytest.mark.parametrize(
    ("key", "ending"), [("wild", "5 was the only prime."), ("plus4", "then GO.")]
)
def test_a_doubled_key_for_why_or_the_lesson_is_one_press_and_no_card(sit, key, ending):
    box = sit(4).press("5 go wait")
    assert box.press(f"menu {key} {key} wait").said.endswith(ending)
    assert box.press("wait go").saved == ["flip dead dead dead dead"]


def test_why_with_nothing_to_explain_does_not_leave_the_menu_to_take_the_cards(sit):
    box = sit(4).press("wait menu wild wait wait:2")
    assert "Nothing has happened yet" in box.said
    assert box.press("1 go").saved == ["flip 1 dead dead dead"]


@pytest.mark.parametrize("just_closed", [False, True])
def test_a_turn_typed_over_the_end_of_the_lesson_never_lands_a_seat_early(sit, just_closed):
    box = sit(4).press("menu plus4 wait:3")
    if just_closed:
        until_the_slides_close(box).press("wait:0.7")
    assert box.press("5 7 0 3 go wait:3").saved == []
    assert box.press("5 7 0 3 go").saved == ["flip 5 7 dead 3"]


@pytest.mark.parametrize("key", ["wild", "plus4"])
def test_undo_for_slides_that_have_just_closed_takes_nothing_back(sit, key):
    box = sit(4).press("5 go wait")
    assert until_the_slides_close(box.press(f"menu {key}")).press("undo").saved == []
    assert box.press("wait:1 undo").results["counts"] == []


def test_why_keeps_the_cards_that_are_half_entered(sit):
    box = sit(4).press("3 go wait 5 0 menu wild wait:0.5 7 go")
    assert box.saved[-1] == "flip 5 dead 7 dead"


def test_a_count_goes_on_after_why(sit):
    box = sit(4).press("wait 7 go wait:4").press("menu wild wait")
    assert "7 was the only prime" in box.said
    assert box.numbers[-1:] == [7]


def test_why_never_names_a_players_own_limit(sit):
    box = sit(3).press("wild go wait").submit("limit", "Ben", 4)
    box.press("7 7 go wait").press("menu wild wait")
    assert box.record[-2] == "limit Ben 4"
    assert "Ana and Ben" in box.said
    assert " 4" not in box.said


def test_the_pages_show_the_reason_during_the_count(sit):
    box = sit(3).press("wait")
    (cy,), tv = seated(box, "Cy"), DirectPage(box)
    box.press("7 2 go wait:6")
    assert cy.stage["lines"] == ["7 and 2 make 9."]
    assert "".join(card["face"] for card in tv.stage["cards"]) == "7+2=9"


def test_every_slide_of_a_reason_fits_the_screen_with_long_names(sit):
    box = sit(LONG_NAMES).press("wild go wait 7 7 7 7 7 7 7 2 wild 8 go token 0 wait go wait")
    box.press("menu wild")
    seen = set()
    while box.table.opened:
        seen.add(box.screen)
        box.press("wait:0.5")
    assert len(seen) >= 6
