"""A saved recap in a real browser, with thirty games and the worst names that people can type."""

import pytest

from companion.core.record_file import play_text
from companion.core.text import printable, tidy
from companion.games import BOOK
from companion.recap import CSP
from companion.storage import read_nights
from companion.storage.replay import replay
from tests.recap.nights import HOSTILE, TRADITIONAL, keep, list_of, long_night, recap_of

pytestmark = pytest.mark.browser

SMALL_PHONE = {"viewport": {"width": 320, "height": 600}}
NAMES = [printable(tidy(name)) for name in HOSTILE]
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    night = keep(folder, long_night(HOSTILE, 30))
    (folder / "1.html").write_text(recap_of(night, TRADITIONAL), "utf-8")
    listed = list_of(read_nights(folder), TRADITIONAL, "{}.html".format)
    (folder / "nights.html").write_text(listed, "utf-8")
    return night, (folder / "nights.html").as_uri()


def test_names_stay_text_and_fit_a_small_phone_and_the_copied_record_replays(saved, open_page):
    night, address = saved
    page = open_page(address, SMALL_PHONE)
    assert page.locator("bdi").all_text_contents() == NAMES
    assert not page.evaluate(TOO_WIDE)

    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.get_by_role("link").click()
    page.wait_for_url("**/1.html")
    assert fetched == [page.url]
    assert CSP.startswith(page.locator("meta[http-equiv]").get_attribute("content"))
    assert page.locator(".players bdi").all_text_contents() == NAMES
    assert page.locator("q").first.text_content() == f"Everyone toasts {NAMES[0]}"
    assert page.locator("script, img").count() == 0
    dots = page.eval_on_selector_all(".dot", "all => all.map(e => e.getBoundingClientRect().width)")
    assert len(dots) == 30 * 7 + 4 + 5 + 11
    assert min(dots) > 16

    page.get_by_text("The ranks as a table").click()
    assert page.get_by_role("region", name="The ranks as a table").locator("tr").count() == 31
    assert not page.locator("pre").is_visible()
    page.get_by_text("The game record").click()
    assert not page.evaluate(TOO_WIDE)
    page.locator("pre").click(position={"x": 5, "y": 5})
    copied = page.evaluate("getSelection().toString()")
    assert copied.strip().split("\n") == [line.text for line in night.lines]
    assert play_text(copied, BOOK).results() == replay(night, BOOK).results()

    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(17, 17, 17)"
