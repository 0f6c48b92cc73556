"""The routes for phones and a TV, which loopback and the network both get."""

from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import hdrs, web

from companion.base.loop import Loop
from companion.phones.hub import TABLE
from companion.phones.seating import CODE_LENGTH, Door
from companion.web import limits
from companion.web.bulletin import Bulletin
from companion.web.files import asset_routes, page_route, page_text
from companion.web.party import Party
from companion.web.party.feeds import Feeds
from companion.web.party.gate import Gate, name_the_phone, phone_of
from companion.web.party.nights import Nights
from companion.web.party.sounds import Sounds

_SHELL = "page.shell-"
_NUMBER = "{number:[0-9]{1,9}}"


class Site:
    def __init__(self, party: Party, loop: Loop, bulletin: Callable[[], Bulletin]) -> None:
        self.hub = party.hub
        self._wording = party.wording
        self._feed = Feeds(party, loop, bulletin).feed
        self._nights = Nights(party)
        self._sounds = Sounds(party, loop)
        self._play = page_text("play/index.html")

    def routes(self, door: Door | None = None) -> list[web.RouteDef]:
        """Behind a `door`, nothing of the game is told to a page that has not given the code."""
        gate = Gate(door)

        def guarded(
            path: str, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
        ) -> web.RouteDef:
            async def check(request: web.Request) -> web.StreamResponse:
                gate.check(request)
                return await handler(request)

            return web.get(path, check)

        return [
            *asset_routes("play", "table"),
            page_route("/play", "play/index.html"),
            page_route("/table", "table/index.html"),
            web.get("/_/hello", partial(self._hello, gate)),
            guarded("/_/play", self._phone),
            guarded("/_/table", partial(self._feed.serve, topic=TABLE)),
            guarded(f"/_/sound/{_NUMBER}", self._sounds.serve),
            guarded("/nights", partial(self._nights.index, gate)),
            guarded(f"/nights/{_NUMBER}", partial(self._nights.night, gate)),
            *(
                [web.get(f"/{{code:[A-Za-z]{{{CODE_LENGTH}}}}}", partial(self._join, gate))]
                if door
                else []
            ),
        ]

    def refresh(self) -> None:
        self._feed.refresh()

    def close(self) -> None:
        self._sounds.close()

    async def _hello(self, gate: Gate, request: web.Request) -> web.Response:
        """What a page asks before it opens its feed."""
        words = {
            key.removeprefix(_SHELL): lines[0]
            for key, lines in self._wording.pack.lines.items()
            if key.startswith(_SHELL)
        }
        response = web.json_response({"admitted": gate.admits(request), "words": words})
        name_the_phone(request, response)
        return response

    async def _phone(self, request: web.Request) -> web.StreamResponse:
        if phone := phone_of(request):
            return await self._feed.serve(request, phone)
        raise web.HTTPForbidden(text="A phone needs cookies to keep its seat.")

    async def _join(self, gate: Gate, request: web.Request) -> web.Response:
        """Where the QR code leads. A wrong code gets the page that asks for the right one."""
        status = gate.try_code(request, request.match_info["code"])
        if status == web.HTTPOk.status_code:
            response = web.Response(status=303, headers={hdrs.LOCATION: "/play"})
            gate.let_in(response)
            return response
        response = web.Response(status=status, text=self._play, content_type="text/html")
        if status == web.HTTPTooManyRequests.status_code:
            response.headers[hdrs.RETRY_AFTER] = str(limits.SECONDS_A_GUESS)
        return response
