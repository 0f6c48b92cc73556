"""The routes for phones and a TV, which loopback and the network both get."""

from collections.abc import Callable
from functools import partial

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from companion.core.loop import Loop
from companion.core.words import page
from companion.live.phone_access import CODE_LENGTH, JoinCode
from companion.surfaces.web import limits
from companion.surfaces.web.join_auth import JoinAuth, phone_id, set_phone_cookie
from companion.surfaces.web.open_pages import TV
from companion.surfaces.web.page_language import (
    PageFile,
    preferred_language,
    readers_wording,
    script_words,
)
from companion.surfaces.web.phone_feed import PhoneFeed
from companion.surfaces.web.recap_routes import RecapRoutes
from companion.surfaces.web.shared_state import BoxStatus, GameAccess
from companion.surfaces.web.static_files import asset_routes, seat_style_route
from companion.surfaces.web.tv_sound import TvSound

_SHELL = "page.shell-"
_NUMBER = "{number:[0-9]{1,9}}"
_CODE = f"{{code:[A-Za-z]{{{CODE_LENGTH}}}}}"


class PhoneRoutes:
    """The table of routes, and the small handlers by which a page joins.

    A phone reads in its browser's language. The TV is everybody's, so it keeps the box's.
    """

    def __init__(self, game: GameAccess, loop: Loop, status: Callable[[], BoxStatus]) -> None:
        self._wording, self._access, self._loop = game.wording, game.open_pages.access, loop
        self.feed = PhoneFeed(game, loop, status)
        self._recaps = RecapRoutes(game)
        self._sound = TvSound(game.speaker)
        self._play, self._board = PageFile("play/index.html"), PageFile("table/index.html")

    def routes(self, join_code: JoinCode | None = None) -> list[web.RouteDef]:
        """With a `join_code`, nothing of the game is told to a page that has not given it."""
        auth = JoinAuth(join_code)

        def guarded(handler: Handler) -> Handler:
            async def check(request: web.Request) -> web.StreamResponse:
                if not auth.admits(request):
                    raise web.HTTPForbidden(text=self._written(request, "needs-the-code"))
                return await handler(request)

            return check

        phone, table = guarded(self._phone), guarded(partial(self._table, auth))
        routes = [
            *asset_routes("shared", "play", "table"),
            seat_style_route(),
            web.get("/play", self._play_page),
            web.get("/table", self._table_page),
            web.get("/_/hello", partial(self._hello, auth)),
            *(method("/_/play", phone) for method in (web.get, web.post)),
            *(method("/_/table", table) for method in (web.get, web.post)),
            web.get(f"/_/sound/{_NUMBER}", guarded(self._sound.serve)),
            web.get("/nights", guarded(partial(self._recaps.index, auth))),
            web.get(f"/nights/{_NUMBER}", guarded(partial(self._recaps.night, auth))),
        ]
        if join_code:
            routes.append(web.get(f"/{_CODE}", partial(self._join, auth)))
        return routes

    async def _play_page(self, request: web.Request) -> web.Response:
        return self._play.response(readers_wording(request, self._wording))

    async def _table_page(self, request: web.Request) -> web.Response:
        return self._board.response(self._wording)

    async def _hello(self, auth: JoinAuth, request: web.Request) -> web.Response:
        """What a page asks before it opens its feed."""
        for_all = request.query.get("feed") == "/_/table"
        wording = self._wording if for_all else readers_wording(request, self._wording)
        words = script_words(wording, _SHELL)
        response = web.json_response({"admitted": auth.admits(request), **words})
        set_phone_cookie(request, response)
        return response

    async def _table(self, auth: JoinAuth, request: web.Request) -> web.StreamResponse:
        """The box is told which browser it is, so that it stays in when a new night starts."""
        browser = phone_id(request) or ""
        self._loop.post(partial(self._access.tv_opened, browser))
        try:
            return await self.feed.serve(request, TV, guest=browser if auth.join_code else None)
        finally:
            self._loop.post(partial(self._access.tv_closed, browser))

    async def _phone(self, request: web.Request) -> web.StreamResponse:
        if phone := phone_id(request):
            return await self.feed.serve(request, phone, preferred_language(request))
        raise web.HTTPForbidden(text=self._written(request, "needs-cookies"))

    def _written(self, request: web.Request, key: str) -> str:
        return readers_wording(request, self._wording).written(page(key))

    async def _join(self, auth: JoinAuth, request: web.Request) -> web.Response:
        """Where the QR code leads. A wrong code gets the page that asks for the right one."""
        status = auth.try_code(request, request.match_info["code"])
        if status == web.HTTPOk.status_code:
            response = web.Response(status=303, headers={hdrs.LOCATION: "/play"})
            auth.let_in(response)
            return response
        response = self._play.response(readers_wording(request, self._wording), status)
        if status == web.HTTPTooManyRequests.status_code:
            response.headers[hdrs.RETRY_AFTER] = str(limits.SECONDS_A_GUESS)
        return response
