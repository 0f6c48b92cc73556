"""Ten phones and forty scoreboards: how soon a tap reaches them all, and the count meanwhile."""

import asyncio
import random
import time
from collections.abc import Iterator
from functools import partial
from string import ascii_lowercase

from tools.benchmarks.box import NAMES, PATIENCE, Box, running
from tools.benchmarks.count import BEAT_MS, CARDS, SETTLE, numbers_heard, wait_for_the_count
from tools.benchmarks.environment import Environment
from tools.benchmarks.figures import Figure, latency, spread
from tools.benchmarks.footprint import rendered
from tools.benchmarks.pages import Browsers, Page, State, browsers
from tools.benchmarks.usage import megabytes, memory_of

_MEMORY_MB = 120
_WATCHERS = 40
_TURNS = (*[("dead",) * len(NAMES)] * 9, CARDS)
"""The deck has ten whole turns for ten players."""
_TAPS_APART = (0.02, 0.07)


def measure(environment: Environment) -> Iterator[Figure]:
    with (
        running(environment, wired=True) as box,
        memory_of(box.process.pid) as readings,
        environment.sink.record() as recording,
    ):
        time.sleep(SETTLE)
        taps, settled = asyncio.run(_play(box))
    yield Figure("Resident memory with 50 pages open", settled, "MB", _MEMORY_MB)
    yield Figure("The same at most, while new names are rendered", max(readings), "MB", _MEMORY_MB)
    yield latency("A tap to the last of 10 phones and 40 watchers", taps, 100)
    heard = numbers_heard(environment, box, recording)
    yield Figure("Spread of 30 numbers with those pages open", 1000 * spread(heard), "ms", BEAT_MS)


async def _play(box: Box) -> tuple[list[float], float]:
    """The time of each tap, and the memory once the speech process has ended."""
    async with browsers(box.url) as pages, asyncio.timeout(PATIENCE):
        watchers = [await pages.open("/_/table", "/nights/1") for _ in range(_WATCHERS)]
        phones = [await _sit(pages, name) for name in NAMES]
        taps = []
        for cards in _TURNS:
            for phone, card in zip(phones, cards, strict=True):
                await asyncio.sleep(random.uniform(*_TAPS_APART))
                taps.append(await _time_a_tap(phone, card, [*phones, *watchers]))
            await _the_next_turn([*phones, *watchers])
        await asyncio.to_thread(wait_for_the_count, box)
        await rendered(box)
        return taps, megabytes(box.process.pid)


async def _sit(pages: Browsers, name: str) -> Page:
    """A name that the box has never said keeps its speech process, too, in memory."""
    phone = await pages.open("/_/play")
    await phone.tap("seats", name)
    await phone.until(lambda state: state["me"])
    typed = name + "".join(random.choices(ascii_lowercase, k=4))
    await phone.tap("seat", "field", typed)
    await phone.until(lambda state: state["me"]["name"] == typed)
    return phone


async def _time_a_tap(phone: Page, card: str, pages: list[Page]) -> float:
    """Every page shows which cards are in, or who is still waited for."""
    changes = [partial(_differs, _cards(page.state)) for page in pages]
    tapped = time.monotonic()
    await phone.tap("flip", f"option {card}")
    arrivals = [await page.until(change) for page, change in zip(pages, changes, strict=True)]
    return max(arrivals) - tapped


async def _the_next_turn(pages: list[Page]) -> None:
    """The box leaves a moment to correct the last card, which is no part of a tap's time."""
    changes = [partial(_differs, _cards(page.state)) for page in pages]
    for page, change in zip(pages, changes, strict=True):
        await page.until(change)


def _cards(state: State) -> object:
    return state["board"]["places"] if "board" in state else state["view"]["stage"]


def _differs(before: object, state: State) -> bool:
    return _cards(state) != before
