"""How long the plain `companion` command takes to start, and what it takes once it has."""

import asyncio
import sys
import time
from collections.abc import Iterator
from statistics import median

from tests.benchmarks.box import Box, running
from tests.benchmarks.environment import Environment
from tests.benchmarks.figures import Figure
from tests.benchmarks.pages import browsers
from tests.benchmarks.usage import children, cost_of, cpu_seconds, memory_of

_FIRST_START_MB = 120
_BARE_IMPORTS = "import gpiozero, gpiozero.pins.mock, luma.oled.device, sqlite3"
_STARTS = 10
_LAST_CLIPS_ORDERED = 6.0
_REST_SECONDS = 20
_DIMMED_BY = 130


def first_start(environment: Environment) -> Figure:
    """It also fills the environment's cache of clips, which every part needs."""

    async def serve(box: Box) -> None:
        async with browsers(box.url) as pages:
            await pages.open_one_of_each()
            await rendered(box)

    with running(environment) as box, memory_of(box.process.pid) as readings:
        asyncio.run(serve(box))
    return Figure(
        "Resident memory at the first start, at most", max(readings), "MB", _FIRST_START_MB
    )


def start(environment: Environment) -> Iterator[Figure]:
    seconds, used, bare = [], [], []
    for _ in range(_STARTS):
        with running(environment) as box:
            seconds.append(box.all("ready")[0].at - box.launched)
            used.append(box.cpu_to_ready)
        bare.append(cost_of([sys.executable, "-c", _BARE_IMPORTS], environment.env).seconds)
    note = f"median {median(seconds):.2f}"
    yield Figure("Start to `ready`, with clips cached, at worst", max(seconds), "s", 1, note)
    measure = "Processor time to `ready`, against the drivers' imports alone"
    note = f"{median(used):.2f} s and {median(bare):.2f} s"
    yield Figure(measure, median(used) / median(bare), "×", 2, note)


def rest(environment: Environment) -> Iterator[Figure]:
    async def share_of_a_core(box: Box) -> float:
        since, used = time.monotonic(), cpu_seconds(box.process.pid)
        await asyncio.sleep(_REST_SECONDS)
        return 100 * (cpu_seconds(box.process.pid) - used) / (time.monotonic() - since)

    async def lit_and_dimmed(box: Box) -> tuple[float, float]:
        async with browsers(box.url) as pages:
            await pages.open_one_of_each()
            await rendered(box)
            lit = await share_of_a_core(box)
            await asyncio.sleep(box.all("ready")[0].at + _DIMMED_BY - time.monotonic())
            return lit, await share_of_a_core(box)

    with running(environment) as box:
        lit, dimmed = asyncio.run(lit_and_dimmed(box))
    yield Figure("At rest, of one core", lit, "%", 1)
    yield Figure("The same once the screen has dimmed", dimmed, "%", 0.2)


async def rendered(box: Box) -> None:
    """The speech process ends when it has no more to do."""
    await asyncio.sleep(_LAST_CLIPS_ORDERED)
    await asyncio.to_thread(
        box.wait_until, lambda: not children(box.process.pid), "finish rendering"
    )
