"""One line of a record, read word for word and written."""

import re
from collections import deque
from contextlib import suppress

from companion.core.action import Action
from companion.core.errors import did_you_mean
from companion.core.grammar import Malformed, SetApart, TooFewWords
from companion.core.history import UNDO
from companion.core.night import Rulebook
from companion.core.text import escape, excerpt, keyword

# Far more than any line needs, and it keeps a huge one from costing much.
MOST_WORDS = 64

_GAP = r"\s,\ufeff\u200b"
QUOTES = '"“”„'
QUOTED = rf"""
    " (?P<straight> (?: \\. | [^"\\] )*+ ) "
  | [“”„] (?P<curly> (?: \\. | [^{QUOTES}\\] )*+ ) [{QUOTES}]
  | " (?P<mixed> (?: \\. | [^{QUOTES}\\] )*+ ) [“”]
  | " (?P<plain> [^"]*+ ) "  # ends in a backslash, which is then no escape
"""
_WORD = re.compile(
    rf"""[{_GAP}]*+ (?:
        (?P<end> \#.* | \Z )
      | (?: {QUOTED} | (?P<bare> [^{_GAP}\#{QUOTES}]++ ) ) (?= [{_GAP}\#] | \Z )
    )""",
    re.VERBOSE | re.DOTALL,
)
_BARE = re.compile(rf"[^{_GAP}#{QUOTES}\\]+")
_ESCAPE = re.compile(r'\\(?:u([0-9a-fA-F]{4})|(["\\]))')


def split(line: str) -> list[str]:
    """The words of a line, without their quotes or its comment."""
    words: list[str] = []
    place = 0
    while found := _WORD.match(line, place):
        if found.lastgroup == "end":
            return words
        if len(words) == MOST_WORDS:
            raise Malformed(f"A line has at most {MOST_WORDS} words.")
        word, place = unquote(found), found.end()
        words.append(SetApart(word) if line.startswith(",", place) else word)
    raise Malformed(
        f"A quote is not closed, or is in the middle of a word: {excerpt(line[place:].strip())}."
        ' Put a whole name in double quotes, and write a quote inside it as \\".'
    )


def unquote(found: re.Match[str]) -> str:
    """The word in the last group of a match, with the escapes of `QUOTED` undone."""
    word = found[found.lastgroup or 0]
    return word if found.lastgroup in ("bare", "plain") else _ESCAPE.sub(_unescape, word)


def parse(line: str, book: Rulebook, mode: str | None = None) -> Action | None:
    """The line's action while `mode` is played, or None for a blank line or a comment.

    Raises `Malformed`.
    """
    words = split(line)
    return standard(Action(words[0], tuple(words[1:])), book, mode) if words else None


def read_exported(line: str, book: Rulebook, mode: str | None = None) -> Action | None:
    """The line's action if it is spelt just as `write` would spell it, but for any comment."""
    if line.partition(" ")[0] not in book.verbs and line != UNDO.verb:
        return None
    with suppress(Malformed):
        action = parse(line, book, mode)
        if action and line.startswith(written := write(action)):
            return action if line[len(written) :].lstrip()[:1] in ("", "#") else None
    return None


def standard(action: Action, book: Rulebook, mode: str | None = None) -> Action:
    """The action in its standard spelling, as a replay would read it. Raises `Malformed`."""
    name, words = keyword(action.verb).removesuffix(":"), deque(action.words)
    if name == UNDO.verb:
        usage, fields = name, []
    elif name in book.verbs:
        verb, _ = book.verb(name, mode)
        usage, fields = verb.usage, list(verb.fields)
    else:
        advice = did_you_mean(name, [*book.verbs, UNDO.verb])
        raise Malformed(f"{excerpt(action.verb)} is not an action.{advice}")
    try:
        found = tuple(word for field in fields for word in field(words))
    except TooFewWords:
        raise Malformed(f"Something is missing. Write: {usage}") from None
    if words:
        quoting = " (words that belong together go in double quotes)" if fields else ""
        raise Malformed(f"{excerpt(words[0])} is one word too many{quoting}. Write: {usage}")
    return Action(name, found)


def write(action: Action) -> str:
    """The line that `parse` reads back as this action. It is safe to print."""
    return " ".join([action.verb, *map(_quote, action.words)])


def _quote(word: str) -> str:
    if _BARE.fullmatch(word) and escape(word) == word:
        return word
    return '"' + escape(word.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def _unescape(found: re.Match[str]) -> str:
    return chr(int(found[1], 16)) if found[1] else found[2]
