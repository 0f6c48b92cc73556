"""K2 and K7: what a card means, as a line of the record and in a game's file."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from companion.core import deck, grammar, lenient_toml
from companion.core.action import Action, action
from companion.core.grammar import Malformed
from companion.core.text import FileError, escape, excerpt, keyword, tidy, visible

DRINKING = ("drawer", "pick", "neighbours", "others", "everyone")
EFFECTS = (*DRINKING, "mate", "role", "rule", "cup", "none")
DRINKS = range(1, 11)
LONGEST_TITLE, LONGEST_SAYING, LONGEST_WORDS = 24, 160, 200
SHIPPED = Path(__file__).with_name("games")
_THEN = ": "
_NUMBER = re.compile(r"[-+\u2212]?[\d.,]*\d")

read_name = grammar.text("game's name", LONGEST_TITLE)
_effect = grammar.choice("card's effect", EFFECTS, {"neighbors": "neighbours"})
_drinks = grammar.number("The number of drinks", DRINKS[0], DRINKS[-1])
_entry = grammar.choice("part of a card", ("title", "says", "effect", "drinks"))
_ENTRIES = {
    "title": grammar.text("title", LONGEST_TITLE),
    "says": grammar.text("saying", LONGEST_SAYING),
    "effect": _effect,
    "drinks": _drinks,
}


def _any_drinks(words: grammar.Words) -> list[str]:
    """The standard spelling always has the number, so that a title may be one too."""
    word = words[0] if words else ""
    a_title = isinstance(word, grammar.Quoted) and word not in map(str, DRINKS) and len(words) < 2
    return _drinks(words) if _NUMBER.fullmatch(word) and not a_title else ["1"]


FIELDS = (deck.card, _effect, _any_drinks, grammar.optional(grammar.text("meaning", LONGEST_WORDS)))


@dataclass(frozen=True, slots=True)
class Meaning:
    """Its `words` are a title, and after a colon whatever else the box says."""

    effect: str
    drinks: int
    words: str

    @property
    def title(self) -> str:
        return self.words.partition(_THEN)[0]

    @property
    def says(self) -> str:
        return self.words.partition(_THEN)[2]

    def worded(self, title: str, says: str) -> "Meaning":
        """A colon would end the title early, so it gives way to a comma."""
        title = f"{tidy(title)} ".replace(_THEN, ", ").strip(", ") or self.title
        return replace(self, words=_THEN.join(filter(None, (title, tidy(says)))))

    def line(self, rank: str) -> Action:
        return action("meaning", rank, self.effect, self.drinks, self.words)


@dataclass(frozen=True, slots=True)
class Variant:
    """A meaning for each rank. The usual game has no `name`, however a table has changed it."""

    name: str
    cards: Mapping[str, Meaning]

    def meaning(self, rank: str, effect: str, drinks: int = 1, words: str = "") -> Meaning:
        """Given no words, a card keeps its own for as long as it keeps its effect."""
        old = self.cards.get(rank)
        kept = old.words if old and old.effect == effect else rank.upper()
        return Meaning(effect, drinks, words or kept)


def parse(text: str, name: str, usual: Variant) -> Variant:
    """A game's file, in which what is left out is as usual. Raises `FileError`."""

    @contextmanager
    def at(*path: str) -> Iterator[None]:
        try:
            yield
        except Malformed as error:
            raise FileError(str(error), lenient_toml.line_of(text, path)) from error

    cards: dict[str, Meaning] = {}
    for heading, entries in lenient_toml.parse(text).items():
        with at(heading):
            if keyword(heading) == "name":
                name = _read(read_name, entries)
                continue
            if not isinstance(entries, dict):
                raise Malformed(f"{excerpt(heading)} needs a card above it, such as [K].")
            if (rank := _read(deck.card, heading)) in cards:
                raise Malformed(f"[{rank.upper()}] is given twice. Keep one.")
        given: dict[str, str] = {}
        for written, value in entries.items():
            with at(heading, written):
                if keyword(written) == "name":
                    raise Malformed("A card has a title. The game's name goes at the top.")
                if (key := _read(_entry, written)) in given:
                    raise Malformed(f"{key} is given twice. Keep one.")
                given[key] = "" if (key, value) == ("says", "") else _read(_ENTRIES[key], value)
        effect = given.get("effect") or usual.cards[rank].effect
        plain = usual.meaning(rank, effect, int(given.get("drinks", 1)))
        title = given.get("title", plain.title)
        says = given.get("says", plain.says if title == plain.title else "")
        cards[rank] = plain.worded(title, says)
    if not cards:
        raise FileError('It has no card. Write one as [K], with effect = "cup" below it.', 1)
    return Variant(name, {**usual.cards, **cards})


def _read(field: grammar.Field, value: object) -> str:
    if not isinstance(value, str | int | float) or isinstance(value, bool):
        raise Malformed('This takes a number, or "some words" in double quotes.')
    return field(grammar.Words([str(value) if visible(str(value)) else ""]))[0]


def file_text(variant: Variant) -> str:
    """What `parse` reads back as this game."""
    lines = [f"name = {json.dumps(variant.name, ensure_ascii=False)}"]
    for rank, card in variant.cards.items():
        entries = zip(_ENTRIES, (card.title, card.says, card.effect, card.drinks), strict=True)
        lines += "", f"[{rank.upper()}]"
        lines += (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in entries)
    return "".join(f"{escape(line)}\n" for line in lines)


USUAL = Variant(
    "", parse((SHIPPED / "kings-cup.toml").read_text("utf-8"), "", Variant("", {})).cards
)
