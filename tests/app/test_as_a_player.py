"""The real program on the real clock: in a browser, and through a sound card."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.rigs.sink import cached_clip, find, null_sink

NIGHT = ("--players", "Ana,Ben,Cy", "--game", "ocho-rojo")


@pytest.mark.browser
def test_a_turn_on_the_virtual_panel_with_no_sound_card(companion, open_page):
    with companion.start("run", "--simulate", "--port", "0", *NIGHT) as box:
        try:
            ready = next(line for line in box.stderr if "http://" in line)
            page = open_page(re.search(r"http://\S+", ready)[0])
            page.wait_for_selector('body[data-link="virtual"]')
            page.click('[data-key="2"]')
            page.click('[data-key="seat3"]')
            page.keyboard.press("1")
            page.click('[data-key="go"]')
            expect(page.locator("#captions")).to_contain_text(
                re.compile("Ana and Cy,? drink for 3")
            )
            expect(page.locator("#number")).to_have_text(re.compile("[123]"))
        finally:
            box.terminate()
    assert box.returncode == 0
    companion("export")
    assert companion.out.splitlines()[2:] == ["flip 2 dead 1", "count"]


@pytest.mark.sink
def test_a_count_is_heard_with_every_number_in_order(companion):
    with null_sink() as sink, sink.record() as recording:
        sound = {name: sink.env[name] for name in sink.env if name.startswith(("PULSE", "ALSA"))}
        assert companion.play("wait:3 3 0 5 go wait wait:0.5", *NIGHT, **sound) == 0
    cache = companion.folder / "XDG_CACHE_HOME" / "table-companion"
    heard = [find(recording.samples, cached_clip(cache, f"{n}.")) for n in range(1, 8)]
    assert all(match.score > 0.8 for match in heard)
    assert all(one.seconds < other.seconds for one, other in itertools.pairwise(heard))
    assert [line["n"] for line in companion.traced("number")] == list(range(1, 9))
