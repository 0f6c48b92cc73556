"""Make the manual's picture of the TV, from a served box.

It needs what scripts/test installs. From the checkout:
.venv/bin/python -m tools.pictures.tv_pictures
"""

import io
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.rigs.browser import FLAGS, PATIENCE_MS
from tests.web.served_box import ServedBox
from tests.web.test_tv import record

_PICTURE = Path(__file__).parents[2] / "docs" / "pictures" / "phones-table.png"
_NAMES = ("Anna", "Ben", "Carla", "Dev", "Eli", "Flo")
_WIDTH, _HEIGHT, _GAP = 480, 270, 12


def _scenes(box: ServedBox, tv: Page) -> Iterator[Image.Image]:
    def photograph(showing: str) -> Image.Image:
        tv.locator(showing).wait_for()
        tv.locator("#splash").wait_for(state="hidden")
        return Image.open(io.BytesIO(tv.screenshot())).resize((_WIDTH, _HEIGHT))

    record(box, "flip", "dead", "wild", "dead", "dead", "dead", "dead")
    box.press("wait 0 7 2 0 0 3 go wait:2")
    yield photograph("#places .lit")
    record(box, "token", "Ben", "Flo")
    while box.box.table.counts.number < 5 or not box.box.table.counts.running:
        box.press("wait:0.5")
    yield photograph("[role=timer]:has-text('5')")
    box.press("wait")
    record(box, "flip", "dead", "dead", "dead", "r8", "dead", "dead")
    box.press("wait:3")
    yield photograph("#stage .card[data-look=red]")

    for line in (("game", "asshole"), ("ranks", *_NAMES), ("game", "asshole")):
        record(box, *line)
    box.press("wait")
    for name in ("Eli", "Carla", "Flo", "Ben", "Anna"):
        record(box, "out", name)
    box.press("wait")
    yield photograph("[data-scene=ladder]")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["XDG_CACHE_HOME"] = folder
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        tv = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        tv.set_default_timeout(PATIENCE_MS)
        sheet = Image.new("RGB", (2 * _WIDTH + _GAP, 2 * _HEIGHT + _GAP), "white")
        with closing(ServedBox(Path(folder) / "data", _NAMES)) as box:
            tv.goto(f"{box.pages.url}table")
            for place, scene in enumerate(_scenes(box, tv)):
                sheet.paste(scene, (place % 2 * (_WIDTH + _GAP), place // 2 * (_HEIGHT + _GAP)))
    sheet.save(_PICTURE, optimize=True)


if __name__ == "__main__":
    main()
