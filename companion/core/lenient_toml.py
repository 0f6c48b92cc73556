"""TOML as people type it, with curly quotes, bare words or `True`, and the line of each key."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from companion.core.text import FileError, excerpt, keyword

KeyPath = tuple[str, ...]

# Far beyond any setting, and far short of where tomllib overflows its stack or takes minutes.
_DEEPEST = 8
_LONGEST_NUMBER = 30

_TOKEN = re.compile(
    r"""
      (?P<comment> \#.* )
    | (?P<string> "{3} (?s:\\.|[^\\])*? (?:"{3,5}|\\?\Z) | '{3} (?s:.)*? (?:'{3,5}|\Z)
                | " (?:\\.|[^"\\\n])*+ " | ' [^'\n]*+ ' )
    | (?P<curly> [“”„"] .*? [“”"] | [‘’'] .*? [‘’'] (?!\w) )
    | (?P<unclosed> [“”„"‘’'\\] .* )  # taken whole, so that a line is never searched twice
    | (?P<space> (?:[^\S\n]|[\u200b\ufeff])+ )
    | (?P<word> [\w+\u2010-\u2015\u2212-]+ )
    | (?P<mark> (?s:.) )
    """,
    re.VERBOSE,
)
_PLAIN_SPACES = str.maketrans("\u00a0\u202f", "  ")
_KEY_ENDS = re.compile(r"[^\S\n]*[=.]")
_VALUE_ENDS = re.compile(r"[^\S\n]*(?:[,\]}#\n]|\Z)")
_NAME = r"""(?:[\w-]++|"(?:\\.|[^"\\])*+"|'[^']*+')"""
_DOTTED = rf"{_NAME}(?: *\. *{_NAME})*+"
_ENTRY = re.compile(rf" *(?:\[+ *(?P<table>{_DOTTED}) *\]|(?P<key>{_DOTTED}) *=)")
_OPENS_A_STATEMENT = re.compile(r"[^\S\n]*(?:\[[^\n\"',]*\]|[\w. -]+=)")


def parse(text: str) -> dict[str, Any]:
    """The file's tables, or a FileError."""
    try:
        return tomllib.loads("".join(_strict_pieces(text)))
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        lines = text.rstrip().split("\n")
        found = re.match(r"line (\d+)", place)
        line = min(int(found[1]), len(lines)) if found else len(lines)
        if "twice" in cause or "overwrite" in cause or "Duplicate" in cause:
            problem = "is given twice. Keep one."
        else:
            problem = (
                f"cannot be read ({cause[:1].lower()}{cause[1:80]}). "
                'Write [section], name = 8 or name = "some words".'
            )
        raise FileError(f"{excerpt(lines[line - 1].strip())} {problem}", line) from error


def statements(text: str) -> Iterator[tuple[int, str]]:
    """Each heading or entry with its first line, so that a mistake in one need spoil no other."""
    start, line, depth = 0, 1, 0
    text += "\n"
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        ends = token[0] == "\n" and (depth <= 0 or _OPENS_A_STATEMENT.match(text, token.end()))
        if ends or token.end() == len(text):
            yield line, text[start : token.end()]
            start, line, depth = token.end(), line + text.count("\n", start, token.end()), 0


def line_of(text: str, path: KeyPath) -> int:
    """The line that gives this key, or else the nearest table around it. 0 if there is none."""
    table: KeyPath = ()
    line = depth = 0
    for number, written in enumerate("".join(_strict_pieces(text)).split("\n"), start=1):
        entry = _ENTRY.match(written)
        names = _names(entry["table"] or entry["key"]) if entry else ()
        if not entry or not names:
            continue
        if entry["table"]:
            table, names = names, ()
        here = table + names
        shared = min(len(here), len(path))
        if shared > depth and here[:shared] == path[:shared]:
            line, depth = number, shared
    return line


def _names(dotted: str) -> KeyPath:
    try:
        nest: Any = tomllib.loads(f"{dotted} = 0")
    except tomllib.TOMLDecodeError:  # it only looked like a key, inside a long string
        return ()
    names = []
    while nest:
        name, nest = nest.popitem()
        names.append(name)
    return tuple(names)


def _strict_pieces(text: str) -> Iterator[str]:
    """The text in strict TOML, piece by piece and with every line where it was."""
    depth = dots = 0
    in_value = False
    for token in _TOKEN.finditer(text.translate(_PLAIN_SPACES)):
        piece = token[0]
        if token.lastgroup == "mark":
            depth += (piece in "[{") - (piece in "]}")
            dots = dots + 1 if piece == "." else 0
            in_value = piece == "=" or (in_value and (piece != "\n" or depth > 0))
            if max(depth, dots) > _DEEPEST:
                raise _refusal("This is nested more deeply than any setting.", token)
        if token.lastgroup == "word":
            yield _word(token, in_value)
        elif token.lastgroup == "curly":
            yield _quoted(piece[1:-1])
        elif token.lastgroup == "space":
            yield " "
        elif token.lastgroup != "comment":
            yield piece


def _word(token: re.Match[str], in_value: bool) -> str:
    word, plain = token[0], keyword(token[0])
    if not in_value or _KEY_ENDS.match(token.string, token.end()):
        is_name = not word.isascii()
    elif plain in ("true", "false"):
        return plain
    else:
        is_name = word[0].isalpha() and bool(_VALUE_ENDS.match(token.string, token.end()))
    if is_name:
        return _quoted(word)
    if in_value and len(word) > _LONGEST_NUMBER and plain.lstrip("+-")[:1].isdigit():
        raise _refusal(f"The number {excerpt(word)} is too large for any setting.", token)
    return word.replace("0X", "0x") if in_value else word


def _quoted(words: str) -> str:
    return json.dumps(words, ensure_ascii=False)


def _refusal(message: str, token: re.Match[str]) -> FileError:
    return FileError(message, token.string.count("\n", 0, token.start()) + 1)
