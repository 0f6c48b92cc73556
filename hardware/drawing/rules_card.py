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

from companion.core.language import ENGLISH, language_codes
from companion.core.words import Value, term
from companion.games import BOOK, PHRASE_FOLDERS
from companion.games.kings_cup.game import GAME
from companion.games.kings_cup.lesson import what_it_does
from companion.games.kings_cup.meanings import USUAL
from companion.games.kings_cup.rules import MODE
from companion.games.kings_cup.wording import words
from companion.live.lesson import teach
from companion.phrases import DEFAULT_PACK, SHIPPED_PACKS, Wording, load_pack
from hardware.drawing import tools
from hardware.drawing.pictures import Picture

_BLANK = re.compile(r"\{\{ (term|rule)\.([a-z-]+) \}\}")
_ONE_GAME = """
body { --colour: #1c6b3a; font-size: 13pt }
h1 { font-size: 26pt }
th, td { padding: 3mm 3mm 3mm 0; vertical-align: middle }
td + td { width: 26%; border-left: 0.2mm dashed #a1a1aa }
p + p { margin-top: 2mm }
"""


def rules_cards(folder: Path) -> Iterator[Picture]:
    """Each one's option is its whole page, so it is stale once a phrase or a default changes."""
    style = (folder / "rules-card/card.css").read_text("utf-8")
    for code in language_codes():
        source = folder / f"rules-card/{code}.html"
        for pack in SHIPPED_PACKS if source.exists() else ():
            wording = Wording(load_pack(pack, PHRASE_FOLDERS, code))
            page = _head(wording, style) + _filled(source.read_text("utf-8"), wording)
            name = (
                part for part in ("rules-card", code, pack) if part not in (ENGLISH, DEFAULT_PACK)
            )
            yield Picture(folder / f"{'-'.join(name)}.pdf", (source,), _print, (page,))


def kings_cup_cards(folder: Path) -> Iterator[Picture]:
    """The usual meanings with room for a table's own, and the lesson, all in the box's words."""
    source, night = folder / "rules-card/card.css", BOOK.empty_night()
    for code in language_codes():
        wording = Wording(load_pack(DEFAULT_PACK, PHRASE_FOLDERS, code))

        def written(value: Value, wording: Wording = wording) -> str:
            return html.escape(wording.written(value))

        rows = (
            f"<tr><th><kbd>{rank.upper()}</kbd><th>{written(words(card.title))}"
            f"<td>{written(what_it_does(card))}<td>"
            for rank, card in USUAL.cards.items()
        )
        lesson = (" ".join(map(written, each.sentences)) for each in GAME.teacher.lesson(night))
        name = written(term(MODE))
        page = (
            f"{_head(wording, source.read_text('utf-8') + _ONE_GAME)}<title>{name}</title>"
            f"<section><header><h1>{name}</h1></header><table>{''.join(rows)}</table></section>"
            f"<section><p>{'<p>'.join(lesson)}</section>"
            f"<footer><b>{written(teach('stop-any-time'))}</b></footer></html>"
        )
        stem = MODE if code == ENGLISH else f"{MODE}-{code}"
        yield Picture(folder / f"{stem}.pdf", (source,), _print, (page,))


def _head(wording: Wording, style: str) -> str:
    head = f'<!doctype html><html lang="{wording.language.tag}"><meta charset="utf-8">'
    return f"{head}<style>{style}</style>"


def _filled(card: str, wording: Wording) -> str:
    def words(blank: re.Match[str]) -> str:
        kind, key = blank.groups()
        return html.escape(
            BOOK.house_rules[key].default if kind == "rule" else wording.written(term(key))
        )

    return _BLANK.sub(words, card)


def _print(picture: Picture) -> None:
    with TemporaryDirectory() as scratch:
        page = Path(scratch, f"{picture.sources[0].stem}.html")
        page.write_text(picture.options[0], "utf-8")
        tools.pdf(replace(picture, sources=(page,)))
