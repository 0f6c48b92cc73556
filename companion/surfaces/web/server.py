"""The web server as the main loop sees it."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from companion.core.loop import Loop
from companion.surfaces.web.shared_state import BoxStatus, GameAccess
from companion.surfaces.web.sockets import LOOPBACK, listen, own_address

if TYPE_CHECKING:
    from companion.devices.simulated import Wires
    from companion.surfaces.web.server_thread import ServerThread

_CLOSE_SECONDS = 1.0

_log = logging.getLogger(__name__)


class PageServer:
    """The main loop's handle on the server's thread.

    It claims the port at once, or raises `UserError`. Port 0 takes a free one.

    Every method is called on the main loop, and none waits for a browser. `find_address` gives the
    one at which phones reach the box, and is asked only while they are switched on.
    """

    def __init__(
        self, port: int, loop: Loop, find_address: Callable[[], str | None] = own_address
    ) -> None:
        self.game: GameAccess
        """Set before `start`, by a box that is built only once the port is its own."""
        self._find_address = find_address
        self._socket = listen(LOOPBACK, port)
        self.url = f"http://{LOOPBACK}:{self._socket.getsockname()[1]}/"
        self._loop = loop
        self._status = BoxStatus()
        self._lock = threading.Lock()
        self._server: ServerThread | None = None
        self._closed = False

    def start(self, wires: Wires | None) -> None:
        """Begin to serve. With no wires the box is a real one, and the page has no keys."""
        threading.Thread(target=self._serve, args=(wires,), name="pages", daemon=True).start()

    def caption(self, text: str) -> None:
        """A sentence starts."""
        self._publish(self._status.with_caption(text))

    def number(self, n: int | None) -> None:
        """A second of the count starts, or with None, the count is over."""
        self._publish(replace(self._status, number=n))

    def screen(self, words: str) -> None:
        """What the display says, for a screen reader, which cannot read its pixels."""
        self._publish(replace(self._status, screen=words))

    def warn(self, part: str, problem: str | None) -> None:
        """A part has failed, or with None, is back."""
        self._publish(self._status.with_warning(part, problem))

    def changed(self) -> None:
        """Something that the pages read for themselves has changed."""
        if server := self._server:
            server.changed()

    def close(self) -> None:
        """Drop every page, let go of their keys and free the port. Safe to call twice."""
        with self._lock:
            self._closed = True
            server, self._server = self._server, None
        if server:
            server.stop(_CLOSE_SECONDS)
        else:
            self._socket.close()

    def _publish(self, status: BoxStatus) -> None:
        self._status = status
        self.changed()

    def _serve(self, wires: Wires | None) -> None:
        try:
            # Here, because importing aiohttp takes longer than the box may take to start.
            from companion.surfaces.web.server_thread import ServerThread

            with self._lock:
                if self._closed:
                    return
                server = self._server = ServerThread(
                    self._loop, wires, lambda: self._status, self.game
                )
            server.run(self._socket, self._find_address)
        except Exception:
            _log.exception("The pages have stopped; the box carries on.")
        finally:
            self._socket.close()
