"""The TV's show: what a board says of each moment, and what the page makes of it."""

import io
from contextlib import closing

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from companion.core.action import action
from tests.rigs.browser import FULL_HD, TV
from tests.rigs.direct_pages import DirectPage
from tests.rigs.sitting import Sitting

# Notes what the page animates, and holds it at its start. The test turns the pages of a list.
WATCH = """
window.moved = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  moved.push(`${this.closest("#flights, #stage, #places").id} ${this.textContent}`);
  const animation = animate.apply(this, how);
  animation.pause();
  return animation;
};
const jobs = new Map();
let last = 0;
window.setInterval = (job) => jobs.set(++last, job) && last;
window.clearInterval = (id) => jobs.delete(id);
window.turnPages = () => jobs.forEach((job) => job());
"""


@pytest.fixture
def table(tmp_path):
    with closing(Sitting(tmp_path, 4)) as sitting:
        yield sitting.press("wait")


def pictured(tv):
    cards = tv.stage["cards"]
    return " ".join(f"{c['from']['name']}:{c['face']}" if "from" in c else c["face"] for c in cards)


def record(box, *line):
    box.do(lambda: box.box.table.follow(action(*line)))


def test_the_sum_grows_as_cards_are_laid_and_stays_as_the_reason_for_the_count(table):
    tv = DirectPage(table)
    table.press("7")
    assert pictured(tv) == "Ana:7 = 7"
    table.press("0 2 0 go")
    assert (tv.state["scene"], pictured(tv)) == ("moment", "Ana:7 + Cy:2 = 9")
    table.press("wait:5")
    assert (tv.state["scene"], pictured(tv)) == ("count", "Ana:7 + Cy:2 = 9")
    assert [name for name, left in tv.places("left").items() if left] == ["Ana", "Cy"]
    table.press("wait")
    assert (tv.state["scene"], pictured(tv)) == ("table", "")
    table.submit("penalty", "lazy", "Ben")
    assert [card["look"] for card in tv.stage["cards"]] == ["icon-dome"]


def test_a_share_flies_to_its_victim_and_lies_beside_them_in_the_count(table):
    tv = DirectPage(table.submit("flip", "5", "+4", "-", "-"))
    assert pictured(tv) == "Ana:5 = 5 Ben:+4 ×2 = 10"
    table.submit("give", "Dee", 10)
    (flight,) = tv.state["flights"]
    assert [flight["giver"]["name"], flight["taker"]["name"]] == ["Ben", "Dee"]
    table.press("wait:5")
    assert tv.places("badge") == {"Ana": "", "Ben": "", "Cy": "", "Dee": "from Ben"}


def test_the_ladder_shows_who_climbed_and_who_fell(table):
    table.submit("game", "asshole").submit("ranks", "Ana", "Ben", "Cy", "Dee")
    tv = DirectPage(table.submit("game", "asshole"))
    for name in ("Cy", "Ben", "Dee"):
        table.submit("out", name)
    assert tv.state["scene"] == "ladder"
    assert list(tv.places("climbed").items()) == [("Cy", 2), ("Ben", 0), ("Dee", 1), ("Ana", -3)]


def test_a_red_eight_fills_the_screen_once_and_not_again_after_its_count(table):
    tv = DirectPage(table.submit("flip", "r8", "2", "-", "-"))
    assert tv.state["splash"]["card"]["look"] == "red"
    table.loop.run_for(30)
    assert (tv.state["splash"], pictured(tv)) == (None, "Ana:8")


@pytest.mark.browser
@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_things_move_once_and_only_where_motion_is_welcome(host, open_page, motion):
    box = host(3).press("wait")
    record(box, "flip", "wild", "-", "-")
    tv = open_page(f"{box.pages.url}table", TV | {"reduced_motion": motion}, WATCH)
    expect(tv.locator("#stage h1")).to_have_text("Flip!")
    assert tv.evaluate("moved") == []
    record(box, "flip", "7", "-", "-")
    expect(tv.locator("#stage")).to_contain_text("Ana could move")
    record(box, "token", "Ana", "Cy")
    expect(tv.locator("#stage h1")).to_have_text("Cy drinks")
    while not box.box.table.counts.running:
        box.press("wait:1")
    expect(tv.get_by_role("timer")).to_be_visible()
    moved = tv.evaluate("moved")
    assert moved[:5] == ["places 7", "stage 7", "stage =", "stage 7", "flights 7 sAna → Cy"] * (
        motion != "reduce"
    )
    assert not any(each.startswith("flights") for each in moved[5:])


@pytest.mark.browser
def test_the_code_can_be_scanned_and_a_long_list_comes_round_in_pages(host, open_page):
    box = host(10).invite().press("go wait")
    for line in (("rule", "decks", "2"), ("game", "asshole")):
        record(box, *line)
    record(box, "ranks", *box.box.table.night.seats.players)
    for n in range(12):
        record(box, "decree", f"Rule {n}: no pointing at anyone")
    tv = open_page(f"{box.pages.url}table", FULL_HD, WATCH)
    expect(tv.locator("#lists li")).to_have_count(12)
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(tv.screenshot())))
    assert code.text == f"{box.url}/{box.code}"
    last = tv.locator("#lists li").last
    expect(last).not_to_be_in_viewport()
    for _ in range(tv.locator("#dots i").count() - 1):
        tv.evaluate("turnPages()")
    expect(last).to_be_in_viewport()


@pytest.mark.browser
def test_a_browser_that_is_too_old_is_told_so(host, open_page):
    url = f"{host(2).pages.url}table"
    old, new = open_page(url, FULL_HD, "delete Promise.allSettled"), open_page(url, FULL_HD)
    expect(new.locator("#stage h1")).to_be_visible()
    assert "too old" not in new.locator("body").inner_text()
    assert old.locator("body").inner_text().startswith("This browser is too old")
    expect(old.locator("main")).to_be_hidden()
