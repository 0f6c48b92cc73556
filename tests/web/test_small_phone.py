"""The smallest phone in a real browser: nothing is cut, covered or out of reach."""

import pytest

from tests.rigs.browser import PHONE, expect
from tests.rigs.sitting import LONG_NAMES
from tests.rigs.waiting import until
from tests.web.test_play import BUZZES, CLOCK, TOO_SMALL, button, saved, tap

pytestmark = pytest.mark.browser

SMALLEST = {**PHONE, "viewport": {"width": 320, "height": 568}, "device_scale_factor": 1}
# What is in a sheet may be scrolled to. All else must be in view, with nothing on top of it.
FAULTS = """() => {
  const sheet = document.querySelector("dialog[open]");
  const shown = [...(sheet ?? document).querySelectorAll("button, input, h1, h2, .stage .card")]
    .filter((each) => each.checkVisibility() && each.offsetHeight);
  return shown.filter((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return left < 0 || right > 320 || each.scrollWidth > each.clientWidth + 8
      || (!sheet && (bottom > 568 || !each.contains(onTop)));
  }).map((each) => each.textContent);
}"""


def choose(page, *controls):
    """By their names, which are the same in every language."""
    for control in controls:
        within = "dialog" if page.locator("dialog").is_visible() else "#groups"
        page.locator(f'{within} [data-key^="button {control} "]').click()


def fits(page, control):
    expect(page.locator(f'[data-key^="button {control} "]:visible')).to_have_count(1)
    assert (page.evaluate(FAULTS), page.evaluate(TOO_SMALL)) == ([], [])


def test_a_full_table_of_long_names_fits_in_german(host, open_page):
    box = host(LONG_NAMES)
    page = open_page(f"{box.pages.url}play", {**SMALLEST, "locale": "de"}, CLOCK)
    fits(page, "player 9")
    choose(page, "player 0")
    fits(page, "option dead")
    box.submit("flip", "wild", *["dead"] * 9).submit("flip", "7", *["dead"] * 9)
    fits(page, "option keep-token")
    choose(page, "option keep-token")
    until(lambda: box.box.table.turn.count)
    box.press("wait").submit("flip", "+4", "7", "3", *["dead"] * 7)
    fits(page, "option let-off")
    choose(page, "option exact-shares", "player 1")
    fits(page, "number 20")

    box.submit("end").submit("rule", "decks", "2")
    box.submit("game", "asshole").submit("ranks", *LONG_NAMES)
    box.submit("game", "asshole-refereed")
    fits(page, "option 9")
    choose(page, "option 9")
    fits(page, "back")  # beneath "how many", from 1 to 8


def test_news_buzzes_once_and_covers_and_moves_nothing(host, open_page):
    box = host(3, "asshole-refereed").submit("ranks", "Ana", "Ben", "Cy")
    box.submit("play", "Ana", "3", "3")
    ben = open_page(f"{box.pages.url}play", SMALLEST, CLOCK + BUZZES)
    tap(ben, "Ben")
    expect(ben.locator("#hand")).to_have_text("17 cards")
    before = button(ben, "Pass").bounding_box()
    ben.evaluate("buzzes.length = 0")
    box.submit("drink", "Ana", "Ben", "2")
    expect(ben.locator("#news")).to_contain_text("Ana gives you 2 drinks.")
    assert ben.evaluate("buzzes") == [[120, 80, 120]]
    box.submit("rename", "Ben", "Benedict")
    expect(ben.locator("#news")).to_contain_text("under More")
    fits(ben, "option pass")
    assert button(ben, "Pass").bounding_box() == before
    tap(ben, "Pass")
    saved(box, "pass Benedict")
    tap(ben, "Got it")
    expect(ben.locator("#news")).to_be_empty()


def test_a_guest_takes_the_tour_before_a_seat_and_goes_on_to_host(host, open_page):
    box = host(3).invite()
    ana = open_page(f"{box.pages.url}play", SMALLEST, CLOCK)
    tap(ana, "New here?", "Take the tour")
    expect(ana.locator("dialog")).to_contain_text("Uno deck")
    for on in (*(f"Next ({n}/10)" for n in range(1, 10)), "Play"):
        expect(button(ana, on)).to_be_in_viewport(ratio=1)
        fits(ana, "option next")
        tap(ana, on)
    tap(ana, "Ana")
    expect(ana.locator("#me")).to_have_text("Ana")

    box.press("5 1 go")
    tap(ana, "Host", "Players", "Back", "House rules")
    fits(ana, "option rule-shot-option")
    choose(ana, "option rule-shot-option")
    expect(ana.locator("dialog").get_by_role("button", name="Shots")).to_contain_text("off")
    assert box.record[-2] == "rule shot-option off"
    tap(ana, "Close", "Host")
    expect(button(ana, "Undo the house rule")).to_be_visible()
    box.press("wait menu 8 5 wild go")
    expect(ana.locator("#sheet")).to_be_hidden()
