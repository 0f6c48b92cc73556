"""The files under static/. Each gets a route of its own, so no request ever names a path."""

from pathlib import Path

from aiohttp import web

from companion.recap import SEAT_STYLE

_STATIC = Path(__file__).with_name("static")
# Not the system's table, in which a script may be plain text, and then a browser will not run it.
_ASSET_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def page_text(file: str) -> str:
    return (_STATIC / file).read_text("utf-8")


def shared_routes() -> list[web.RouteDef]:
    """What every page loads."""
    seats = _route("/_/shared/seats.css", SEAT_STYLE.encode(), _ASSET_TYPES[".css"])
    return [seats, *asset_routes("shared")]


def asset_routes(*folders: str) -> list[web.RouteDef]:
    return [
        _route(
            f"/_/{path.relative_to(_STATIC).as_posix()}",
            path.read_bytes(),
            _ASSET_TYPES[path.suffix],
        )
        for folder in folders
        for path in (_STATIC / folder).iterdir()
        if path.suffix in _ASSET_TYPES
    ]


def _route(url: str, body: bytes, content_type: str) -> web.RouteDef:
    async def send(request: web.Request) -> web.Response:
        return web.Response(body=body, content_type=content_type, charset="utf-8")

    return web.get(url, send)
