"""Each phone reads in its browser's language, and the pages that are everybody's in the box's."""

import re

import pytest

from tests.rigs.browser import PHONE, TV, expect, in_every_browser
from tests.rigs.phone import Device, Phone


def lang_of(response):
    return re.search(r'<html lang="(.*?)"', response.text)[1]


def test_a_page_is_in_the_language_that_its_browser_likes_best(host):
    box = host(3).press("wait menu 6 wait:1 6 go 7 go wait")
    for header, lang in {
        "es-MX,es;q=0.9,en;q=0.8": "es",
        "fr-CH, fr;q=0.9, EN;q=0.8, de;q=0.7, *;q=0.5": "en-GB",
        "en;q=0.2,es": "es",
        "es;q=0,fr": "de",
        "../en;;q=,es;q=x," + "a" * 3000: "de",
        None: "de",
    }.items():
        device = Device(box.pages.url, languages=header)
        assert [lang_of(device.get(path)) for path in ("/play", "/nights", "/nights/1")] == [
            lang
        ] * 3
        assert [lang_of(device.get(path)) for path in ("/table", "/")] == ["de"] * 2


def test_phones_at_one_table_read_the_same_moment_and_their_refusals_in_their_own_words(host):
    box = host(("Red", "Orange", "Yellow")).press("wait")
    url = box.pages.url
    es, de, en = (Phone(Device(url, languages=code)) for code in ("es", "de-AT", "fr"))
    es.sit("Rojo"), de.sit("Orange"), en.sit("Yellow")
    assert es.tap("name", "field", " ")["notice"] == "No puede quedar en blanco."
    assert de.tap("name", "field", "Yellow")["notice"] == "Hier heißt schon jemand Gelb."
    assert "Turn 1" in box.screen


def test_a_refusal_to_a_phone_that_has_no_code_is_in_its_language(host):
    box = host(3).invite()
    stranger = Device(box.url, source="127.0.0.9", languages="de")
    assert "Tischcode" in stranger.get("/nights").text
    assert lang_of(stranger.get("/QQQQQQ")) == "de"


@pytest.mark.browser
@in_every_browser
def test_open_pages_follow_a_change_of_the_boxs_language(host, open_page):
    box = host(3).press("wait")
    tv, panel = open_page(f"{box.pages.url}table", TV), open_page(box.pages.url)
    expect(tv.locator("#sound")).to_have_text("Sound")
    expect(panel.locator("#says")).to_have_text("The box says")
    box.press("menu 6 wait:1 6 go")
    expect(tv.locator("#sound")).to_have_text("Ton")
    expect(tv.locator("#stage h1")).to_have_text("Aufdecken!")
    expect(panel.locator("[data-key=seat4] small")).to_have_text("Grün")
    assert [page.evaluate("document.documentElement.lang") for page in (tv, panel)] == ["de", "de"]


@pytest.mark.browser
def test_a_spanish_phone_plays_at_an_english_box(host, open_page):
    box = host(3).press("wait")
    phone = open_page(f"{box.pages.url}play", {**PHONE, "locale": "es-ES"})
    expect(phone.locator("#stage h1")).to_have_text("¿Cuál es tu asiento?")
    phone.get_by_role("button", name="Ben", exact=True).click()
    expect(phone.locator("#more")).to_have_text("Más")
    expect(phone.get_by_role("button", name="comodín")).to_be_visible()


def test_the_tv_follows_a_player_s_choice_of_the_form_of_her_title(host):
    box = host(3, "asshole").submit("ranks", "Ana", "Ben", "Cy")
    box.press("wait menu 6 wait:1 6 go wait")
    ana = Phone(Device(box.pages.url)).sit("Ana")
    with Device(box.pages.url).watch() as tv:
        assert "Präsidentin" not in str(tv.state_when(lambda state: "Präsident" in str(state)))
        ana.tap("sound", "feminine-title")
        assert tv.state_when(lambda state: "Präsidentin" in str(state["board"]))
