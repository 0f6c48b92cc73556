"""The Phones screen's QR codes, read off the OLED's own pixels by a real decoder."""

import json
from contextlib import closing

import pytest
import zxingcpp
from msgspec import convert
from PIL import Image, ImageFilter, ImageOps

from companion.app.simulation import with_seat_ring
from companion.settings.hotspot import Hotspot
from companion.settings.model import Settings
from companion.surfaces.web.invitation import invitation
from tests.rigs.direct_pages import DirectPage
from tests.rigs.sitting import Sitting

HOTSPOT = Hotspot("Companion", "abcdefghjk", "10.42.8.1")
ON_THE_HOTSPOT = "10.42.8.1:8088"


def invite(box, address):
    registry = box.press("menu 8").box.phones
    code = registry.access.join_code.code
    registry.reachable(invitation(address, code, HOTSPOT))
    box.loop.run_for(0.1)
    return code


def scan(box):
    """As a camera sees it: in a dark surround, askew and a little out of focus."""
    glass = ImageOps.expand(box.wires.picture().convert("L"), 24)
    seen = ImageOps.scale(glass, 4, Image.Resampling.NEAREST).rotate(7, Image.Resampling.BILINEAR)
    (found,) = zxingcpp.read_barcodes(seen.filter(ImageFilter.GaussianBlur(2)))
    return found.text


@pytest.mark.parametrize("address", ["10.0.0.2:80", "10.42.8.10:8088", "192.168.100.200:65535"])
def test_on_somebody_elses_network_there_is_only_the_pages_code(sit, address):
    box = sit(3)
    code = invite(box, address)
    assert scan(box) == f"http://{address}/{code}"
    assert box.screen == f"{code} | Joined: 0 | 1 Type it | 2 Unseat | 3 Turn off | GO: close"
    assert len(box.table.phones.invitation.modules) <= 25
    assert scan(box.press("4 wait")) == f"http://{address}/{code}"


def test_on_the_hotspot_the_wifis_code_comes_first_and_4_swaps_them(sit):
    box = sit(3)
    code = invite(box, ON_THE_HOTSPOT)
    assert scan(box) == "WIFI:T:WPA;S:Companion;P:abcdefghjk;;"
    assert box.screen == "Join Wi-Fi | Companion | Password: | abcdefghjk | 4 Next | GO: close"
    assert "Wi-Fi" in box.press("9 wait").said
    assert scan(box.press("4")) == f"http://{ON_THE_HOTSPOT}/{code}"
    assert "4 Wi-Fi" in box.screen
    assert scan(box.press("wait:1 4")).startswith("WIFI:")
    assert HOTSPOT.password not in json.dumps(DirectPage(box).state)


@pytest.mark.parametrize(
    ("address", "first"), [("192.168.1.20:8088", ""), (ON_THE_HOTSPOT, ""), (ON_THE_HOTSPOT, "4")]
)
def test_beside_any_code_the_keys_mean_the_same(sit, address, first):
    box = sit(3)
    code = invite(box, address)
    assert f"{address} | Code {code} | On a TV, add /table" in box.press(f"{first} 1").screen
    assert "Free whose seat?" in box.press("undo 2").screen
    assert "Phones are off" in box.press("undo 3").screen


@pytest.mark.parametrize(
    ("controller", "usual"), [("ssd1306", 0x80), ("ssd1309", 0x80), ("sh1106", 0xF0)]
)
def test_the_panel_scans_at_its_fastest_while_a_code_shows(tmp_path, controller, usual):
    settings = with_seat_ring(convert({"display": {"controller": controller}}, Settings))
    with closing(Sitting(tmp_path, 3, settings=settings)) as box:
        box.table.phones.on_switched = lambda: None
        invite(box, ON_THE_HOTSPOT)
        assert box.wires.bus.visible.clock == 0xF0
        box.wires.unplug_display()
        box.wires.plug_display()
        assert box.press("wait:3").wires.bus.visible.clock == 0xF0
        assert box.press("go").wires.bus.visible.clock == usual


def test_a_passing_message_is_not_squeezed_in_beside_a_code(sit):
    box = sit(3).press("5 go wait")
    invite(box, ON_THE_HOTSPOT)
    before = box.screen
    box.table.undo()
    box.loop.run_for(1)
    assert (box.screen, "Undone" in box.said) == (before, True)
