"""Server-sent events, for a page whose WebSocket does not open. It sends its messages by POST."""

import asyncio
import secrets
import time
from contextlib import suppress

from aiohttp import hdrs, web

from companion.surfaces.web import limits

CONTENT_TYPE = "text/event-stream"
# aiohttp does not tell a handler that its page has hung up.
_LOOK_SECONDS = 0.25


class EventStream:
    """One response that stays open. Its first event is `name`, which the page gives with a POST."""

    def __init__(self, request: web.Request) -> None:
        self.name = secrets.token_hex(16)
        self.response = web.StreamResponse(headers={hdrs.CONTENT_TYPE: CONTENT_TYPE})
        self.open = True
        self._request = request
        self._heard_at = time.monotonic()
        self._pinged = False

    async def start(self) -> None:
        await self.response.prepare(self._request)
        await self.send(self.name, "name")

    async def send(self, line: str, event: str = "message") -> None:
        await self.response.write(f"event: {event}\ndata: {line}\n\n".encode())

    def heard(self) -> None:
        self._heard_at, self._pinged = time.monotonic(), False

    async def until_over(self) -> None:
        """Until it is closed, or the page hangs up or answers no ping, as with a WebSocket."""
        with suppress(ConnectionError, TimeoutError):
            while self.open and self._request.transport:
                quiet = (time.monotonic() - self._heard_at) / limits.HEARTBEAT_SECONDS
                if quiet > 1.5 and self._pinged:
                    return
                if quiet > 1 and not self._pinged:
                    self._pinged = True
                    await asyncio.wait_for(self.send("", "ping"), limits.HEARTBEAT_SECONDS / 2)
                await asyncio.sleep(_LOOK_SECONDS)
