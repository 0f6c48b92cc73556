"""The pages' thread: which pages there are, and where they are served."""

import asyncio
import socket
import threading
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from companion.base.loop import Loop
from companion.devices.simulated import Wires
from companion.phrases import DEFAULT_PACK, Wording, load_pack
from companion.web.listener import Listener, is_loopback
from companion.web.network_listener import NetworkListener
from companion.web.phone_routes import PhoneRoutes
from companion.web.shared_state import BoxStatus, GameAccess
from companion.web.static_files import asset_routes, shared_routes
from companion.web.virtual_panel import VirtualPanel


class ServerThread:
    """The asyncio loop that serves every page.

    `run` takes over its thread. Any other may call `changed`, and the main loop `stop`.
    """

    def __init__(
        self,
        loop: Loop,
        wires: Wires | None,
        status: Callable[[], BoxStatus],
        game: GameAccess | None,
    ) -> None:
        self._runner = asyncio.Runner()
        self._asyncio = self._runner.get_loop()
        self._stopping = asyncio.Event()
        self._stopped = threading.Event()
        self._refresh_due = False
        wording = game.wording if game else Wording(load_pack(DEFAULT_PACK, ()))
        self._panel = VirtualPanel(loop, wires, wording, status, self.changed)
        self._phones = PhoneRoutes(game, loop, status) if game else None
        self._network = (
            NetworkListener(self._phones, game.registry, loop) if game and self._phones else None
        )

    def run(self, loopback: socket.socket, find_address: Callable[[], str | None]) -> None:
        try:
            with self._runner:
                self._runner.run(self._serve(loopback, find_address))
        finally:
            self._stopped.set()

    def changed(self) -> None:
        """Bring the pages up to date. A run of changes costs one wake-up."""
        if not self._refresh_due:
            self._refresh_due = True
            self._call(self._refresh)

    def stop(self, timeout: float) -> None:
        self._call(self._stopping.set)
        self._stopped.wait(timeout)
        self._panel.close()

    async def _serve(self, loopback: socket.socket, find_address: Callable[[], str | None]) -> None:
        routes = [*shared_routes(), *asset_routes("panel"), *self._panel.routes()]
        listener = Listener(
            [*routes, *(self._phones.routes() if self._phones else ())], is_loopback
        )
        async with AsyncExitStack() as stack:
            await listener.open(loopback)
            stack.push_async_callback(listener.close)
            if self._network:
                self._network.start(loopback.getsockname()[1], find_address)
                stack.push_async_callback(self._network.stop)
            await self._stopping.wait()

    def _refresh(self) -> None:
        self._refresh_due = False
        self._panel.refresh()
        if self._phones and self._network:
            self._phones.feed.refresh()
            self._network.refresh()

    def _call(self, job: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._asyncio.call_soon_threadsafe(job)
