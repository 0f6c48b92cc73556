"""Make the README's picture of the start page and its recording of a turn, from the real program.

It needs what scripts/test installs. From the checkout:
.venv/bin/python -m tools.pictures.showcase
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import soundfile
from playwright.sync_api import sync_playwright

from tests.rigs.browser import FLAGS

_DOCS = Path(__file__).parents[2] / "docs"
_RUN = (sys.executable, "-m", "companion", "run", "--simulate", "--game", "ocho-rojo")
_NIGHT = ("--players", "Anna,Ben,Carla,Dev,Eli,Flo")
_TURN = "2 0 wild 3 go wait wait:0.5 dome 2 go wait wait:1"
_OPENING_SECONDS = 22


def record_a_turn(folder: Path, env: dict[str, str]) -> None:
    (folder / "keys").write_text(f"wait:{_OPENING_SECONDS} {_TURN}")
    command = [*_RUN, *_NIGHT, "--no-web", "--keys", "keys", "--data-dir", "heard"]
    subprocess.run([*command, "--fast", "--sound", "turn.wav"], cwd=folder, env=env, check=True)
    samples, rate = soundfile.read(folder / "turn.wav")
    soundfile.write(_DOCS / "turn.ogg", samples[_OPENING_SECONDS * rate :], rate)


def photograph_the_panel(folder: Path, env: dict[str, str]) -> None:
    command = [*_RUN, *_NIGHT, "--port", "0", "--data-dir", "seen"]
    with (
        subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.PIPE, text=True) as box,
        sync_playwright() as playwright,
    ):
        try:
            url = next(line for line in box.stderr or () if "http://" in line).split()[-1]
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=FLAGS
            )
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(url)
            page.wait_for_selector('body[data-link="virtual"]')
            for option in ("5", "dead", "7", "wild", "3", "enter-turn"):
                page.click(f'#groups [data-key^="button option {option} "]')
            page.wait_for_selector("#number:text-is('6')")
            page.screenshot(path=_DOCS / "pictures" / "panel.png")
        finally:
            box.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        env = os.environ | {"XDG_CACHE_HOME": name, "XDG_CONFIG_HOME": name}
        photograph_the_panel(Path(name), env)
        record_a_turn(Path(name), env)


if __name__ == "__main__":
    main()
