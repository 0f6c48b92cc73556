"""What is committed in hardware/ is what scripts/draw-hardware would draw today."""

import re
import shutil

import pytest

from companion.settings.model import Settings
from hardware.drawing.header import place_of
from hardware.drawing.plan import CHECKOUT, shipped

HARDWARE = CHECKOUT / "hardware"


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(CHECKOUT / "config", tmp_path / "config")
    for folder in ("builds", "print", "enclosure"):
        shutil.copytree(HARDWARE / folder, tmp_path / "hardware" / folder)
    shutil.copy(HARDWARE / "digests.json", tmp_path / "hardware")
    return tmp_path


def stale(checkout):
    return {
        path.relative_to(checkout / "hardware").as_posix() for path in shipped(checkout).stale()
    }


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_every_page_and_picture_is_current():
    assert not stale(CHECKOUT), "Run scripts/draw-hardware"


def test_nothing_is_left_over_and_the_pictures_stay_small():
    plan = shipped()
    pictures = [picture.path for picture in plan.pictures]
    assert set(HARDWARE.glob("builds/*/*.*")) <= {*plan.texts, *pictures}
    assert sum(path.stat().st_size for path in pictures) < 3_000_000


def test_moving_the_dome_is_noticed_until_its_picture_is_redrawn_too(copy):
    edit(copy / "config/standard.toml", "pin = 17", "pin = 24")
    names = ("README.md", "header.svg", "wiring.yml")
    assert stale(copy) == {f"builds/standard/{name}" for name in names}

    for path, text in shipped(copy).texts.items():
        path.write_bytes(text.encode())
    assert stale(copy) == {"builds/standard/wiring.svg"}


def test_a_changed_source_or_a_damaged_picture_is_noticed(copy):
    edit(copy / "hardware/print/rules-card/en.html", "six tokens", "seven tokens")
    edit(copy / "hardware/enclosure/views.scad", "gap = 0.05", "gap = 0.1")
    (copy / "hardware/enclosure/base.stl").write_bytes(b"")
    (copy / "hardware/print/overlay.png").unlink()
    assert stale(copy) == {
        *("print/rules-card.pdf", "print/rules-card-clean.pdf"),
        *("print/overlay.png", "enclosure/base.stl"),
        *("enclosure/outside.png", "enclosure/inside.png", "enclosure/underneath.png"),
    }


def test_the_index_gives_the_default_pins():
    rows = re.findall(
        r"^\| `(\w+)\.(\w+)` \| ([\d, ]+) \| ([\d, ]+) \|",
        (HARDWARE / "README.md").read_text(),
        re.MULTILINE,
    )
    assert len(rows) == 8
    for section, key, bcm, places in rows:
        value = getattr(getattr(Settings(), section), key)
        pins = value if isinstance(value, tuple) else [value]
        assert bcm == ", ".join(map(str, pins))
        assert places == ", ".join(str(place_of(pin)) for pin in pins)
