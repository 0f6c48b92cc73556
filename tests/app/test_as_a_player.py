"""The real program on the real clock: in a browser, and through a sound card."""

import itertools
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.rigs.process import HomeFolder
from tests.rigs.sink import HEARD, find, null_sink, shipped_clip
from tests.rigs.waiting import until

NIGHT = ("--players", "Ana,Ben,Cy", "--game", "ocho-rojo")


@pytest.mark.browser
def test_a_turn_on_the_virtual_panel_with_no_sound_card(companion, open_page):
    with companion.start("run", "--simulate", "--port", "0", *NIGHT) as box:
        try:
            ready = next(line for line in box.stderr if "http://" in line)
            page = open_page(re.search(r"http://\S+", ready)[0])
            page.wait_for_selector('body[data-link="virtual"]')
            page.click('[data-key="7"]')
            page.click('[data-key="seat3"]')
            page.keyboard.press("5")
            page.click('[data-key="go"]')
            expect(page.locator("#captions")).to_contain_text(re.compile(r"Ana\W+Cy\W+12"))
            expect(page.locator("#number")).to_have_text(re.compile(r"\d"))
        finally:
            box.terminate()
    assert box.returncode == 0
    companion("export")
    assert companion.out.splitlines()[2:] == ["flip 7 dead 5", "count"]


@pytest.mark.sink
def test_a_count_is_heard_with_every_number_in_order(tmp_path):
    with null_sink() as sink, closing(HomeFolder(tmp_path, sink.env)) as home:
        box = home.run_wired(*NIGHT)
        until(lambda: sink.in_use)
        with sink.record() as recording:
            box.do("3 0 5 go")
            box.expect("screen", "Turn 2")
        assert box.stop() == 0
    one = find(recording.samples, shipped_clip("1."))  # the verdict before it has an eight too
    heard = [
        one,
        *(find(recording.samples, shipped_clip(f"{n}."), one.seconds) for n in range(2, 9)),
    ]
    assert all(match.score > HEARD for match in heard)
    assert all(one.seconds < other.seconds for one, other in itertools.pairwise(heard))
    assert box.all("number", "n") == list(range(1, 9))
