"""The TV as a speaker, with its states and sounds held back as a slow network would."""

import pytest
from playwright.sync_api import expect

from companion.audio.timed import TimedSpeaker
from tests.rigs.browser import PHONE, TV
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


def count_to(box, number):
    while box.box.table.counts.number < number:
        box.press("wait:0.25")


def the_count(tv):
    """Once what was said before it has been heard out."""
    while (sound := playing(tv))["seconds"] < 12:
        tv.evaluate("finish()")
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
    count_to(box.press("7 5 go"), 3)
    reaches(tv, 3)
    tv.evaluate("release()")
    assert 12 < the_count(tv)["seconds"] < 13
    box.press("wait:2")
    reaches(tv, 5)
    assert [(each["offset"], each["end"]) for each in tv.evaluate("heard")][-1] == (0, None)

    # Paused with two numbers heard, it goes on with the third. Stopped, it is silent.
    tv.evaluate("clock = 2")
    box.press("menu")
    until(lambda: tv.evaluate("heard")[-1]["end"] == "cut")
    box.press("wait:1 menu wait:1")
    until(lambda: playing(tv)["offset"] == 2)
    box.press("undo")
    until(lambda: all(each["end"] for each in tv.evaluate("heard") if each["seconds"] > 12))


def test_a_sentence_that_the_box_cuts_off_stops_and_a_count_far_behind_skips(box, tv):
    box.press("7 5 go")
    assert playing(tv)["seconds"] < 6
    tv.evaluate("hold('states')")
    count_to(box.press("undo wait go"), 9)
    tv.evaluate("release()")
    reaches(tv, 9)
    assert the_count(tv)["offset"] == 8
    assert tv.evaluate("heard")[0]["end"] == "cut"


def test_the_box_is_quiet_for_just_as_long_as_a_tv_is_sounding(box, open_page, monkeypatch):
    told = [False]
    monkeypatch.setattr(TimedSpeaker, "mute", lambda _, muted: told.append(muted))
    first, second = (open_page(f"{box.pages.url}table", TV) for _ in range(2))

    def switch(tv, muted):
        times = len(told)
        tv.get_by_role("button", name="Sound").click()
        until(lambda: told[times:] == [muted])

    switch(first, True)
    switch(first, False)
    switch(first, True)
    switch(second, True)
    switch(first, True)
    second.close()
    until(lambda: not told[-1])

    switch(first, True)
    first.evaluate("() => { window.fetch = () => Promise.reject(); }")
    box.press("2 0 go")
    until(lambda: not told[-1])


@pytest.mark.parametrize("size", [(390, 760), (932, 430)])
def test_a_phone_plays_the_sound_and_leaves_the_box_its_voice(box, open_page, monkeypatch, size):
    told = []
    monkeypatch.setattr(TimedSpeaker, "mute", lambda _, muted: told.append(muted))
    device = PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))}
    phone = open_page(f"{box.pages.url}table", device, EARS)
    phone.get_by_role("button", name="Sound").click()
    box.press("2 0 go")
    assert playing(phone)
    assert until(lambda: told) == [False]
