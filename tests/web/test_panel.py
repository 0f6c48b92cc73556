"""The virtual panel in a real browser, from the mouse to the pins and from the bus to the eye."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import companion.surfaces.web
from companion.core.keys import KEYPAD, SEAT_COLOURS, Key
from companion.core.ports import Brightness
from tests.rigs.browser import LAPTOP, PHONE
from tests.rigs.waiting import until
from tests.rigs.wired_devices import frame

pytestmark = pytest.mark.browser

SMALL_PHONE = PHONE | {"viewport": {"width": 340, "height": 600}, "device_scale_factor": 2}
# Counts the tones that the page starts and stops, and leaves them to sound.
TONES = """
window.tones = [];
for (const name of ["start", "stop"]) {
  const real = OscillatorNode.prototype[name];
  OscillatorNode.prototype[name] = function () { tones.push(name); real.call(this); };
}
"""


def linked(page, state="virtual"):
    expect(page.locator("body")).to_have_attribute("data-link", state)
    return page


def button(page, key):
    return page.locator(f'[data-key="{key}"]')


def centres(page):
    return page.evaluate(
        """() => Object.fromEntries([...document.querySelectorAll("#box [data-key]")].map((key) => {
          const { x, y, width, height } = key.getBoundingClientRect();
          return [key.dataset.key, [x + width / 2, y + height / 2]];
        }))"""
    )


def expect_presses(table, keys):
    until(lambda: len(table.presses) >= len(keys) and not table.key_is_down)
    assert table.presses == list(keys)


@pytest.fixture
def page(table, open_page):
    return linked(open_page(table.url))


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["mouse", "touch"])
def test_every_key_is_in_sight_and_presses_its_own_pin_once(table, open_page, device):
    page = linked(open_page(table.url, device))
    places = centres(page)
    for key in Key:
        (page.touchscreen.tap if device is PHONE else page.mouse.click)(*places[key])
    expect_presses(table, Key)


def test_the_captions_and_every_key_fit_a_small_laptop_and_a_phone_with_no_scrolling(table, page):
    out_of_sight = """() => [...document.querySelectorAll("#box [data-key], #oled, #captions")]
      .filter((each) => {
        const { left, right, top, bottom } = each.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
      })
      .map((each) => each.dataset.key ?? each.id)"""
    for width, height in [(320, 568), (390, 844), (800, 360), (1024, 700), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        assert (width, height, page.evaluate(out_of_sight)) == (width, height, [])
    table.pages.warn("speaker", "No sound.")
    expect(page.get_by_role("alert")).to_have_text("No sound.")
    assert page.evaluate(out_of_sight) == []


def test_the_keys_are_laid_out_and_labelled_as_on_the_box(page):
    places = centres(page)
    pad = [key for row in KEYPAD for key in row]
    assert sorted(pad, key=lambda key: places[key][::-1]) == pad
    assert [
        " ".join(text.split()) for text in page.locator(".keypad button").all_inner_texts()
    ] == [
        *("1 A", "2", "3", "WILD J"),
        *("4", "5", "6", "+4 Q"),
        *("7", "RED 8", "9", "TOKEN K"),
        *("UNDO", "0 10 · DEAD", "MENU", "GO"),
    ]
    assert [text.split() for text in page.locator("[data-colour]").all_inner_texts()] == [
        [str(seat), colour] for seat, colour in enumerate(SEAT_COLOURS, 1)
    ]


def test_a_double_click_is_two_presses_and_enter_is_still_go(table, page):
    button(page, "2").dblclick()
    button(page, "3").click(button="right")
    page.keyboard.press("Enter")
    expect_presses(table, ["2", "2", "go"])


def test_the_keyboard_does_what_the_legend_says(table, page):
    typed = {
        **{"7": "7", "0": "0", "a": "1", "d": "0", "w": "wild", "J": "wild", "NumpadAdd": "plus4"},
        **{"q": "plus4", "t": "token", "k": "token", "Backspace": "undo", "u": "undo"},
        **{"Escape": "menu", "m": "menu", "Enter": "go", "g": "go", "Space": "dome"},
        **{"Shift+Digit3": "seat3", "Shift+Digit0": "seat10"},
    }
    page.keyboard.press("Control+a")
    for name in typed:
        page.keyboard.press(name)
    expect_presses(table, typed.values())


def test_go_can_be_held_with_the_mouse_or_a_key_that_repeats(table, page):
    page.mouse.move(*centres(page)["go"])
    page.mouse.down()
    until(lambda: table.holds == [Key.GO])
    page.mouse.move(0, 0)
    page.mouse.up()
    for _ in range(3):
        page.keyboard.down("Enter")
    until(lambda: table.holds == [Key.GO] * 2)
    page.keyboard.up("Enter")
    expect_presses(table, ["go", "go"])


def test_a_key_is_let_go_when_the_page_loses_the_focus_or_closes(table, page):
    for key, leave in [
        ("5", lambda: page.evaluate("dispatchEvent(new Event('blur'))")),
        ("6", page.close),
    ]:
        page.keyboard.down(key)
        until(lambda: table.key_is_down)
        leave()
        until(lambda: not table.key_is_down)
    expect_presses(table, ["5", "6"])


def test_a_screen_reader_can_name_work_and_read_everything(table, page):
    table.pages.screen("Players? 6. GO starts")
    table.devices.set_lights(frozenset({2}))
    expect(page.get_by_role("img", name="Display")).to_have_accessible_description(
        "Players? 6. GO starts"
    )
    page.get_by_role("button", name="Seat 2, Orange, lit").evaluate("key => key.click()")
    page.get_by_role("button", name="Undo").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    page.get_by_role("button", name="Dome").click()
    page.get_by_role("button", name="Dome").evaluate("key => key.click()")
    expect_presses(table, ["seat2", "undo", "0", "dome", "dome"])


@pytest.mark.parametrize(("device", "scale"), [(LAPTOP, 3), (PHONE, 6), (SMALL_PHONE, 3)])
def test_the_oled_is_shown_pixel_for_pixel(table, open_page, device, scale):
    table.devices.show(frame(1), "noise")
    until(lambda: table.shows(1))
    page = linked(open_page(table.url, device))
    shot = Image.open(io.BytesIO(page.locator(".bezel").screenshot()))
    lit = shot.convert("L").point(lambda level: 255 * (level > 150), "1")
    seen = lit.crop(lit.getbbox())
    assert seen.size == (128 * scale, 64 * scale)
    assert seen.tobytes() == frame(1).resize(seen.size, Image.Resampling.NEAREST).tobytes()
    assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]


def test_the_oled_dims_and_blanks_and_the_lights_follow_the_pins(table, page):
    table.devices.show(frame(1), "noise")
    table.devices.set_lights(frozenset({1, 10}))
    expect(page.locator(".lit")).to_have_text(["1Red", "10Brown"])
    expect(page.locator("#oled")).to_have_css("opacity", "1")
    table.devices.set_brightness(Brightness.DIM)
    table.devices.set_lights(frozenset())
    expect(page.locator("#oled")).to_have_css("opacity", re.compile(r"^0\.4"))
    expect(page.locator(".lit")).to_have_count(0)
    lit = "c => c.getContext('2d').getImageData(0, 0, 128, 64).data.some(Boolean)"
    assert page.locator("#oled").evaluate(lit)
    table.devices.set_brightness(Brightness.OFF)
    until(lambda: not page.locator("#oled").evaluate(lit))


def test_the_buzzer_is_seen_and_heard_however_short_unless_muted(table, open_page):
    page = linked(open_page(table.url, script=TONES))
    button(page, "1").click()
    table.devices.buzz(0)
    until(lambda: page.evaluate("tones") == ["start", "stop"])
    table.devices.buzz(60)
    expect(page.locator("#buzzer")).to_have_class("sounding")
    page.get_by_role("button", name="Mute the buzzer").click()
    assert page.evaluate("tones") == ["start", "stop"] * 2


def test_a_sound_device_that_is_slow_to_open_does_not_make_the_first_click_a_hold(table, open_page):
    slow = """window.AudioContext = class extends AudioContext {
      constructor() { super(); for (const end = Date.now() + 1200; Date.now() < end; ); }
    };"""
    button(linked(open_page(table.url, script=slow)), "5").click()
    expect_presses(table, ["5"])
    assert table.holds == []


def test_with_no_sound_card_the_table_reads_along_and_names_stay_text(table, page):
    before = centres(page)
    markup = "<img src=x onerror=alert(1)> & 李, drink!"
    for sentence in ("Red eight?", "Red eight?", markup):
        table.pages.caption(sentence)
    table.pages.number(12)
    table.pages.warn("speaker", "<b>No sound.</b>")
    table.pages.warn("disk", "Not saving.")
    expect(page.get_by_role("log").locator("p")).to_have_text(["Red eight?", "Red eight?", markup])
    expect(page.get_by_role("timer")).to_have_text("12")
    expect(page.get_by_role("alert").locator("p")).to_have_text(["<b>No sound.</b>", "Not saving."])
    assert centres(page) == before
    table.pages.number(None)
    table.pages.warn("speaker", None)
    expect(page.get_by_role("timer")).to_be_empty()
    expect(page.get_by_role("alert")).to_have_text("Not saving.")


def test_the_page_finds_the_box_again_and_keeps_no_press_for_it(table, page, serve):
    table.pages.caption("Before.")
    expect(page.get_by_role("log")).to_have_text("Before.")
    table.close()
    expect(page.get_by_role("status")).to_contain_text("not answering")
    page.keyboard.press("Backspace")
    again = serve(port=table.port)
    again.pages.caption("After.")
    expect(linked(page).get_by_role("log")).to_have_text("After.")
    expect(page.get_by_role("status")).to_be_empty()
    page.keyboard.press("Enter")
    expect_presses(again, ["go"])


def test_beside_a_real_box_the_page_has_captions_and_no_keys(serve, open_page):
    table = serve(real=True)
    page = linked(open_page(table.url), "real")
    page.keyboard.press("Enter")
    table.pages.caption("Hello.")
    expect(page.get_by_role("log")).to_have_text("Hello.")
    expect(page.get_by_role("status")).to_contain_text("The box's own keys are in use")
    expect(page.get_by_role("button")).to_have_count(0)


def test_the_pages_name_no_game_or_penalty_and_no_other_site():
    files = Path(companion.surfaces.web.__path__[0], "static").rglob("*.*")
    text = "".join(path.read_text() for path in files).replace("http://www.w3.org/2000/svg", "")
    assert "Table Companion" in text
    assert re.findall(r"(?i)bitch|asshole|ocho|lazy|kings|https?://", text) == []
