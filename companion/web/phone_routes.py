"""The routes for phones and a TV, which loopback and the network both get."""

from collections.abc import Callable
from functools import partial

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from companion.base.loop import Loop
from companion.live.phone_access import CODE_LENGTH, JoinCode
from companion.phones.registry import TABLE
from companion.phones.views import page
from companion.web import limits
from companion.web.join_auth import JoinAuth, phone_id, set_phone_cookie
from companion.web.page_language import PageFile, preferred_language, readers_wording, script_words
from companion.web.phone_feed import PhoneFeed
from companion.web.recap_routes import RecapRoutes
from companion.web.shared_state import BoxStatus, GameAccess
from companion.web.static_files import asset_routes
from companion.web.tv_sound import TvSound

_SHELL = "page.shell-"
_NUMBER = "{number:[0-9]{1,9}}"


class PhoneRoutes:
    """The table of routes, and the small handlers by which a page joins.

    A phone reads in its browser's language. The scoreboard is everybody's, so it keeps the box's.
    """

    def __init__(self, game: GameAccess, loop: Loop, status: Callable[[], BoxStatus]) -> None:
        self._wording = game.wording
        self.feed = PhoneFeed(game, loop, status)
        self._recaps = RecapRoutes(game)
        self._sound = TvSound(game.speaker)
        self._play, self._board = PageFile("play/index.html"), PageFile("table/index.html")

    def routes(self, join_code: JoinCode | None = None) -> list[web.RouteDef]:
        """With a `join_code`, nothing of the game is told to a page that has not given it."""
        auth = JoinAuth(join_code)

        def guarded(
            path: str, handler: Handler, route: Callable[[str, Handler], web.RouteDef] = web.get
        ) -> web.RouteDef:
            async def check(request: web.Request) -> web.StreamResponse:
                if not auth.admits(request):
                    raise web.HTTPForbidden(text=self._written(request, "needs-the-code"))
                return await handler(request)

            return route(path, check)

        return [
            *asset_routes("play", "table"),
            web.get("/play", self._play_page),
            web.get("/table", self._table_page),
            web.get("/_/hello", partial(self._hello, auth)),
            *(guarded("/_/play", self._phone, route) for route in (web.get, web.post)),
            *(guarded("/_/table", self._table, route) for route in (web.get, web.post)),
            guarded(f"/_/sound/{_NUMBER}", self._sound.serve),
            guarded("/nights", partial(self._recaps.index, auth)),
            guarded(f"/nights/{_NUMBER}", partial(self._recaps.night, auth)),
            *(
                [web.get(f"/{{code:[A-Za-z]{{{CODE_LENGTH}}}}}", partial(self._join, auth))]
                if join_code
                else []
            ),
        ]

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

    async def _table(self, request: web.Request) -> web.StreamResponse:
        return await self.feed.serve(request, TABLE)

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
