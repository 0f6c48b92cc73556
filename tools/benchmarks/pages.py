"""Pages without a browser, which open their feeds and answer them as the real ones do."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import aiohttp

from tools.benchmarks.figures import Unmeasured

State = dict[str, Any]
_PATIENCE = 20


class Page:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.state: State = {}
        self._socket = socket
        self._arrived_at = 0.0
        self._changed = asyncio.Event()

    async def follow(self) -> None:
        async for message in self._socket:
            self._arrived_at, self.state = time.monotonic(), json.loads(message.data)
            self._changed.set()
            await self._socket.send_str("")

    async def until(self, condition: Callable[[State], object]) -> float:
        """Give the time at which a state that meets it arrived."""
        while not (self.state and condition(self.state)):
            self._changed.clear()
            await self._changed.wait()
        return self._arrived_at

    def offers(self, group: str) -> State | None:
        return next((each for each in self.state["view"]["groups"] if each["name"] == group), None)

    async def tap(self, group: str, label: str, value: str | None = None) -> None:
        """The control goes by its label or its name."""
        offer = self.offers(group)
        if not offer:
            raise Unmeasured(f"A phone does not offer {group!r}.")
        names = (each["name"] for each in offer["controls"] if each.get("label") == label)
        message = {"tap": [group, next(names, label)], "moment": offer["moment"], "value": value}
        await self._socket.send_json(message | {key: self.state[key] for key in ("ticket", "taps")})


class Browsers:
    """Each page that is opened has cookies of its own."""

    def __init__(self, url: str, stack: AsyncExitStack) -> None:
        self._url = url
        self._stack = stack

    async def open(self, feed: str, *paths: str) -> Page:
        """Fetch the paths, then follow the feed."""
        session = aiohttp.ClientSession(
            self._url, cookie_jar=aiohttp.CookieJar(unsafe=True), raise_for_status=True
        )
        await self._stack.enter_async_context(session)
        for path in (*paths, "/_/hello"):
            async with session.get(path) as response:
                await response.read()
        page = Page(await session.ws_connect(feed))
        self._stack.callback(asyncio.create_task(page.follow()).cancel)
        async with asyncio.timeout(_PATIENCE):
            await page.until(bool)
        return page

    async def open_one_of_each(self) -> None:
        await self.open("/_/panel", "/")
        await self.open("/_/play", "/play")
        await self.open("/_/table", "/table", "/nights", "/nights/1")


@asynccontextmanager
async def browsers(url: str) -> AsyncIterator[Browsers]:
    try:
        async with AsyncExitStack() as stack:
            yield Browsers(url, stack)
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Unmeasured(f"A page was not answered: {error!r}") from error
