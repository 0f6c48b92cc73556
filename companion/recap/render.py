"""From a template to a page. Jinja is imported for the first page, and not before."""

from __future__ import annotations

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from companion.base.keys import SEAT_COLOURS
from companion.base.text import printable
from companion.base.words import Value
from companion.phrases import Wording
from companion.recap.chapter import recap

if TYPE_CHECKING:
    from jinja2 import Environment

_TEMPLATES = Path(__file__).with_name("templates")
_STYLE = "".join(
    (_TEMPLATES / name).read_text("utf-8") for name in ("page.css", "recap.css", "paper.css")
)
_STYLE_HASH = b64encode(sha256(_STYLE.encode()).digest()).decode()
# This much goes in the page too, so that it holds for a saved copy.
_POLICY = (
    f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)
CSP = f"{_POLICY}; frame-ancestors 'none'"
"""The Content-Security-Policy to serve these pages with."""


def render(template: str, wording: Wording, **values: object) -> str:
    def written(value: Value) -> str:
        return printable(wording.written(value))

    page = _environment().get_template(template)
    return page.render(
        values,
        written=written,
        phrase=lambda key, **values: written(recap(key, **values)),
        colour=lambda player: SEAT_COLOURS[player.seat - 1],
        style=_STYLE,
        policy=_POLICY,
    )


@cache
def _environment() -> Environment:
    import jinja2

    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
