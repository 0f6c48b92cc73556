"""The files under static/. Each gets a route of its own, so no request ever names a path."""

from pathlib import Path

from aiohttp import web

from companion.recap import SEAT_STYLE

STATIC = Path(__file__).with_name("static")
# Not the system's table, in which a script may be plain text, and then a browser will not run it.
_ASSET_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def asset_routes(*folders: str) -> list[web.RouteDef]:
    return [
        _route(f"/_/{folder}/{path.name}", path.read_bytes(), _ASSET_TYPES[path.suffix])
        for folder in folders
        for path in (STATIC / folder).iterdir()
        if path.suffix in _ASSET_TYPES
    ]


def seat_style_route() -> web.RouteDef:
    return _route("/_/shared/seats.css", SEAT_STYLE.encode(), _ASSET_TYPES[".css"])


def _route(url: str, body: bytes, content_type: str) -> web.RouteDef:
    async def send(request: web.Request) -> web.Response:
        return web.Response(body=body, content_type=content_type, charset="utf-8")

    return web.get(url, send)
