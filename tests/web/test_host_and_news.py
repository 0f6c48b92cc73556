"""The host's sheet, the news and names on a small phone, in a real browser."""

import pytest

from tests.rigs.browser import PHONE, expect
from tests.web.test_play import CLOCK, TOO_SMALL, button, saved, tap
from tests.web.test_tv_layout import record

pytestmark = pytest.mark.browser

SMALLEST = {**PHONE, "viewport": {"width": 320, "height": 568}, "device_scale_factor": 1}
BUZZES = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern);"
CUT = """() => [...document.querySelectorAll("button bdi")]
  .filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent)"""


def sit(open_page, box, name):
    page = open_page(f"{box.pages.url}play", SMALLEST, CLOCK + BUZZES)
    tap(page, name)
    expect(page.locator("#me")).to_have_text(name)
    return page


def test_a_drink_buzzes_once_and_moves_no_button(host, open_page):
    box = host(3, "asshole-refereed")
    record(box, "ranks", "Ana", "Ben", "Cy")
    record(box, "play", "Ana", "7")
    ben = sit(open_page, box, "Ben")
    expect(ben.locator("#hand")).to_have_text("17 cards")
    before = button(ben, "Pass").bounding_box()
    ben.evaluate("buzzes.length = 0")
    record(box, "drink", "Ana", "Ben", "2")
    expect(ben.locator("#news")).to_contain_text("Ana gives you 2 drinks.")
    assert button(ben, "Pass").bounding_box() == before
    tap(ben, "Pass")
    saved(box, "pass Ben")
    assert ben.evaluate("buzzes") == [[120, 80, 120]]
    tap(ben, "Got it")
    expect(ben.locator("#news")).to_be_empty()


def test_the_host_sets_a_rule_before_the_first_card_and_the_sheet_reopens_at_its_menu(
    host, open_page
):
    box = host(3, "asshole").invite()
    ana, ben = sit(open_page, box, "Ana"), sit(open_page, box, "Ben")
    box.press("5 1 go")
    tap(ana, "Host", "House rules")
    ana.locator('[data-key="host-rule-socials"]').get_by_role("button", name="on").click()
    expect(ana.locator('[data-key="host-rule-socials"] [aria-pressed="true"]')).to_have_text("on")
    assert box.record[-2:] == ["rule socials on", "game asshole"]
    assert ana.evaluate(TOO_SMALL) == []
    expect(button(ben, "Host")).to_be_hidden()
    tap(ana, "Close", "Host")
    expect(button(ana, "Undo")).to_be_visible()
    box.press("menu 8 5 wild go")
    expect(ana.locator("#sheet")).to_be_hidden()


def test_names_that_differ_only_at_the_end_are_whole_on_their_buttons(host, open_page):
    box = host(("Christopher Anderson", "Christopher Armstrong", "W" * 16))
    page = open_page(f"{box.pages.url}play", SMALLEST)
    expect(page.locator("#groups button")).to_have_count(3)
    assert page.evaluate(CUT) == []


@pytest.mark.parametrize("locale", ["en", "es", "de"])
def test_a_presidents_page_is_no_wider_than_a_small_phone(host, open_page, locale):
    box = host(3, "asshole")
    record(box, "ranks", "Ana", "Ben", "Cy")
    record(box, "game", "asshole-refereed")
    page = open_page(f"{box.pages.url}play", {**SMALLEST, "locale": locale})
    tap(page, "Ana")
    expect(page.locator("#tray button")).to_have_count(4)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
