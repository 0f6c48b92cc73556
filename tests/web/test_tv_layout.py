"""The scoreboard at 1080p with a full table, measured."""

import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from companion.engine.action import action
from tests.rigs.browser import FULL_HD
from tests.rigs.sitting import LONG_NAMES

pytestmark = pytest.mark.browser

NAMES = (*LONG_NAMES[:7], "W" * 16, *LONG_NAMES[8:])
DECREES = (
    *(f"Rule {n}: no pointing at anyone" for n in range(10)),
    ("Whoever says a name owes the table a verse of a song. " * 4)[:200].strip(),
    "W" * 200,
)
# The test turns the pages itself.
TIMERS = """
const jobs = new Map();
let last = 0;
window.setInterval = (job) => jobs.set(++last, job) && last;
window.clearInterval = (id) => jobs.delete(id);
window.turnPages = () => jobs.forEach((job) => job());
"""
# Each letter must be whole, on some page, inside the screen and every box that it belongs to.
MEASURE = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let letters = [];
  const small = new Set();
  for (let text; (text = walker.nextNode()); ) {
    if (!text.data.trim() || !text.parentElement.getClientRects().length) continue;
    if (parseFloat(getComputedStyle(text.parentElement).fontSize) < 32) small.add(text.data);
    for (const { index } of text.data.matchAll(/\\S/g)) letters.push([text, index]);
  }
  const measured = letters.length;
  function seen([text, index]) {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + 1);
    const letter = range.getBoundingClientRect();
    const blank = letter.height / 6; // above and below the ink
    for (let box = text.parentElement; box; box = box.parentElement) {
      const clips = getComputedStyle(box).overflow !== "visible";
      if (!clips && !box.matches("body, main > *, #places li")) continue;
      const { left, right, top, bottom } = box.getBoundingClientRect();
      if (letter.left < left - 2 || letter.right > right + 2) return false;
      if (letter.top + blank < top || letter.bottom - blank > bottom) return false;
    }
    return true;
  }
  for (let page = 0; page < 20 && letters.length; page++, turnPages()) {
    letters = letters.filter((letter) => !seen(letter));
  }
  const cut = new Set(letters.map(([text]) => text.data));
  const { scrollWidth, scrollHeight } = document.documentElement;
  return { measured, small: [...small], cut: [...cut], size: [scrollWidth, scrollHeight] };
}"""


def holds(tv, headline):
    expect(tv.locator("#stage h1")).to_contain_text(headline)
    found = tv.evaluate(MEASURE)
    assert found.pop("measured") > 100
    assert found == {"small": [], "cut": [], "size": [1920, 1080]}


def scanned(tv):
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(tv.screenshot())))
    return code.text


def record(box, *line):
    table = box.box.table
    box.do(lambda: table.act(lambda: table.carry_out(action(*line))))


def test_the_most_ranks_and_twelve_decrees_are_all_seen_and_legible(host, open_page):
    names, box = NAMES, host(NAMES)
    record(box, "rule", "decks", "2")
    record(box, "game", "asshole")
    box.press(" ".join(f"seat{n}" for n in range(1, len(names))))
    box.press("wait").invite()
    tv = open_page(f"{box.pages.url}table", FULL_HD, TIMERS)
    holds(tv, "Hail")
    box.press("go")
    for decree in DECREES:
        record(box, "decree", decree)
    expect(tv.locator("#lists li")).to_have_count(12)
    holds(tv, "Hail")
    assert scanned(tv) == f"{box.url}/{box.code}"
    box.press("wait go")
    holds(tv, "leads")
    record(box, "game", "asshole-refereed")
    record(box, "play", names[0], *"7" * 8)
    holds(tv, "to play")
    record(box, "play", names[1], "2")
    holds(tv, "leads")

    record(box, "game", "ocho-rojo")
    expect(tv.locator("#lists li")).to_have_count(12 + len(names))
    holds(tv, "Flip")
    box.press("wait " + "7 " * len(names) + "go wait:1 go wait:2")
    expect(tv.get_by_role("timer")).to_be_visible()
    holds(tv, "drink")
    assert scanned(tv) == f"{box.url}/{box.code}"


@pytest.mark.parametrize("players", [5, 10])
def test_every_kind_of_card_and_a_long_verdict_are_seen_and_legible(host, open_page, players):
    box = host(NAMES[-players:]).invite().press("go wait")
    tv = open_page(f"{box.pages.url}table", FULL_HD, TIMERS)
    box.press("7 wild 0 8 plus4 " + "7 " * (players - 5))
    holds(tv, "Sum")
    box.press("go wait")
    holds(tv, "")
    assert scanned(tv) == f"{box.url}/{box.code}"
    box.pages.caption(" and ".join(NAMES))
    expect(tv.locator("#caption")).to_contain_text(NAMES[-1])
    holds(tv, "")


@pytest.mark.parametrize("game", ["ocho-rojo", "asshole"])
def test_every_slide_of_a_lesson_is_seen_and_legible(host, open_page, game):
    box = host(NAMES[:8], game).invite().press("go wait")
    tv = open_page(f"{box.pages.url}table", FULL_HD, TIMERS)
    table = box.box.table
    box.press("menu plus4")
    for slide in table.tutor.lesson:
        while table.distraction.slide != slide:
            box.press("wait:0.5")
        holds(tv, table.announcer.wording.written(slide.caption))


def test_a_browser_that_is_too_old_is_told_so(host, open_page):
    url = f"{host(2).pages.url}table"
    old, new = open_page(url, FULL_HD, "delete Promise.allSettled"), open_page(url, FULL_HD)
    expect(new.locator("#stage h1")).to_be_visible()
    assert "too old" not in new.locator("body").inner_text()
    assert old.locator("body").inner_text().startswith("This browser is too old")
    expect(old.locator("main")).to_be_hidden()
