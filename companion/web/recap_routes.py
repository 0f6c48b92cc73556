"""The routes /nights and /nights/N."""

import asyncio
import time
from collections.abc import Callable, Collection
from dataclasses import replace

from aiohttp import hdrs, web

from companion.base.errors import UserError
from companion.engine.history import UNDO
from companion.engine.record_line import write
from companion.games import BOOK, CHAPTERS
from companion.phones.views import page
from companion.phrases import Wording
from companion.recap import CSP, Links, nights_page, notice_page, recap_page
from companion.recap.chapter import recap
from companion.recap.summary import SUMMARY_LINES
from companion.storage import StoredLine, StoredNight, read_night, read_nights
from companion.web import limits
from companion.web.join_auth import JoinAuth
from companion.web.page_language import readers_wording
from companion.web.shared_state import GameAccess


class _NoSuchNight(Exception):
    """The night is not stored, or is not this reader's to see."""


class RecapRoutes:
    """The recaps' handlers. The network is shown only tonight, less its private lines."""

    def __init__(self, game: GameAccess) -> None:
        self._game = game
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._rested_at = 0.0

    async def index(self, auth: JoinAuth, request: web.Request) -> web.Response:
        wording = readers_wording(request, self._game.wording)

        def make() -> str:
            if auth.join_code:
                raise web.HTTPSeeOther(_link(self._tonight().number))
            nights = read_nights(self._game.data_dir, SUMMARY_LINES)
            return nights_page(nights, BOOK, wording, _link, _ways_on(auth, to_the_list=False))

        return await self._serve(make, wording, _ways_on(auth, to_the_list=False))

    async def night(self, auth: JoinAuth, request: web.Request) -> web.Response:
        number, saving = int(request.match_info["number"]), "download" in request.query
        wording = readers_wording(request, self._game.wording)

        def make() -> str:
            stored = self._tonight() if auth.join_code else read_night(self._game.data_dir, number)
            if stored is None or stored.number != number:
                raise _NoSuchNight
            if saving:
                return recap_page(stored, BOOK, CHAPTERS, wording)
            return recap_page(stored, BOOK, CHAPTERS, wording, f"{_link(number)}?download", ways_on)

        ways_on = _ways_on(auth, to_the_list=True)
        response = await self._serve(make, wording, ways_on)
        if saving and response.status == web.HTTPOk.status_code:
            response.headers[hdrs.CONTENT_DISPOSITION] = (
                f'attachment; filename="night-{number}.html"'
            )
        return response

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
        registry, stored = self._game.registry, read_night(self._game.data_dir)
        opening = registry.opening
        if not (stored and opening and stored.lines[0].text == write(opening)):
            raise _NoSuchNight
        return _without(registry.private, stored)


def _html(text: str, status: int) -> web.Response:
    headers = {"Content-Security-Policy": CSP}
    return web.Response(text=text, status=status, content_type="text/html", headers=headers)


def _ways_on(auth: JoinAuth, *, to_the_list: bool) -> Links:
    """Only a browser on the box itself has the panel, and other nights than this one."""
    links = {"/play": recap("to-play"), "/table": recap("to-table")}
    if not auth.join_code:
        links["/"] = recap("to-panel")
        links |= {"/nights": recap("nights")} if to_the_list else {}
    return links


def _link(number: int) -> str:
    return f"/nights/{number}"


def _without(verbs: Collection[str], stored: StoredNight) -> StoredNight:
    """A line that is left out takes with it the undo that took it back."""
    kept: list[StoredLine] = []
    in_force: list[bool] = []
    for line in stored.lines:
        if line.text == UNDO.verb:
            shown = in_force.pop() if in_force else True
        else:
            in_force.append(shown := line.text.partition(" ")[0] not in verbs)
        if shown:
            kept.append(line)
    return replace(stored, lines=tuple(kept))
