"""One socket with its own routes and its own names, behind every guard."""

import asyncio
import logging
import socket
from collections.abc import Callable, Iterable

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from companion.web import guards, limits

_BUSY = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"Too many pages are open on this box. Close one."
)

_log = logging.getLogger(__name__)
# aiohttp logs a traceback for a malformed request, though it has answered it properly.
_log.addFilter(lambda it: not (it.exc_info and isinstance(it.exc_info[1], HttpProcessingError)))


class Listener:
    """What is not among its `routes` cannot be reached through it."""

    def __init__(
        self,
        routes: Iterable[web.RouteDef],
        knows_host: Callable[[str], bool],
        most_from_one: int = limits.CONNECTIONS,
    ) -> None:
        self._knows_host = knows_host
        self._most_from_one = most_from_one
        self._silent: set[asyncio.BaseTransport | None] = set()
        app = web.Application(middlewares=[self._guard], client_max_size=limits.MESSAGE_BYTES)
        app.add_routes(routes)
        app.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(app, access_log=None, logger=_log, shutdown_timeout=0.25)

    async def open(self, listening: socket.socket) -> None:
        await self._runner.setup()
        self._accepting = await asyncio.get_running_loop().create_server(
            lambda: _Arrival(self._admit), sock=listening
        )

    async def close(self) -> None:
        """Hang up with no goodbyes, which a page that has frozen would never answer."""
        self._accepting.close()
        for connection in self._http.connections:
            if connection.transport:
                connection.transport.abort()
        await self._runner.cleanup()

    @property
    def _http(self) -> web.Server:
        assert self._runner.server, "the listener is not open"
        return self._runner.server

    def _admit(self, transport: asyncio.Transport) -> None:
        peers = [_peer(connection.transport) for connection in self._http.connections]
        if (
            not self._accepting.is_serving()
            or len(peers) >= limits.CONNECTIONS
            or peers.count(_peer(transport)) >= self._most_from_one
        ):
            transport.write(_BUSY)
            transport.close()
            return
        connection = self._http()
        transport.set_protocol(connection)
        connection.connection_made(transport)
        self._silent.add(transport)
        asyncio.get_running_loop().call_later(limits.REQUEST_SECONDS, self._evict, transport)

    def _evict(self, transport: asyncio.Transport) -> None:
        if transport in self._silent:
            self._silent.remove(transport)
            transport.abort()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._silent.discard(request.transport)
        # One request to a connection, so that only a live page keeps a place.
        try:
            guards.refuse_strangers(request, self._knows_host)
            response = await handler(request)
        except web.HTTPException as refusal:
            refusal.force_close()
            raise
        response.force_close()
        return response


class _Arrival(asyncio.Protocol):
    """Holds a new connection until it is let in, since aiohttp has no limit of its own."""

    def __init__(self, admit: Callable[[asyncio.Transport], None]) -> None:
        self._admit = admit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._admit(transport)


def _peer(transport: asyncio.Transport | None) -> str | None:
    peer = transport.get_extra_info("peername") if transport else None
    return peer[0] if peer else None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in guards.HEADERS.items():
        response.headers.setdefault(name, value)
