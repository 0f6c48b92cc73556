"""The routes /nights and /nights/N."""

import asyncio
import time
from collections.abc import Callable

from aiohttp import hdrs, web

from companion.core.errors import UserError
from companion.core.record_line import write
from companion.core.words import Text, page
from companion.phrases import Wording
from companion.recap import CSP, Links, nights_page, notice_page, recap_page
from companion.recap.chapter import recap
from companion.recap.summary import SUMMARY_LINES
from companion.storage import StoredNight, read_night, read_nights
from companion.surfaces.web import limits
from companion.surfaces.web.join_auth import JoinAuth, phone_id
from companion.surfaces.web.page_language import readers_wording
from companion.surfaces.web.shared_state import GameAccess


class _NoSuchNight(Exception):
    """The night is not stored, or is not this reader's to see."""


class RecapRoutes:
    """The recaps' handlers. The network is shown only tonight, but for the host's phone."""

    def __init__(self, game: GameAccess) -> None:
        self._game = game
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._rested_at = 0.0

    async def index(self, auth: JoinAuth, request: web.Request) -> web.Response:
        wording, ways_on = readers_wording(request, self._game.wording), _ways_on(auth)
        every_night = self._sees_every_night(auth, request)

        def make() -> str:
            if not every_night:
                raise web.HTTPSeeOther(_link(self._tonight().number))
            nights = read_nights(self._game.data_dir, SUMMARY_LINES)
            return nights_page(nights, self._game.book, wording, _link, ways_on)

        return await self._serve(make, wording, ways_on)

    async def night(self, auth: JoinAuth, request: web.Request) -> web.Response:
        number, saving = int(request.match_info["number"]), "download" in request.query
        game, every_night = self._game, self._sees_every_night(auth, request)
        wording = readers_wording(request, game.wording)
        ways_on = _ways_on(auth) | ({"/nights": recap("nights")} if every_night else {})

        def make() -> str:
            stored = read_night(game.data_dir, number) if every_night else self._tonight()
            if stored is None or stored.number != number:
                raise _NoSuchNight
            download, links = (None, None) if saving else (f"{_link(number)}?download", ways_on)
            return recap_page(stored, game.book, game.chapters, wording, download, links)

        response = await self._serve(make, wording, ways_on)
        if saving and response.status == web.HTTPOk.status_code:
            response.headers[hdrs.CONTENT_DISPOSITION] = (
                f'attachment; filename="night-{number}.html"'
            )
        return response

    def _sees_every_night(self, auth: JoinAuth, request: web.Request) -> bool:
        host = self._game.open_pages.access.host
        return not auth.join_code or (host is not None and host == phone_id(request))

    async def _serve(
        self, make: Callable[[], str], wording: Wording, ways_on: Links
    ) -> web.Response:
        """One at a time, and for half the time at most, since it competes with the count."""

        async def notice(key: str, status: int) -> web.Response:
            return _html(await asyncio.to_thread(notice_page, page(key), wording, ways_on), status)

        if self._waiting >= limits.RECAPS_WAITING:
            return await notice("busy", web.HTTPServiceUnavailable.status_code)
        self._waiting += 1
        try:
            async with self._turn:
                await asyncio.sleep(self._rested_at - time.monotonic())
                began = time.monotonic()
                try:
                    text = await asyncio.to_thread(make)
                finally:
                    self._rested_at = 2 * time.monotonic() - began
        except _NoSuchNight:
            return await notice("no-night", web.HTTPNotFound.status_code)
        except UserError:
            return await notice("unreadable", web.HTTPServiceUnavailable.status_code)
        finally:
            self._waiting -= 1
        return _html(text, web.HTTPOk.status_code)

    def _tonight(self) -> StoredNight:
        """The latest on disk may be an older night, if tonight has not begun or is not saved."""
        stored, opening = read_night(self._game.data_dir), self._game.open_pages.opening
        if not (stored and opening and stored.lines[0].text == write(opening)):
            raise _NoSuchNight
        return stored


def _html(text: str, status: int) -> web.Response:
    headers = {"Content-Security-Policy": CSP}
    return web.Response(text=text, status=status, content_type="text/html", headers=headers)


def _ways_on(auth: JoinAuth) -> dict[str, Text]:
    """Only a browser on the box itself has the panel."""
    links = {"/play": recap("to-play"), "/table": recap("to-table")}
    return links if auth.join_code else links | {"/": recap("to-panel")}


def _link(number: int) -> str:
    return f"/nights/{number}"
