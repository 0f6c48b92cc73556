"""The TV as a speaker, with its states and sounds held back as a slow network would."""

import pytest
from playwright.sync_api import expect

from tests.rigs.browser import TV
from tests.rigs.waiting import until

pytestmark = pytest.mark.browser

# Notes what the page plays. A sound lasts until the test calls `finish`, however busy the machine.
EARS = """
window.heard = [];
AudioBufferSourceNode.prototype.start = function (when, offset) {
  const peak = this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b), 0);
  heard.push(this.note = { seconds: this.buffer.duration, offset, peak, end: null });
  window.finish = () => { this.note.end = "whole"; this.onended(); };
};
AudioBufferSourceNode.prototype.stop = function () { this.note.end ??= "cut"; };
Object.defineProperty(BaseAudioContext.prototype, "currentTime", { get: () => window.clock ?? 0 });
"""
DELAYS = """
const gates = {};
window.hold = (what) => { gates[what] = new Promise((open) => (window.release = open)); };
const [realFetch, Real] = [fetch, WebSocket];
window.fetch = async (...what) => { await gates.sounds; return realFetch(...what); };
window.WebSocket = class extends Real {
  set onmessage(take) { super.onmessage = async (event) => { await gates.states; take(event); }; }
};
const wait = setTimeout;
window.setTimeout = (job, ms) => wait(job, 100 * ms); // the page never gives the box up
"""


@pytest.fixture
def box(host):
    return host(2).press("wait")


@pytest.fixture
def tv(box, open_page):
    page = open_page(f"{box.pages.url}table", TV, EARS + DELAYS)
    page.get_by_role("button", name="Sound").click()
    return page


def playing(tv):
    (sound,) = until(lambda: [each for each in tv.evaluate("heard") if not each["end"]])
    assert sound["peak"] > 0.2
    return sound


def reaches(tv, number):
    expect(tv.get_by_role("timer")).to_have_text(str(number))


@pytest.mark.parametrize("late", ["states", "sounds"])
def test_what_comes_late_is_played_whole_and_in_order(box, tv, late):
    tv.evaluate("hold", late)
    before = len(box.trace.events)
    box.press("2 0 go wait")
    events = [event["event"] for event in box.trace.events[before:]]
    assert events.count("number") == 2
    tv.evaluate("release()")
    sounds = []
    for _ in range(events.count("say") + 1):
        sounds.append(playing(tv))
        tv.evaluate("finish()")
    assert {(each["offset"], each["end"]) for each in tv.evaluate("heard")} == {(0, "whole")}
    assert 2 < sounds[events[: events.index("number")].count("say")]["seconds"] < 3


def test_a_late_count_starts_at_one_and_is_not_cut_about_to_catch_up(box, tv):
    tv.evaluate("hold('sounds')")
    box.press("7 5 go go wait:2.5")
    reaches(tv, 3)
    tv.evaluate("release()")
    assert 12 < playing(tv)["seconds"] < 13
    box.press("wait:2")
    reaches(tv, 5)
    assert [(each["offset"], each["end"]) for each in tv.evaluate("heard")] == [(0, None)]

    # Paused with two numbers heard, it goes on with the third. Stopped, it is silent.
    tv.evaluate("clock = 2")
    box.press("menu")
    until(lambda: tv.evaluate("heard")[0]["end"] == "cut")
    box.press("menu wait:1")
    until(lambda: playing(tv)["offset"] == 2)
    box.press("undo")
    until(lambda: all(each["end"] for each in tv.evaluate("heard") if each["seconds"] > 12))


def test_a_sentence_that_the_box_cuts_off_stops_and_a_count_far_behind_skips(box, tv):
    box.press("7 5 go")
    assert 1 < playing(tv)["seconds"] < 6
    tv.evaluate("hold('states')")
    box.press("go wait:8.5")
    tv.evaluate("release()")
    until(lambda: playing(tv)["offset"] == 8)
    assert tv.evaluate("heard")[0]["end"] == "cut"
