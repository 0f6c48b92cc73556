"""The system's browsers: Chromium through Playwright, and WebKit and Firefox through WebDriver.

Import the fixtures into a conftest.py, and mark the tests `browser`. A test runs in Chromium,
unless it is decorated with `in_every_browser` and takes `expect` from here.
"""

import shutil
from contextlib import ExitStack

import pytest
from playwright import sync_api

from tests.rigs import webdriver, webdriver_page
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
FULL_HD = {"viewport": {"width": 1920, "height": 1080}}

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


OTHER_ENGINES = {"webkit": webdriver.webkit, "firefox": webdriver.firefox}
in_every_browser = pytest.mark.parametrize(
    "engine",
    ["chromium", *(pytest.param(name, marks=pytest.mark.opt_in) for name in OTHER_ENGINES)],
)


def expect(locator):
    ours = isinstance(locator, webdriver_page.Locator)
    return (webdriver_page.Expectation if ours else sync_api.expect)(locator)


# Not for the session: while Playwright is up, its thread cannot run another asyncio loop.
@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    assert path, "Chromium is not on PATH. scripts/test installs it."
    sync_api.expect.set_options(timeout=PATIENCE_MS)
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def engine():
    return "chromium"


@pytest.fixture
def open_page(engine, request, tmp_path_factory):
    """`open_page(url, PHONE)` is a page on a device of its own. `script` runs before the page's.

    The test fails if a page's script raises, or a page breaks its Content-Security-Policy.
    """
    if start := OTHER_ENGINES.get(engine):
        yield from _webdriver_pages(start, tmp_path_factory)
    else:
        yield from _chromium_pages(request.getfixturevalue("chromium"))


def _webdriver_pages(start, folders):
    """Each is a browser of its own, for its cookies."""
    pages = []

    def open_one(url, device=LAPTOP, script=None):
        send = browsers.enter_context(start(folders.mktemp("browser")))
        pages.append(page := webdriver_page.Page(send, device["viewport"], script))
        page.goto(url)
        return page

    with ExitStack() as browsers:
        yield open_one
        assert [fault for page in pages for fault in page.faults] == []


def _chromium_pages(chromium):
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
