"""Make the manual's pictures of phones and the QR code, from a served box.

It needs what scripts/test installs. From the checkout:
.venv/bin/python -m tools.pictures.phone_pictures
"""

import io
import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Browser, Page, sync_playwright

from tests.rigs.browser import FLAGS
from tests.web.served_box import ServedBox
from tests.web.test_play import CLOCK, tap

_PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
_NAMES = ("Anna", "Ben", "Carla", "Dev", "Eli", "Flo")
_PHONE = {"viewport": {"width": 390, "height": 720}}
_GAP = 12
_SETTLE_MS = 500


def _photograph(page: Page, showing: str) -> Image.Image:
    page.get_by_text(showing).first.wait_for()
    page.mouse.move(0, 0)
    page.wait_for_timeout(_SETTLE_MS)
    return Image.open(io.BytesIO(page.screenshot()))


def _save_in_a_row(name: str, pictures: Sequence[Image.Image], scale: float) -> None:
    width, height = (round(side * scale) for side in pictures[0].size)
    row = Image.new("RGB", (len(pictures) * (width + _GAP) - _GAP, height), "white")
    for place, picture in enumerate(pictures):
        row.paste(picture.resize((width, height)), (place * (width + _GAP), 0))
    row.save(_PICTURES / name, optimize=True)


def _play(box: ServedBox, browser: Browser) -> None:
    def opened(path: str, device: dict) -> Page:
        page = browser.new_page(**device)
        page.add_init_script(CLOCK)
        page.goto(box.pages.url + path)
        return page

    box.invite()
    anna, ben = opened("play", _PHONE), opened("play", _PHONE)
    tap(anna, "Anna")
    tap(ben, "Ben")
    ben.get_by_text("Tap your card").wait_for()
    oled = box.do(box.wires.picture).convert("1")
    oled = ImageOps.expand(oled.resize((2 * oled.width, 2 * oled.height)), 8)
    oled.save(_PICTURES / "phones-code.png", optimize=True)
    box.press("5 1 go wait")
    playing = [_photograph(ben, "Tap your card")]

    box.submit("flip", "dead", "7", "2", "wild", "dead", "3")
    box.count_to(5)
    playing.append(_photograph(ben, "s in all"))
    box.press("wait")
    box.submit("flip", "dead", "+4", "5", "dead", "2", "dead")
    tap(ben, "Anna", "Dev")
    playing.append(_photograph(ben, "Hand out 14 seconds"))

    box.submit("game", "asshole")
    box.submit("ranks", *_NAMES)
    box.submit("game", "asshole-refereed")
    box.press("wait")
    tap(anna, "Host")
    hosting = [_photograph(anna, "Undo")]
    tap(anna, "House rules")
    hosting.append(_photograph(anna, "Party"))
    tap(anna, "Back", "Players", "Reorder the chairs", "Carla", "Anna")
    hosting.append(_photograph(anna, "#2"))

    box.submit("decree", "No first names")
    tap(ben, "Got it")
    box.submit("play", "Anna", "9", "9")
    box.submit("drink", "Anna", "Ben", "2")
    box.press("wait")
    playing.append(_photograph(ben, "gives you 2 drinks"))
    _save_in_a_row("phones-play.png", playing, 0.55)
    _save_in_a_row("phones-host.png", hosting, 0.55)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["XDG_CACHE_HOME"] = folder
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        with closing(ServedBox(Path(folder) / "data", _NAMES)) as box:
            _play(box, browser)


if __name__ == "__main__":
    main()
