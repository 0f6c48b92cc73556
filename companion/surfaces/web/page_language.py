"""Which language a page is in, and the words that it needs before it has any state."""

import re

import jinja2
from aiohttp import hdrs, web

from companion.core.language import language_codes
from companion.core.words import page
from companion.phrases import Wording
from companion.surfaces.web.static_files import STATIC

_PREFERENCE = re.compile(r"\s*([a-z]+)[-_a-z0-9]*\s*(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?)\s*)?")


def preferred_language(request: web.Request) -> str | None:
    """The one that the browser likes best, of those that the box has."""
    entries = request.headers.get(hdrs.ACCEPT_LANGUAGE, "").lower().split(",")
    weighed = [(m[1], float(m[2] or 1)) for m in map(_PREFERENCE.fullmatch, entries) if m]
    wanted = [(code, weight) for code, weight in weighed if weight and code in language_codes()]
    return max(wanted, key=lambda each: each[1])[0] if wanted else None


def readers_wording(request: web.Request, wording: Wording) -> Wording:
    """The box's wording, in the browser's language if the box has that."""
    return wording.in_language(preferred_language(request))


def script_words(wording: Wording, prefix: str) -> dict[str, object]:
    """The phrases whose keys start so, for static/shared/words.js."""
    lines = wording.pack.lines.items()
    words = {key.removeprefix(prefix): each[0] for key, each in lines if key.startswith(prefix)}
    return {"lang": wording.language.tag, "words": words}


class PageFile:
    """A template under static/, which is given `lang`, and `phrase` for the lines of `[page]`."""

    def __init__(self, file: str) -> None:
        self._template = jinja2.Template((STATIC / file).read_text("utf-8"), autoescape=True)

    def response(self, wording: Wording, status: int = 200) -> web.Response:
        text = self._template.render(
            lang=wording.language.tag, phrase=lambda key: wording.written(page(key))
        )
        return web.Response(status=status, text=text, content_type="text/html")
