"""Whole games in a real browser: phones on the network, the keypad and the TV together."""

import asyncio
import io

import pytest
import zxingcpp
from aiohttp import web
from PIL import Image

from companion.surfaces.web.feed import Feed
from tests.rigs.browser import OTHER_ENGINES, PHONE, TV, expect, in_every_browser
from tests.rigs.waiting import until

pytestmark = pytest.mark.browser

SMALL = {**PHONE, "device_scale_factor": 1}
MARKUP = "<img src=x>&lt;"
# The page's clock runs fast, so that it takes no tap for a slip, until a test stops it.
CLOCK = """
const real = performance.now.bind(performance);
performance.now = () => window.stoppedAt ?? real() * 50;
window.stopClock = () => { window.stoppedAt = performance.now(); }
"""
BUZZES = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern);"
AWAKE = """[...document.querySelectorAll("video")].some((it) => !it.paused && it.videoWidth > 0)"""
# The rule of WebKit's HTMLMediaElement::shouldDisableSleep for a muted video, and of its
# MediaStreamPrivate::updateActiveVideoTrack, which may play any track that has not ended.
WEBKIT_STAYS_AWAKE = """async (video) => {
  const [tracks, before] = [video.srcObject.getVideoTracks(), video.currentTime];
  const drawn = (track) => track instanceof CanvasCaptureMediaStreamTrack;
  await new Promise((done) => video.addEventListener("timeupdate", done));
  return video.currentTime > before && !video.loop && !tracks.every(drawn)
    && tracks.filter((track) => track.readyState !== "ended").every(drawn);
}"""
TOO_SMALL = """() => [...document.querySelectorAll("button, a, input")]
  .filter((each) => each.checkVisibility())
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 48)
  .map((each) => each.outerHTML)"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    for name in names:
        button(page, name).click()  # a busy Chromium now and then makes no click of a touch


def shows(page, headline):
    expect(page.locator("#stage h1")).to_have_text(headline)
    if page.viewport_size["height"] == SMALL["viewport"]["height"]:
        assert page.evaluate(TOO_SMALL) == []
        assert (
            page.evaluate("document.documentElement.scrollHeight") == page.viewport_size["height"]
        )


def place(tv, name):
    return tv.locator("#places li").filter(has=tv.locator(".name", has_text=name))


def let_the_turn_in(box, page):
    expect(page.locator("#stage")).to_contain_text("Every card is in")
    box.press("wait:2.1")


def saved(box, line):
    until(lambda: box.record[-1] == line)


async def hang(*_):
    """In place of a WebSocket's handshake, as is `refuse`."""
    await asyncio.Event().wait()


async def refuse(*_):
    raise web.HTTPBadGateway


@pytest.fixture
def phone(open_page):
    def scan(box, seat):
        page = open_page(f"http://{box.address}:{box.port}/{box.code}", SMALL, CLOCK)
        tap(page, seat)
        expect(page.locator("#me")).to_have_text(seat)
        return page

    return scan


@in_every_browser
def test_a_round_of_ocho_rojo_through_a_reload_and_a_restart(host, phone, open_page):
    box = host().press("4 go").invite()
    tv = open_page(f"{box.pages.url}table", TV)
    (scanned,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(tv.locator("#qr").screenshot())))
    assert scanned.text == f"{box.url}/{box.code}"
    ana, ben, cy = (phone(box, seat) for seat in ("Red", "Orange", "Yellow"))
    for page, name in ((ana, "Ana"), (ben, "Ben"), (cy, "Cy")):
        page.get_by_label("Your name").fill(name)
        tap(page, "Save")
        shows(page, "Turn 1 of 27")

    # Green has no phone. A card is corrected, and another is kept through a reload.
    box.press("go seat4 3")
    tap(ana, "7", "Wild")
    tap(ben, "5")
    expect(place(tv, "Ben").get_by_role("img", name="5")).to_be_visible()
    ben.reload()
    expect(button(ben, "5")).to_have_attribute("aria-pressed", "true")
    expect(place(tv, "Ana").get_by_role("img", name="Wild")).to_be_visible()
    tap(cy, "Dead card")
    let_the_turn_in(box, tv)
    shows(tv, "Ben and Green drink")
    box.count_to(3)
    shows(ben, "Drink")
    for page, number in ((ben, "6"), (cy, "3"), (tv, "3")):
        expect(page.get_by_role("timer")).to_have_text(number)
    tap(ana, "Cy")
    saved(box, "penalty lazy Cy")
    box.press("wait")

    box.close()
    expect(ana.locator("#status")).to_contain_text("The box is not answering")
    box = host(port=box.port)
    for page in (ana, ben, cy, tv):
        shows(page, "Welcome back")
    box.press("go seat4 0")
    for page, card in ((ana, "7"), (ben, "Red 8"), (cy, "2")):
        tap(page, card)
    let_the_turn_in(box, tv)
    shows(ana, "Spend a token?")
    expect(place(tv, "Ana").get_by_role("img", name="Tokens: 1")).to_be_visible()
    tap(ana, "Green")
    saved(box, "token Ana Green")
    box.press("wait")
    shows(ben, "Finish your drink")
    tap(ben, "Finished")
    saved(box, "finished")

    box.press("seat4 7")
    for page, card in ((ana, "Dead card"), (ben, "Dead card"), (cy, "Wild Draw Four")):
        tap(page, card)
    let_the_turn_in(box, tv)
    shows(cy, "14 seconds to hand out")
    tap(cy, "Exact shares", "Ana", "6")
    shows(cy, "8 seconds to hand out")
    tap(cy, "Ben", "7")
    shows(cy, "1 second to hand out")
    tap(cy, "Drop the rest")
    shows(cy, "Ana and Ben drink")
    box.press("wait go " * 24)
    shows(tv, "Cards out?")
    box.press("wait go wait")
    shows(ana, "Round over")
    assert box.results["counts"] == [
        {"Ben": 8, "Green": 8},
        {"Cy": 5},
        {"Cy": 9, "Green": 9},
        {"Ana": 6, "Ben": 7},
        {"Ben": 15},
    ]
    tap(ana, "More")
    ana.get_by_role("link", name="Recap").tap()
    expect(ana.get_by_role("heading", level=1)).to_have_text("Night 1")


@in_every_browser
def test_two_games_of_asshole_through_a_reload_and_a_restart(host, phone, open_page):
    box = host(("Ana", MARKUP, "Cy"), "asshole").invite().press("go")
    ana, ben = phone(box, "Ana"), phone(box, MARKUP)
    tv = open_page(f"{box.url}/table", TV)
    tv.get_by_label("Join code").fill("AAAAAA")
    tv.keyboard.press("Enter")
    expect(tv.get_by_role("alert")).to_have_text("That is not tonight's code.")
    tv.get_by_label("Join code").fill(box.code.lower())
    tv.keyboard.press("Enter")

    tap(ben, "I'm out")
    shows(ben, "You're out")
    tap(ana, "I'm out")
    shows(tv, f"Hail, President {MARKUP}!")
    tap(ben, "Decrees", "A new decree")
    ben.get_by_label("A new decree").fill(f"No {MARKUP}")
    tap(ana, "Cy")  # a new state, which must not wipe what is being typed
    tap(ben, "Save")
    expect(tv.locator("#lists li")).to_have_text([f"No {MARKUP}"])
    assert [page.locator("img").count() for page in (ana, ben, tv)] == [0, 0, 0]
    tap(ben, "Cy")
    until(lambda: box.results["drinks"] == {"Cy": 2})

    box.press("menu 7 3")
    shows(ben, "Your lead")
    tap(ben, "Veto", "Trades on")
    saved(box, "veto trades")
    tap(ben, "7", "× 2")
    shows(ana, "Your turn")
    box.close()
    box = host(port=box.port).press("go")
    until(lambda: box.box.phones.access.invitation)
    ana.reload()
    tap(ana, "a pair of 9s")
    shows(tv, "Cy to play")
    box.press("wait:1.5 go")
    tap(ben, "Pass")
    for rank in ("3", "4", "5"):
        shows(ana, "Your lead")
        tap(ana, rank, "× 4")
        shows(tv, "Cy to play")
        box.press("wait:1.5 go")
        tap(ben, "Pass")
    tap(ana, "6", "× 3")
    shows(ana, "You're out")
    box.press("menu 0 8 3")
    expect(tv.locator("#places .name")).to_have_text(["Ana", "Cy", MARKUP])
    expect(ben.locator("#badge")).to_have_text("Asshole")
    assert box.results["drinks"] == {"Cy": 2}


def middle(page, name):
    expect(button(page, name)).to_be_enabled()
    box = button(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_everywhere(page):
    """Every control that has come where the last screen had one, as a late thumb would."""
    waiting = page.locator('[aria-disabled="true"]')
    assert waiting.count()
    for box in [each.bounding_box() for each in waiting.all()]:
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_late_call_lays_no_card_and_a_late_card_spends_no_token(host, phone):
    box = host(3).press("0 wild go wait 5 go").count_to(1)
    box.invite().press("go")
    ben = phone(box, "Ben")
    late = middle(ben, "Cy")
    ben.evaluate("stopClock()")
    box.press("wait")
    shows(ben, "Turn 3 of 36")
    ben.mouse.click(*late)
    ben.evaluate("stoppedAt += 900")
    expect(ben.locator('[aria-pressed="true"]')).to_have_count(0)

    tap(ben, "3")
    late = middle(ben, "Dead card")
    box.press("0 0")
    let_the_turn_in(box, ben)
    shows(ben, "Spend a token?")
    ben.mouse.click(*late)
    tap_everywhere(ben)
    ben.evaluate("stoppedAt += 900")
    tap(ben, "Ana")
    saved(box, "token Ben Ana")
    assert box.record[-2:] == ["flip dead 3 dead", "token Ben Ana"]


def test_a_double_tap_does_not_act_on_the_sheet_that_opens_and_picks_need_no_wait(host, phone):
    box = host(6, "asshole").press("1 2 3 4 5 wait go").invite().press("go")
    ana, before = phone(box, "Ana"), box.record
    spot = middle(ana, "Broke a decree")
    ana.evaluate("stopClock()")
    ana.mouse.click(*spot)
    ana.mouse.click(*spot)
    expect(ana.locator("dialog")).to_be_visible()
    ana.evaluate("stoppedAt += 900")
    tap(ana, "Close")
    ana.evaluate("stoppedAt += 900")
    tap(ana, "Give a drink", "3", "Ben")  # with the clock stopped, so none of them may wait
    saved(box, "drink Ana Ben 3")
    assert box.record == [*before, "drink Ana Ben 3"]


def test_im_out_takes_no_tap_that_was_meant_for_a_drink_and_can_be_taken_back(host, phone):
    box = host(3, "asshole").press("1 2 wait").invite().press("go")
    ben = phone(box, "Ben")
    drink = middle(ben, "Cy")
    ben.evaluate("stopClock()")
    box.press("wait go")
    expect(button(ben, "I'm out")).to_be_visible()
    ben.mouse.click(*drink)
    ben.evaluate("stoppedAt = null")
    tap(ben, "I'm out", "Take back the going out")
    saved(box, "undo")
    assert box.record[-4:] == ["game asshole", "drink Ben Cy", "out Ben", "undo"]


@in_every_browser
def test_a_keyboard_does_it_all(host, phone):
    box = host(2).invite().press("go")
    ana = phone(box, "Ana")
    box.press("0")
    tap(ana, "Dead card")
    let_the_turn_in(box, ana)
    shows(ana, "Turn 2 of 54")
    box.press("wait 0")
    expect(button(ana, "Dead card")).to_be_focused()
    expect(button(ana, "Wild")).to_be_enabled()
    for key in ("Shift+Tab", "Shift+Tab", "Enter"):
        ana.keyboard.press(key)
    let_the_turn_in(box, ana)
    shows(ana, "Turn 3 of 54")
    expect(button(ana, "Wild")).to_be_focused()
    assert box.record[2:] == ["flip dead dead", "flip wild dead"]

    button(ana, "More").press("Enter")
    button(ana, "My name and seat").press("Enter")
    ana.get_by_label("Your name", exact=True).press_sequentially("ben\n")
    expect(ana.locator("dialog").get_by_role("alert")).to_contain_text(
        "already a player called Ben"
    )
    tap(ana, "Leave the table")
    assert len(box.record) == 4
    tap(ana, "Sure? Tap again")
    saved(box, "leave Ana")


def test_a_page_notices_a_box_that_has_gone_without_a_word(host, open_page):
    box = host(2)
    deaf = """
    const Real = WebSocket;
    window.sockets = [];
    window.WebSocket = class extends Real { constructor(url) { super(url); sockets.push(this); } };
    const wait = setTimeout;
    window.setTimeout = (job, ms) => wait(job, window.hurry ? 0 : ms);
    """
    tv = open_page(f"{box.pages.url}table", TV, deaf)
    shows(tv, "Flip!")
    tv.evaluate("""sockets[0].send = () => {}; hurry = true;
        document.dispatchEvent(new Event("visibilitychange")); hurry = false""")
    until(lambda: tv.evaluate("sockets.length") == 2)
    box.press("7")
    shows(tv, "Sum 7")


@in_every_browser
@pytest.mark.parametrize("sockets", [hang, refuse])
def test_pages_whose_sockets_never_open_play_and_watch_through_a_restart(
    host, open_page, monkeypatch, sockets
):
    monkeypatch.setattr(Feed, "_serve_socket", sockets)
    box = host(2).invite().press("go")
    ana = open_page(f"{box.url}/{box.code}", SMALL, CLOCK)
    tv = open_page(f"{box.pages.url}table", TV)
    tap(ana, "Ana", "7")
    shows(tv, "Sum 7")
    box.close()
    expect(ana.locator("#status")).to_contain_text("The box is not answering")
    box = host(port=box.port)
    shows(ana, "Welcome back")
    box.press("go seat2 0")
    tap(ana, "5")
    let_the_turn_in(box, tv)
    shows(tv, "Ana drinks")


def test_phones_and_tvs_on_plain_http_keep_a_silent_live_video_playing_in_view(host, open_page):
    box = host(2).invite().press("go")
    page = open_page(f"{box.url}/{box.code}", SMALL)
    for path in ("/play", "/table"):
        page.goto(box.url + path)
        video = page.locator("video")
        expect(video).to_be_in_viewport(ratio=1)
        video.evaluate("video => video.pause()")
        until(lambda: page.evaluate(AWAKE))
        assert video.evaluate(WEBKIT_STAYS_AWAKE)
        assert video.evaluate("it => it.muted && !it.srcObject.getAudioTracks().length")


@pytest.mark.parametrize("engine", OTHER_ENGINES)
def test_each_page_takes_its_part_in_a_turn_in_another_browser(host, open_page, monkeypatch):
    """The short share of the journeys that every run plays, in one window."""
    box = host(2).invite().press("go")
    page = open_page(f"{box.url}/{box.code}", SMALL, CLOCK)
    tap(page, "Ana", "7")
    expect(button(page, "7")).to_have_attribute("aria-pressed", "true")
    page.wait(AWAKE)

    monkeypatch.setattr(Feed, "_serve_socket", refuse)
    page.reload()
    tap(page, "5")
    expect(button(page, "5")).to_have_attribute("aria-pressed", "true")
    box.press("seat2 0 go")
    page.goto(f"{box.url}/table")
    expect(page.locator("#stage h1")).to_have_text("Ana drinks")
    page.goto(box.pages.url)
    expect(page.get_by_role("log")).to_contain_text("Ana")


def test_a_private_limit_stops_its_player_and_never_leaves_their_phone(host, open_page):
    box = host(3).invite().press("go wait")
    ben, sent = open_page(f"{box.url}/{box.code}", SMALL, CLOCK + BUZZES), []
    tap(ben, "Ben")
    shows(ben, "Turn 1 of 36")
    ben.on("websocket", lambda it: it.on("framesent", lambda text: text and sent.append(text)))
    ben.reload()
    shows(ben, "Turn 1 of 36")
    ben.on("request", lambda request: sent.append(request.url))
    cookies = ben.context.cookies()

    tap(ben, "More", "A private limit", "4", "Close")
    box.submit("flip", "7", "5", "7")
    shows(ben, "You drink for 4")
    box.count_to(2)
    expect(ben.get_by_role("timer")).to_have_text("3")
    box.count_to(5)
    shows(ben, "Your time is up")
    assert ben.evaluate("buzzes.at(-1)") == 400
    # The box has been told nothing, so nothing that it does can depend on the limit.
    assert (sent, ben.context.cookies()) == ([], cookies)
    assert box.press("wait").results["counts"] == [{"Ana": 19, "Ben": 19, "Cy": 19}]

    ben.reload()
    tap(ben, "More", "A private limit")
    expect(button(ben, "4")).to_have_attribute("aria-pressed", "true")
    ben.close()
    other = open_page(f"{box.url}/{box.code}", SMALL, CLOCK)
    tap(other, "Ben")
    expect(other.locator("#me")).to_have_text("Ben")  # the box's answer closes any sheet
    tap(other, "More", "A private limit")
    expect(other.locator('dialog [aria-pressed="true"]')).to_have_text("No limit")
