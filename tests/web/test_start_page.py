"""The start page in a real browser: a laptop as the whole box."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.storage import backup, read_nights
from tests.recap.nights import keep
from tests.rigs.phone import Phone
from tests.rigs.raw_websocket import UPGRADE
from tests.rigs.waiting import until
from tests.web.client import Client

SMALL = {"viewport": {"width": 800, "height": 360}}
OUT_OF_SIGHT = """() => [...document.querySelectorAll("#page :is(button, a, input, .place)")]
  .filter((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const pane = (each.closest("#ask") ?? document.body).getBoundingClientRect();
    const across = left < pane.left || right > pane.right;
    return right && (across || top < pane.top || bottom > pane.bottom);
  })
  .map((each) => each.textContent)"""


def start_page(box, open_page, *device):
    page = open_page(box.pages.url, *device)
    expect(page.locator("#start")).to_be_visible()
    return page


def control(page, name, within="#start"):
    return page.locator(within).get_by_role("button", name=name)


def card(page, name):
    return page.locator(f'#groups [data-key^="button option {name} "]')


def type_until_taken(box, page, key):
    """One of the box's keys from the keyboard. The rig's clock has to be moved for it."""
    before = len(presses(box))
    page.keyboard.press(key)
    until(lambda: box.press("wait:0.1") and len(presses(box)) > before)


def presses(box):
    return [each["key"] for each in box.trace.events if each["event"] == "key"]


@pytest.mark.browser
def test_a_pasted_column_of_names_is_played_by_mouse_and_keys_in_a_small_window(host, open_page):
    box = host()
    page = start_page(box, open_page, SMALL | {"permissions": ["clipboard-write"]})
    page.evaluate("navigator.clipboard.writeText('Ana\\r\\nMary Jo\\n\\nCy\\tDee\\nEli\\nFlo\\n')")
    page.keyboard.press("Control+v")
    control(page, "Save").click()
    expect(page.locator(".place")).to_have_text(["Ana", "Mary Jo", "Cy", "Dee", "Eli", "Flo"])
    assert page.evaluate(OUT_OF_SIGHT) == []
    control(page, "Play Ocho Rojo").dblclick()
    card(page, "5").click()
    expect(page.locator(".place.current")).to_have_text("Mary Jo")
    type_until_taken(box, page, "3")  # at once: a click is no change under the fingers
    control(page, "Flo", "#places").click()
    expect(page.locator(".place.current")).to_have_text("Flo")
    card(page, "2").click()
    expect(page.locator(".place .card")).to_have_text(["5", "3", "", "", "", "2"])
    until(lambda: "Sum 10" in box.screen)
    assert page.evaluate(OUT_OF_SIGHT) == []
    control(page, "Enter the turn").dblclick()
    expect(page.locator("#stage h1")).to_have_text("Ana, Mary Jo and Flo drink")
    until(lambda: box.press("wait:0.5").box.table.counts.number)
    expect(page.locator(".dial")).to_be_visible()
    assert page.evaluate(OUT_OF_SIGHT) == []
    assert box.record[0] == 'players Ana "Mary Jo" Cy Dee Eli Flo'
    assert box.record[-3:] == ["game ocho-rojo", "flip 5 3 dead dead dead 2", "count"]


@pytest.mark.browser
def test_typed_names_press_no_key_wherever_the_focus_is_and_a_refusal_keeps_them(host, open_page):
    box = host()
    page = start_page(box, open_page)
    page.locator("#says").click()
    page.keyboard.type("Meg 2, Tad, meg 2\n")
    expect(page.locator(".refusal#passing")).to_contain_text("meg 2", ignore_case=True)
    page.keyboard.press("Backspace")
    page.keyboard.type("W\n")
    page.keyboard.type("\nDag Q")  # a second Enter, and one name too late
    expect(page.locator(".place")).to_have_text(["Meg 2", "Tad", "meg W"])
    assert presses(box.press("wait:2")) == []
    page.wait_for_timeout(1100)
    type_until_taken(box, page, "Enter")
    assert box.record[0] == 'players "Meg 2" Tad "meg W"'


@pytest.mark.browser
def test_a_click_ends_the_typing_so_the_next_key_is_the_boxs(host, open_page):
    box = host()
    page = start_page(box, open_page)
    page.evaluate("performance.now = () => 0")  # no pause ever runs out
    page.keyboard.type("Ana, Ben, Cy")
    control(page, "Save").click()
    expect(page.locator(".place")).to_have_text(["Ana", "Ben", "Cy"])
    type_until_taken(box.press("wait"), page, "Enter")
    assert presses(box) == ["go"]


@pytest.mark.browser
def test_short_names_are_typed_in_turn_and_enter_alone_skips_one(host, open_page):
    box = host().press("wait 3 wait token wait")
    page = start_page(box, open_page)
    for seat, name in [("Red", "Al"), ("Orange", "Jo")]:
        expect(page.locator("#stage")).to_contain_text(seat)
        page.keyboard.type(f"{name}\n")
    expect(page.locator("#stage")).to_contain_text("Yellow")
    type_until_taken(box.press("wait"), page, "Enter")
    expect(page.locator(".place")).to_have_text(["Al", "Jo", "Yellow"])


@pytest.mark.browser
def test_a_double_click_is_one_place_or_one_undo(host, open_page):
    box = host(5, "asshole").press("wait")
    page = start_page(box, open_page)
    control(page, "Ben").dblclick()
    expect(control(page, "Ben")).to_contain_text("#1")
    control(page, "Cy").dblclick()
    expect(control(page, "Cy")).to_contain_text("#2")
    control(page, "Undo").dblclick()
    expect(control(page, "Cy")).not_to_contain_text("#2")
    assert box.record[-3:] == ["out Ben", "out Cy", "undo"]


@pytest.mark.browser
def test_it_leads_to_phones_the_tv_past_nights_and_the_settings(host, open_page):
    box = host(3).press("wait")
    page = start_page(box, open_page)
    links = page.get_by_role("navigation").get_by_role("link")
    assert [link.get_attribute("href") for link in links.all()] == ["/table", "/nights"]
    control(page, "Phones", "#links").click()
    expect(page.locator("#groups")).to_contain_text(f"{box.address}:{box.port}/")
    modules = box.box.phones.access.invitation.modules
    size = len(modules) + 8
    seen = Image.open(io.BytesIO(page.locator("#groups .qr").screenshot())).convert("L")
    seen = seen.resize((size, size), Image.Resampling.NEAREST).crop((4, 4, size - 4, size - 4))
    assert "".join("01"[level < 128] for level in seen.tobytes()) == "".join(modules)
    control(page, "Settings", "#links").click()
    control(page, "House rules", "dialog").click()
    expect(control(page, "Maximum")).to_be_visible()
    until(lambda: "Maximum" in box.screen)


@pytest.mark.browser
def test_a_backup_is_restored_and_downloaded_and_a_wrong_file_is_named(host, open_page, tmp_path):
    keep(tmp_path / "old", ["players Di Ed", "game ocho-rojo", "flip 5 3", "count"])
    (tmp_path / "old.backup").write_bytes(backup.make_backup(tmp_path / "old"))
    (tmp_path / "notes.txt").write_text("players Ana Ben")
    box = host(2).press("5 3 go wait")
    page = start_page(box, open_page)
    control(page, "Settings", "#links").click()
    for file, told in [("notes.txt", "not a backup"), ("old.backup", "New nights: 1.")]:
        with page.expect_file_chooser() as asking:
            control(page, "Restore", "dialog").click()
        asking.value.set_files(tmp_path / file)
        expect(page.locator("#outcome")).to_contain_text(told)
    with page.expect_download() as saving:
        control(page, "Download", "dialog").click()
    (tmp_path / "next").mkdir()
    backup.restore_backup(saving.value.path().read_bytes(), tmp_path / "next")
    assert saving.value.suggested_filename.endswith(".backup")
    assert len(read_nights(tmp_path / "next")) == 2


def start_view(page):
    with page:
        return page.state_when(lambda state: state["start"])["start"]


def view_of(box):
    box.press("wait:0.1")
    return until(lambda: box.pages.game.start_page.view)


def test_a_click_for_a_question_or_a_move_that_has_gone_is_refused(host):
    box = host(3).press("wait 5")
    page, was = Client(box), view_of(box)
    for script, name in [("3", was["tray"][0]["name"]), ("go wait", "option enter-turn")]:
        before = (box.press(script).record, box.do(lambda: box.box.table.to_undo))
        page.send({"click": name, "moment": was["moment"]})
        until(lambda: view_of(box)["notice"])
        assert (box.record, box.do(lambda: box.box.table.to_undo)) == before
        box.press("wait:4 wait")


def test_the_dome_on_the_page_buzzes_and_a_call_that_is_left_lapses(host):
    box = host(3).press("wait 5 3 go wait")
    page = Client(box)
    page.send({"click": "dome", "moment": None})
    until(lambda: box.wires.buzzing)
    page.send({"click": "player 1", "moment": view_of(box)["moment"]})
    until(lambda: view_of(box)["group"]["begun"])
    assert "Turn 2" in box.press("wait:50").screen
    assert box.record[-1] == "count"


def test_a_guest_can_neither_see_it_nor_click_on_it(host):
    box = host(3).invite()
    guest, moment = box.guest(), start_view(Client(box))["moment"]
    assert guest.get("/").headers["Location"] == "/play"
    for path in ("/_/panel", "/_/panel/start.js", "/_/backup"):
        assert guest.get(path, **UPGRADE).status == 404
    phone = Phone(guest)
    phone.wire.send({"click": "option phones-off", "moment": moment})
    assert phone.wire.refusal() == (1008, "That is not a tap.")
    assert start_view(Client(box))["moment"] == moment
