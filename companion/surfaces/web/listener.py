"""A listening socket, with its limits on connections and its guards against other sites."""

import asyncio
import logging
import re
import socket
from collections.abc import Callable, Iterable
from weakref import WeakSet

from aiohttp import hdrs, web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from companion.surfaces.web import limits

_HOST = re.compile(r"(?P<name>[a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    # An upgraded box must never be driven by the last version's scripts.
    "Cache-Control": "no-store",
}
"""On every response, unless it has its own."""

_BUSY = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"Too many pages are open on this box. Close one."
)

_log = logging.getLogger(__name__)
# aiohttp logs a traceback for a malformed request, though it has answered it properly.
_log.addFilter(lambda it: not (it.exc_info and isinstance(it.exc_info[1], HttpProcessingError)))


class Listener:
    """One socket with its own routes and host names. No other route can be reached through it."""

    def __init__(
        self,
        routes: Iterable[web.RouteDef],
        knows_host: Callable[[str], bool],
        most_from_one: int = limits.CONNECTIONS,
    ) -> None:
        self.visitors: set[str | None] = set()
        """The addresses that have asked for anything."""
        self._knows_host = knows_host
        self._most_from_one = most_from_one
        self._silent: set[asyncio.BaseTransport | None] = set()
        self._answering: WeakSet[asyncio.Task[object]] = WeakSet()
        app = web.Application(middlewares=[self._guard], client_max_size=limits.MESSAGE_BYTES)
        app.add_routes(routes)
        app.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(app, access_log=None, logger=_log, shutdown_timeout=0.25)

    async def open(self, listening: socket.socket) -> None:
        await self._runner.setup()
        self._accepting = await asyncio.get_running_loop().create_server(
            lambda: _PendingConnection(self._admit), sock=listening
        )

    async def close(self) -> None:
        """Hang up with no goodbyes, which a page that has frozen would never answer."""
        self._accepting.close()
        for connection in self._http.connections:
            if connection.transport:
                connection.transport.abort()
        # aiohttp would wait for them, and logs an error if one ends just as it gives up.
        for answering in self._answering:
            answering.cancel()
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
        self.visitors.add(request.remote)
        if task := asyncio.current_task():
            self._answering.add(task)
        # One request to a connection, so that only a live page keeps a place.
        try:
            _refuse_other_sites(request, self._knows_host)
            response = await handler(request)
        except web.HTTPException as refusal:
            refusal.force_close()
            raise
        response.force_close()
        return response


class _PendingConnection(asyncio.Protocol):
    """A new connection that is not yet let in, since aiohttp has no limit of its own."""

    def __init__(self, admit: Callable[[asyncio.Transport], None]) -> None:
        self._admit = admit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._admit(transport)


def is_loopback(name: str) -> bool:
    return name in ("127.0.0.1", "localhost", "[::1]")


def _refuse_other_sites(request: web.Request, knows_host: Callable[[str], bool]) -> None:
    """Keep out another site that is open in the same browser as ours.

    A foreign Host is a name rebound to our address; a foreign Origin is another site's script.
    The port in Host may be any, so that the pages can be reached through an SSH tunnel.
    """
    host = request.headers.get(hdrs.HOST, "").lower()
    found = _HOST.fullmatch(host)
    if not found or not knows_host(found["name"]):
        raise web.HTTPForbidden(text="The box does not go by that name. Use the address it gave.")
    if any(origin.lower() != f"http://{host}" for origin in request.headers.getall("Origin", ())):
        raise web.HTTPForbidden(text="Only the box's own pages may talk to it.")


def _peer(transport: asyncio.Transport | None) -> str | None:
    peer = transport.get_extra_info("peername") if transport else None
    return peer[0] if peer else None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
