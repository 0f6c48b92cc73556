"""A line of a record as a person types it, or as a spreadsheet saves it.

Only files are read in this way. What the box itself makes and stores is read word for word.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from companion.core import grammar
from companion.core.action import Action
from companion.core.grammar import Malformed, Quoted, SetApart
from companion.core.night import Night
from companion.core.record_line import MOST_WORDS, QUOTED, QUOTES, split, standard, unquote
from companion.core.rules import Verb
from companion.core.seats import Seats
from companion.core.text import keyword

# Marks of direction, soft hyphens and the like. The joiners of emoji and of Persian are not here.
_UNSEEN = r"\x00\xad\u034f\u061c\u180e\u200e\u200f\u202a-\u202e\u2060-\u2069\u3164"
_BLANK = rf"\s\ufeff\u200b-\u200d{_UNSEEN}"
# The private-use range holds the bullets that Word draws from a symbol font.
_BULLET = (
    r"[-\u2010-\u2015\u2212](?!-) | [*+>=_·»\u2020-\u2027\u2043\u2190-\u21ff\u2219\u2460-\u2714"
    r"\u2756-\u27bf\u2b00-\u2bff\u30fb\u20e3\ufe0f\uf000-\uf0ff\U0001f300-\U0001faff]"
)
_MARKERS = re.compile(
    rf"""(?: [{_BLANK},|] | ;(?!\ ) | "" | {_BULLET} | \[ [ x✓]? \] | o(?=\s)
      | ["(\[]? (?: (?:step|turn|line|no\.?) \ ? )? \d [\d.:/-]*+ (?: st|nd|rd|th|\ ?[ap]m\b )?
        [")\].:;°º、．]*+
      | \(? (?: [a-z] | [ivxl]{{2,7}} ) [.)]
    ){{0,64}}+""",
    re.VERBOSE | re.IGNORECASE,
)
_NOTHING = re.compile(
    rf"""(?: [{_BLANK},;|] | "" )*+
    (?: ```\w* | [-=*_~:|\u2014]{{3}} [-=*_~:|\u2014\s]*+
      | \d++ (?: [.)] | (?= [,;\t]{{2}} ) ) | {_BULLET} )?
    (?: [{_BLANK},;|] | "" )*+ (?: \#.* )?""",
    re.VERBOSE | re.DOTALL,
)
_VERB = re.compile(
    rf"""[{QUOTES}]? (?P<verb> ranks\ only\b | [^\s\ufeff\u200b,;|:=*.!\#{QUOTES}]++ )
    [:*]*+ [{QUOTES}]? (?: [.!]++ (?!\w) | = | \ *+ (?P<separator> [,;|\t] ) )?""",
    re.VERBOSE | re.IGNORECASE,
)
_TOKEN = {
    separator: re.compile(
        rf"""\ *+ (?: (?P<end> \#.* | \Z )
        | (?P<border> [{separator}] )
        | (?P<gap> [{_BLANK},] )
        | (?: " (?P<doubled> (?: [^"]*+ "" )++ [^"]*+ ) " | {QUOTED}
            | ['‘«] (?P<single> [^'‘’«»\s,]*+ \ [^'‘’«»,]*+ ) ['’»]
          ) (?: [.!:;]*+ (?= [{_BLANK},\#{separator}] | \Z ) | (?= [{separator}] ) )
        | (?P<bare> [^\s\ufeff\u200b,\#{QUOTES}{separator}]++ ) (?! [{QUOTES}] ) )""",
        re.VERBOSE | re.DOTALL,
    )
    for separator in ",;|\t"
}
_INVISIBLE = re.compile(rf"[{_UNSEEN}]|(?<=[ -~])[\u200c\u200d]+")
_ENDING = re.compile(rf"(?<=[^.!;{_UNSEEN}])[.!;{_UNSEEN}]++\Z")
_ABBREVIATION = re.compile(r"[js]n?r\.|(?:[^\W\d]\.){2,}|.*\.\.\.", re.IGNORECASE)
_LONE_MARK = re.compile(r"[-\u2010-\u2015:;=/|•·→>]+")
_AND = ("and", "&", "+")


class _Word(NamedTuple):
    text: str
    quoted: bool
    gap: str = " "
    """What follows it: a space, a comma inside a cell, or "" where a separator ends the cell."""


class TypedLine:
    """A line without its number or bullet, split into its first word and the cells after it."""

    def __init__(self, line: str) -> None:
        line = _without_markers(line)
        found = _VERB.match(line)
        if not found:
            found = re.match(r"(?P<verb>\S*)(?P<separator>)", line)
            assert found
        self.verb = _bare(found["verb"]).text
        self._rest = line[found.end() :]
        # Tabs alone may stand for spaces, even inside "wild draw four".
        only_tabs = found["separator"] == "\t" and " " not in self._rest.strip()
        self._separator = "" if only_tabs else found["separator"] or ""
        # "Flip, 5, 7." is a sentence, but a full stop in a spreadsheet's cell belongs to the cell.
        is_padded = self._rest.rstrip(" ").endswith(tuple(",;|\t"))
        self._is_row = bool(self._separator) and (is_padded or not self._rest.startswith(" "))

    def action(self, night: Night) -> Action:
        """The first reading that is well formed. Raises the first reading's `Malformed`."""
        errors = []
        for words in self._readings(night):
            try:
                return standard(Action(self.verb, tuple(words)), night.book, night.mode)
            except Malformed as error:
                errors.append(error)
        raise errors[0]

    def name_lists(self, *, keep_ending: bool = False) -> list[list[str]]:
        """Each way to read the rest of the line as new names, the likeliest first."""
        words = self._words(self._rest)
        if words and not keep_ending and not self._is_row:
            words[-1] = _without_ending(words[-1])
        cells = _cells(words)
        is_row = len(cells) > 1 and len(cells) == 1 + sum(not word.gap for word in words[:-1])
        if self._separator and is_row:
            rows = [cells, _cells(_listed(words))]
            if not self._is_row:
                return [*reversed(rows), _texts(_listed(words))]
            return [*rows, _texts(words)] if "\t" in self._rest else rows
        if len(words) == 1:
            words = self._inside(words)
        listed = _listed(_without_label(words))
        if any(word.gap != " " or word.text.endswith(";") for word in words[:-1]):
            return [_cells(listed), _texts(listed)]
        if all(word.gap for word in listed) or any(word.quoted for word in listed):
            return [_texts(listed), _texts(words)]
        return [_texts(listed), _cells(listed), _texts(words)]

    def _readings(self, night: Night) -> Iterator[list[str]]:
        name = keyword(self.verb)
        verb = night.book.verb(name, night.mode)[0] if name in night.book.verbs else None
        typed = self._words(self._rest)
        # A player may be called "Red 8", which in a flip is still a card.
        may_name = not verb or takes_names(verb) or _takes_text(verb)
        joined = _with_names_joined(typed, night.seats) if may_name else typed
        words = _without_punctuation(joined, verb)
        if self._is_row and verb and len(verb.fields) == 1 and len(_cells(joined)) == 1:
            yield _cells(joined)
        yield _texts(words)
        if self._separator:
            yield _cells(words)
        # Only now, because a dash is also a dead card.
        yield _texts([word for word in words if not _LONE_MARK.fullmatch(word.text)])
        if len(_cells(typed)) == 1 and (self._separator or not typed[0].quoted):
            words = _with_names_joined(self._inside(typed), night.seats)
            yield _texts(_without_punctuation(words, verb))

    def _inside(self, cell: list[_Word]) -> list[_Word]:
        """The words of one cell that holds the whole rest of the line."""
        try:
            return self._words(_cells(cell)[0].replace(";", ","), ",")
        except Malformed:
            return cell

    def _words(self, text: str, separator: str = "") -> list[_Word]:
        tokens = _TOKEN[separator or self._separator or ","]
        words: list[_Word] = []
        place = 0
        while (found := tokens.match(text, place)) and len(words) < MOST_WORDS:
            kind, place = found.lastgroup, found.end()
            if kind == "end":
                return words
            if kind == "bare":
                words.append(_bare(found[kind]))
            elif kind in ("border", "gap"):
                if words and words[-1].gap and (kind == "border" or found[kind] == ","):
                    words[-1] = _Word(words[-1].text, words[-1].quoted, ", " * (kind == "gap"))
            elif word := _unquote(found):
                words.append(_Word(word, True))
            elif not self._separator and not _NOTHING.fullmatch(text, place):
                words.append(_Word("", True))
        # The strict reader names the cause.
        return [_Word(word, True) for word in split(f"- {text}")[1:]]


def says_nothing(line: str) -> bool:
    """Whether the line is blank, a comment, a row of empty cells or a ruled line."""
    return bool(_NOTHING.fullmatch(line))


def takes_names(verb: Verb[Any] | None) -> bool:
    return verb is not None and not {grammar.name, grammar.names}.isdisjoint(verb.fields)


def _takes_text(verb: Verb[Any] | None) -> bool:
    return verb is not None and verb.usage.endswith('"TEXT"')


def ends_in_punctuation(line: str) -> bool:
    last = line.partition("#")[0].rstrip().rpartition(" ")[2]
    return bool(_ENDING.search(last)) and not _ABBREVIATION.fullmatch(last)


def _without_markers(line: str) -> str:
    """The line from its first word on. A sheet may have put all of it into one quoted cell."""
    markers = _MARKERS.match(line)
    assert markers
    rest = line[markers.end() :]
    cell = re.fullmatch(rf'"((?:[^"]|"")*+)"[{_BLANK},;]*+', rest)
    if cell and " " in cell[1]:
        return _without_markers(cell[1].replace('""', '"'))
    return rest if re.match(rf"[{QUOTES}]?[^\W\d]", rest) else line.strip()


def _bare(word: str) -> _Word:
    return _Word(_INVISIBLE.sub("", word), False)


def _unquote(found: re.Match[str]) -> str:
    if found.lastgroup == "doubled" and '\\"' not in found[0]:
        return found["doubled"].replace('""', '"')
    return unquote(found)


def _without_ending(word: _Word) -> _Word:
    if word.quoted or _ABBREVIATION.fullmatch(word.text):
        return word
    return word._replace(text=_ENDING.sub("", word.text))


def _without_label(words: list[_Word]) -> list[_Word]:
    """The names of "Players are ...", "Players tonight: ..." or "Players - ..."."""
    for place, word in enumerate(words[:-2]):
        if word.quoted or word.gap != " ":
            break
        opens = not place and (word.text in ("are", "were") or _LONE_MARK.fullmatch(word.text))
        if opens or word.text.endswith(":"):
            return words[place + 1 :]
    return words


def _listed(words: list[_Word]) -> list[_Word]:
    """The words with a cell's end in place of each "and", "&", dash or semicolon between names."""
    listed = words[:1]
    for place, (before, word) in enumerate(pairwise(words), 2):
        joins = word.text.lower() in _AND or _LONE_MARK.fullmatch(word.text)
        if joins and not word.quoted and word.gap == " " and place < len(words):
            listed[-1] = listed[-1]._replace(gap="")
            continue
        if not before.quoted and before.text.endswith(";") and listed[-1] is before:
            listed[-1] = _Word(before.text[:-1], False, "")
        listed.append(word)
    return listed


def _without_punctuation(words: list[_Word], verb: Verb[Any] | None) -> list[_Word]:
    """The words less the marks of a sentence. "And" goes only from a list, and text keeps all."""
    is_list = bool(verb and verb.usage.endswith("..."))
    is_text, is_names = _takes_text(verb), takes_names(verb)
    kept: list[_Word] = []
    for place, word in enumerate(words, 1):
        is_and = is_list and word.text.lower() in _AND
        if word.quoted or is_text:
            kept.append(word)
        elif place == len(words):
            kept += [] if word.text in (".", "!", ";") else [_without_ending(word)]
        elif is_and or (is_names and _LONE_MARK.fullmatch(word.text)):
            kept[-1:] = [before._replace(gap="") for before in kept[-1:]]
        elif len(word.text) > 1 and word.text[-1] in ":;":
            kept.append(_Word(word.text[:-1], False, ""))
        else:
            kept.append(word)
    return kept


def _with_names_joined(words: list[_Word], seats: Seats) -> list[_Word]:
    """The words with each player's name as one quoted word, safe from being taken for a mark."""
    sizes = sorted({player.name.count(" ") + 1 for player in seats.players}, reverse=True)
    joined: list[_Word] = []
    while words:
        named = ((size, name) for size in sizes if (name := _name(words[:size], seats)))
        size, word = next(named, (1, words[0]))
        joined.append(word)
        words = words[size:]
    return joined


def _name(run: list[_Word], seats: Seats) -> _Word | None:
    first, *more = _cells(run)
    if more or run[0].quoted:
        return None
    # With Mary, Jo and Mary Jo at one table, two words are two players unless they end a cell.
    if len(run) > 1 and run[-1].gap == " " and all(seats.called(word.text) for word in run):
        return None
    names = (name for name in (first, first.rstrip(".!:;")) if seats.called(name))
    return next((_Word(name, True, run[-1].gap) for name in names), None)


def _texts(words: list[_Word]) -> list[str]:
    return [(SetApart if w.gap != " " else Quoted if w.quoted else str)(w.text) for w in words]


def _cells(words: list[_Word]) -> list[str]:
    """The text of each cell. What is in quotes is a cell by itself."""
    cells = [word.text for word in words[:1]]
    for before, word in pairwise(words):
        if before.gap and not before.quoted and not word.quoted:
            cells[-1] += before.gap + word.text
        else:
            cells.append(word.text)
    return cells
