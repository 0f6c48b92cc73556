"""Keeping other sites out, when one of them is open in the same browser as ours."""

import re
from collections.abc import Callable

from aiohttp import hdrs, web

_HOST = re.compile(r"(?P<name>[a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    # An upgraded box must never be driven by the last version's scripts.
    "Cache-Control": "no-store",
}
"""On every response, unless it has its own."""


def is_loopback(name: str) -> bool:
    return name in ("127.0.0.1", "localhost", "[::1]")


def refuse_strangers(request: web.Request, knows_host: Callable[[str], bool]) -> None:
    """A foreign Host is a name rebound to our address; a foreign Origin is another site's script.

    The port in Host may be any, so that the pages can be reached through an SSH tunnel.
    """
    host = request.headers.get(hdrs.HOST, "").lower()
    found = _HOST.fullmatch(host)
    if not found or not knows_host(found["name"]):
        raise web.HTTPForbidden(text="The box does not go by that name. Use the address it gave.")
    if any(origin.lower() != f"http://{host}" for origin in request.headers.getall("Origin", ())):
        raise web.HTTPForbidden(text="Only the box's own pages may talk to it.")
