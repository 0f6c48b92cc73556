"""The system's Chromium, driven by Playwright.

Import both fixtures into a conftest.py, and mark the tests `browser`.
"""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.rigs.waiting import PATIENCE

PATIENCE_MS = 1000 * PATIENCE
LAPTOP = {"viewport": {"width": 1366, "height": 680}}
PHONE = {
    "viewport": {"width": 390, "height": 760},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}

TV = {"viewport": {"width": 960, "height": 540}}

_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Left to itself Chromium calls home at every start, and the tests talk only to loopback.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost",
]


# Not for the session: while Playwright is up, its thread cannot run another asyncio loop.
@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    assert path, "Chromium is not on PATH. scripts/test installs it."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """`open_page(url, PHONE)` is a page on a device of its own. `script` runs before the page's.

    The test fails if a page's script raises, or a page breaks its Content-Security-Policy.
    """
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_one(url, device=LAPTOP, script=None):
        contexts.append(context := chromium.new_context(**device))
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", note)
        if script:
            page.add_init_script(script)
        page.goto(url)
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert faults == []
