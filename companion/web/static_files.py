"""The files under static/. Each gets a route of its own, so no request ever names a path."""

from pathlib import Path

from aiohttp import web

_STATIC = Path(__file__).with_name("static")
# Not the system's table, in which a script may be plain text, and then a browser will not run it.
_ASSET_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def page_route(url: str, file: str) -> web.RouteDef:
    return _route(url, _STATIC / file, "text/html")


def page_text(file: str) -> str:
    return (_STATIC / file).read_text("utf-8")


def asset_routes(*folders: str) -> list[web.RouteDef]:
    return [
        _route(f"/_/{path.relative_to(_STATIC).as_posix()}", path, _ASSET_TYPES[path.suffix])
        for folder in folders
        for path in (_STATIC / folder).iterdir()
        if path.suffix in _ASSET_TYPES
    ]


def _route(url: str, path: Path, content_type: str) -> web.RouteDef:
    body = path.read_bytes()

    async def send(request: web.Request) -> web.Response:
        return web.Response(body=body, content_type=content_type, charset="utf-8")

    return web.get(url, send)
