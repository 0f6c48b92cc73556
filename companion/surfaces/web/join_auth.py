"""The cookies, which no script can read, that say who has joined and which phone is which."""

import re
import secrets
from hmac import compare_digest

from aiohttp import web
from cachetools import LRUCache

from companion.live.phone_access import JoinCode, digest
from companion.surfaces.web import limits

_STAMP, _PHONE = "companion-stamp", "companion-phone"
_SECRET = re.compile("[0-9a-f]{32}")
_COOKIE_SECONDS = 3 * 24 * 3600
_MOST_GUESSERS = 256


class JoinAuth:
    """One listener's check of the join code. Loopback has none, and lets everyone in."""

    def __init__(self, join_code: JoinCode | None) -> None:
        self.join_code = join_code
        self._guesses: LRUCache[str | None, limits.RateLimit] = LRUCache(_MOST_GUESSERS)
        self._all_guesses = _guesses(limits.GUESSERS)

    def admits(self, request: web.Request) -> bool:
        if not self.join_code:
            return True
        stamp = request.cookies.get(_STAMP, "")
        digests = {phone_id(request), stamp.isascii() and digest(stamp)}
        return _same(stamp, self.join_code.stamp) or not digests.isdisjoint(self.join_code.also)

    def try_code(self, request: web.Request, code: str) -> int:
        """The status to answer with. While guesses are spent, the right code fares no better."""
        if not self.join_code or self.admits(request):
            return web.HTTPOk.status_code
        own = self._guesses.get(request.remote) or _guesses(1)
        if own.spent or self._all_guesses.spent:
            return web.HTTPTooManyRequests.status_code
        if _same(code.upper(), self.join_code.code):
            return web.HTTPOk.status_code
        own.take()
        self._all_guesses.take()
        self._guesses[request.remote] = own
        return web.HTTPForbidden.status_code

    def let_in(self, response: web.Response) -> None:
        if self.join_code:
            _set(response, _STAMP, self.join_code.stamp)


def phone_id(request: web.Request) -> str | None:
    secret = request.cookies.get(_PHONE, "")
    return digest(secret) if _SECRET.fullmatch(secret) else None


def set_phone_cookie(request: web.Request, response: web.Response) -> None:
    """A name that it already has is set again, or it might lapse in the middle of a night."""
    known = phone_id(request) and request.cookies[_PHONE]
    _set(response, _PHONE, known or secrets.token_hex(16))


def _guesses(shares: int) -> limits.RateLimit:
    return limits.RateLimit(shares * limits.GUESSES_AT_ONCE, shares / limits.SECONDS_A_GUESS)


def _same(given: str, wanted: str) -> bool:
    return given.isascii() and compare_digest(given, wanted)


def _set(response: web.Response, name: str, value: str) -> None:
    response.set_cookie(name, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
