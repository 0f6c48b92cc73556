"""Which language a page is in, and the words that it needs before it has any state."""

import html
import re

from aiohttp import hdrs, web

from companion.base.language import language_codes
from companion.phones.views import page
from companion.phrases import Wording
from companion.web.static_files import page_text

_PREFERENCE = re.compile(r"\s*([a-z]+)[-_a-z0-9]*\s*(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?)\s*)?")
_BLANK = re.compile(r"\{\{ ([a-z-]+) \}\}")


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
    """An HTML file under static/, with blanks for `{{ lang }}` and for phrases of `[page]`."""

    def __init__(self, file: str) -> None:
        self._text = page_text(file)

    def response(self, wording: Wording, status: int = 200) -> web.Response:
        def filled(blank: re.Match[str]) -> str:
            key = blank[1]
            return html.escape(
                wording.language.tag if key == "lang" else wording.written(page(key))
            )

        text = _BLANK.sub(filled, self._text)
        return web.Response(status=status, text=text, content_type="text/html")
