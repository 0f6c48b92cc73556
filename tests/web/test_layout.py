"""No text is cut, overprinted, broken or off the screen: any page, game, language or size."""

import json
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from companion.core.language import language_codes
from companion.games import BOOK
from companion.storage import read_night, read_nights
from companion.surfaces.web.page_language import script_words
from companion.surfaces.web.to_json import to_json
from companion.surfaces.web.tv import Scene
from tests.recap.nights import list_of, recap_of
from tests.rigs.page_views import Night
from tests.rigs.sitting import Sitting
from tests.rigs.waiting import until

pytestmark = pytest.mark.browser

NAMES = (
    *("Wilhelmina-Marie", "Bartholomew Wolfeschlegel", "Maximiliane", "Schwarzenegger"),
    *("Aleksandrovich", "Guðmundsdóttir", "Chukwuemeka", "Mohammed Abdullah"),
    *("Jean-François", "María de los Ángeles"),
)
CAPTION = ", ".join(NAMES)
SCROLLS = {"scrolls": "body"}
# A phone's first question is always in view. Unread news or a second may push the rest down.
PHONE = {"scrolls": "#groups > * + *, #groups:has(> * + *) ~ #tray, #news:not(:empty) ~ #tray"}
# A TV's sizes are all shares of its screen, so 1080p stands for any wide one. A view is shown in
# the language in which it is longest, or else the languages take the views `in_turn`.
SCREENS = {
    "table 1920 1080": {"smallest": 32},
    "table 320 568": SCROLLS | {"in_turn": True},
    "play 320 568": PHONE,
    "play 390 760": PHONE | {"in_turn": True},
    "recap 320 568": SCROLLS,
    "recap 360 640": SCROLLS,
    "recap 1920 1080": SCROLLS,
}
FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")
# In place of the box, so that a state costs no round trip.
FEED = """
window.fetch = async () => ({ json: () => window.hello });
window.WebSocket = class { constructor() { window.feed = this; } send() {} close() {} };
window.setTimeout = () => {};
"""
SHOW = """async ([hellos, views, screen]) => {
  const { useWords } = await import("/_/shared/words.js");
  return views.map(([state, sheet]) => {
    document.querySelector("dialog[open]")?.close();
    useWords((window.hello = hellos[JSON.parse(state).lang]));
    feed.onmessage({ data: state });
    const openers = sheet ? [`button#${sheet[0]}`, `[aria-haspopup][data-key="${sheet[1]}"]`] : [];
    for (const opener of openers) document.querySelector(opener)?.onclick(); // too quick for a tap
    if (sheet && !document.querySelector("dialog[open]")) return [`no way to open: ${sheet}`];
    return layoutFaults(screen);
  });
}"""


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    """Ten players, and five, who stand in one row on a TV."""
    played = []
    for seed, names in enumerate((NAMES, NAMES[:5])):
        with closing(Sitting(tmp_path_factory.mktemp("data"), names)) as sitting:
            views = Night(sitting, seed, phones=names is NAMES).play()
        wordings = [sitting.table.announcer.wording.in_language(c) for c in language_codes()]
        played.append((views, wordings, sitting.data_dir))
    return played


@pytest.fixture(scope="module")
def messages(nights):
    """By page: each view in every language, as phone_feed.py sends it, and the sheet to open."""
    by_page = {"table": [], "play": []}
    for views, wordings, _ in nights:
        splashes = [None]
        for view in views:
            states = [view.state]
            if view.page == "table":  # what a splash hides is shown after it
                new = [] if view.state["splash"] in splashes else [view.state["splash"]]
                splashes += new
                boards = (view.state | {"splash": splash} for splash in (*new, None))
                states = [{"board": board, "caption": CAPTION, "cues": []} for board in boards]
            for state in states:
                worded = (to_json(state, w) | {"lang": w.language.tag} for w in wordings)
                texts = [json.dumps(each, ensure_ascii=False) for each in worded]
                by_page[view.page].append((texts, view.sheet))
    return by_page


def live_faults(browser, screen, messages, wordings):
    shown = [
        (texts[place % len(texts)] if screen.get("in_turn") else max(texts, key=len), sheet)
        for place, (texts, sheet) in enumerate(messages)
    ]
    hellos = {w.language.tag: script_words(w, "page.shell-") for w in wordings}
    return browser.evaluate(SHOW, [hellos, shown, screen])


def recap_faults(browser, screen, folder, wordings):
    night, every = read_night(folder), read_nights(folder)
    for wording in wordings:
        for html in (recap_of(night, wording), list_of(every, wording, str)):
            browser.set_content(html)
            browser.evaluate("document.querySelectorAll('details').forEach((d) => d.open = true)")
            yield browser.evaluate(
                f"(screen) => {{ {FAULTS} return layoutFaults(screen) }}", screen
            )


def open_fed(host, open_page, page, device):
    if page == "recap":
        return open_page("about:blank", device)
    hello = "window.hello = { admitted: true, words: {} };"
    browser = open_page(f"{host().pages.url}{page}", device, FAULTS + FEED + hello)
    until(lambda: browser.evaluate("Boolean(window.feed)"))
    return browser


@pytest.mark.parametrize("screen", SCREENS)
def test_all_text_is_whole_and_in_view(nights, messages, host, open_page, screen):
    page, width, height = screen.split()
    device = {"viewport": {"width": int(width), "height": int(height)}, "reduced_motion": "reduce"}
    browser, (_, wordings, folder) = open_fed(host, open_page, page, device), nights[0]
    if page == "recap":
        found = list(recap_faults(browser, SCREENS[screen], folder, wordings))
    else:
        found = live_faults(browser, SCREENS[screen], messages[page], wordings)
    faults = {fault: place for place, each in enumerate(found) for fault in each}
    assert found
    assert not faults, "\n".join(f"view {place}: {fault}" for fault, place in faults.items())


def test_the_nights_reach_every_scene_of_the_tv_and_every_game(nights):
    states = [view.state for views, _, _ in nights for view in views if view.page == "table"]
    assert {state["scene"] for state in states} == set(get_args(Scene))
    assert {state["title"].key for state in states} == {f"term.{mode}" for mode in BOOK.modes}
