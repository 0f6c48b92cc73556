"""The printed rules card, in each language that has one and in each wording.

A card is the body of a page. `{{ term.KEY }}` is a phrase, and `{{ rule.NAME }}` a house rule's
default.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.base.language import ENGLISH, language_codes
from companion.base.words import term
from companion.games import BOOK, PHRASE_FOLDERS
from companion.phrases import DEFAULT_PACK, SHIPPED_PACKS, Wording, load_pack
from hardware.drawing import tools
from hardware.drawing.pictures import Picture

_BLANK = re.compile(r"\{\{ (term|rule)\.([a-z-]+) \}\}")


def rules_cards(folder: Path) -> Iterator[Picture]:
    """Each one's option is its whole page, so it is stale once a phrase or a default changes."""
    style = (folder / "rules-card/card.css").read_text("utf-8")
    for code in language_codes():
        source = folder / f"rules-card/{code}.html"
        for pack in SHIPPED_PACKS if source.exists() else ():
            wording = Wording(load_pack(pack, PHRASE_FOLDERS, code))
            head = f'<!doctype html><html lang="{wording.language.tag}"><meta charset="utf-8">'
            page = f"{head}<style>{style}</style>{_filled(source.read_text('utf-8'), wording)}"
            name = (
                part for part in ("rules-card", code, pack) if part not in (ENGLISH, DEFAULT_PACK)
            )
            yield Picture(folder / f"{'-'.join(name)}.pdf", (source,), _print, (page,))


def _filled(card: str, wording: Wording) -> str:
    def words(blank: re.Match[str]) -> str:
        kind, key = blank.groups()
        return html.escape(
            BOOK.house_rules[key].default if kind == "rule" else wording.written(term(key))
        )

    return _BLANK.sub(words, card)


def _print(picture: Picture) -> None:
    with TemporaryDirectory() as scratch:
        page = Path(scratch, picture.sources[0].name)
        page.write_text(picture.options[0], "utf-8")
        tools.pdf(replace(picture, sources=(page,)))
