"""The listener on the local network, which exists only while phones are switched on."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aiohttp import web

from companion.core.errors import UserError
from companion.core.loop import Loop
from companion.core.words import Text, show
from companion.live.phone_access import Invitation, JoinCode
from companion.settings.hotspot import default_hotspot_path, load_hotspot
from companion.surfaces.web import limits
from companion.surfaces.web.hotspot_watch import HotspotWatch
from companion.surfaces.web.invitation import invitation
from companion.surfaces.web.listener import Listener
from companion.surfaces.web.phone_routes import PhoneRoutes
from companion.surfaces.web.shared_state import GameAccess
from companion.surfaces.web.sockets import listen

LOOK_AGAIN_SECONDS = 2.0
"""Wi-Fi may come up after the box does, or hand it another address."""


class NetworkListener:
    """A `Listener` that is opened afresh whenever the join code or the address changes."""

    def __init__(self, routes: PhoneRoutes, game: GameAccess, loop: Loop) -> None:
        self._routes = routes
        self._open_pages = game.open_pages
        self._loop = loop
        self._wake = asyncio.Event()
        self._stopping = False
        self._join_code: JoinCode | None = None
        self._listener: Listener | None = None
        self._open_as: tuple[JoinCode | None, str | None] | None = None
        self._told: Invitation | Text | None = None
        self._hotspot = HotspotWatch(lambda *news: loop.post(partial(game.report, *news)))

    def start(self, port: int, find_address: Callable[[], str | None]) -> None:
        self._following = asyncio.create_task(self._follow(port, find_address))

    def refresh(self) -> None:
        if self._open_pages.access.join_code != self._join_code:
            self._wake.set()

    async def stop(self) -> None:
        self._stopping = True
        self._wake.set()
        await self._following

    async def _follow(self, port: int, find_address: Callable[[], str | None]) -> None:
        while not self._stopping:
            self._wake.clear()
            join_code = self._open_pages.access.join_code
            if join_code != self._join_code:
                self._join_code, self._told = join_code, None
            address = None
            with suppress(OSError):
                address = find_address() if join_code else None
            if (join_code, address) != self._open_as:
                await self._close()
                if join_code:
                    self._tell(await self._open(join_code, address, port))
            if self._listener and isinstance(self._told, Invitation) and self._told.wifi:
                self._hotspot.look(address, self._listener.visitors)
            else:
                self._hotspot.look(None, ())
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), LOOK_AGAIN_SECONDS if join_code else None)
        await self._close()

    async def _open(self, join_code: JoinCode, address: str | None, port: int) -> Invitation | Text:
        if address is None:
            return show("phones-no-network")
        try:
            listening = listen(address, port)
        except UserError:
            return show("phones-no-port", n=port)
        names = (address, f"{socket.gethostname().partition('.')[0].lower()}.local")
        routes = [web.get("/", _to_play), *self._routes.routes(join_code)]
        self._listener = Listener(routes, names.__contains__, limits.CONNECTIONS_FROM_ONE)
        await self._listener.open(listening)
        self._open_as = (join_code, address)
        return invitation(f"{address}:{port}", join_code.code, load_hotspot(default_hotspot_path()))

    async def _close(self) -> None:
        listener, self._listener, self._open_as = self._listener, None, None
        if listener:
            await listener.close()

    def _tell(self, news: Invitation | Text) -> None:
        if news != self._told:
            self._told = news
            self._loop.post(partial(self._open_pages.reachable, news))


async def _to_play(request: web.Request) -> web.Response:
    raise web.HTTPSeeOther("/play")
