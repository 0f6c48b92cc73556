"""How long the plain `companion` command takes to start, and what it takes once it has."""

import asyncio
import time
from collections.abc import Iterator
from statistics import median

from tools.benchmarks.box import Box, running
from tools.benchmarks.environment import Environment
from tools.benchmarks.figures import Figure
from tools.benchmarks.pages import browsers
from tools.benchmarks.usage import children, cpu_seconds, memory_of

_FIRST_START_MB = 120
_STARTS = 10
_LAST_CLIPS_ORDERED = 6.0
_REST_SECONDS = 20
_DIMMED_BY = 130


def first_start(environment: Environment) -> Figure:
    """It also renders the players' rare names, which every part needs."""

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
    seconds = []
    for _ in range(_STARTS):
        with running(environment) as box:
            seconds.append(box.all("ready")[0].at - box.launched)
    note = f"median {median(seconds):.2f}"
    yield Figure("Start to `ready`, at worst", max(seconds), "s", 1, note)


def rest(environment: Environment) -> Iterator[Figure]:
    async def share_of_a_core(box: Box) -> float:
        since, used = time.monotonic(), cpu_seconds(box.process.pid)
        await asyncio.sleep(_REST_SECONDS)
        return 100 * (cpu_seconds(box.process.pid) - used) / (time.monotonic() - since)

    async def once_dimmed(box: Box) -> float:
        async with browsers(box.url) as pages:
            await pages.open_one_of_each()
            await rendered(box)
            await asyncio.sleep(box.all("ready")[0].at + _DIMMED_BY - time.monotonic())
            return await share_of_a_core(box)

    with running(environment) as box:
        dimmed = asyncio.run(once_dimmed(box))
    yield Figure("At rest with the screen dimmed, of one core", dimmed, "%", 0.2)


async def rendered(box: Box) -> None:
    """The speech process ends when it has no more to do."""
    await asyncio.sleep(_LAST_CLIPS_ORDERED)
    await asyncio.to_thread(
        box.wait_until, lambda: not children(box.process.pid), "finish rendering"
    )
