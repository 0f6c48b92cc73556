"""The pages' thread: which pages there are, and where they are served."""

import asyncio
import socket
import threading
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from companion.core.loop import Loop
from companion.devices.simulated import Wires
from companion.surfaces.web.backup_routes import BackupRoutes
from companion.surfaces.web.listener import Listener, is_loopback
from companion.surfaces.web.network_listener import NetworkListener
from companion.surfaces.web.phone_routes import PhoneRoutes
from companion.surfaces.web.shared_state import BoxStatus, GameAccess
from companion.surfaces.web.static_files import asset_routes
from companion.surfaces.web.virtual_panel import VirtualPanel


class ServerThread:
    """The asyncio loop that serves every page.

    `run` takes over its thread. Any other may call `changed`, and the main loop `stop`.
    """

    def __init__(
        self,
        loop: Loop,
        wires: Wires | None,
        status: Callable[[], BoxStatus],
        game: GameAccess,
    ) -> None:
        self._runner = asyncio.Runner()
        self._asyncio = self._runner.get_loop()
        self._stopping = asyncio.Event()
        self._stopped = threading.Event()
        self._refresh_due = False
        self._panel = VirtualPanel(loop, wires, game, status, self.changed)
        self._phones = PhoneRoutes(game, loop, status)
        self._network = NetworkListener(self._phones, game, loop)
        self._backups = BackupRoutes(game, loop)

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
        owners = [*asset_routes("panel"), *self._panel.routes(), *self._backups.routes()]
        listener = Listener([*owners, *self._phones.routes()], is_loopback)
        async with AsyncExitStack() as stack:
            await listener.open(loopback)
            stack.push_async_callback(listener.close)
            self._network.start(loopback.getsockname()[1], find_address)
            stack.push_async_callback(self._network.stop)
            await self._stopping.wait()

    def _refresh(self) -> None:
        self._refresh_due = False
        self._panel.refresh()
        self._phones.feed.refresh()
        self._network.refresh()

    def _call(self, job: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._asyncio.call_soon_threadsafe(job)
