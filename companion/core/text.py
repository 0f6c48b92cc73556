"""Text as people type and save it, and how to keep it harmless."""

import logging
import re
import unicodedata
from pathlib import Path
from typing import Literal

from companion.core.errors import UserError

# Left to choose among all that it knows, chardet misreads short files.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_LINE_END = re.compile(r"\r\r?\n|\r")
# Normalising a run of accents takes time as its square, so long text is done in pieces.
_PIECE = re.compile(r".{1,200}[\u0300-\u036f]{0,8}", re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")
# Control characters, and the marks that reverse the direction of what follows them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
# Unicode's default-ignorable characters, which take no ink, and the blank of Braille.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800"
    "\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
_LIKE_A_HYPHEN = re.compile(r"[_\s\u2010-\u2015\u2212]")
_STRAIGHT = str.maketrans("‘’“”„", '\'\'"""')

_log = logging.getLogger(__name__)


class FileError(UserError):
    """A file that cannot be read as text. The message leaves out the file's name."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


def read_text(path: Path, most_bytes: int, limit: str, *, compose: bool = True) -> str:
    """Read a file however it was saved, and never more of it than `most_bytes`.

    Lines come back ending in a line feed, and with accents composed unless `compose` is false.
    `limit` is the size in words.
    """
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise FileError(f"Cannot read the file: {error.strerror}.") from error
    if len(data) > most_bytes:
        raise FileError(f"The file is too large: the limit is {limit}.")
    text = _LINE_END.sub("\n", _decode(data, path)).removesuffix("\x1a")
    return _normalise("NFC", text) if compose else text


def _decode(data: bytes, path: Path) -> str:
    import chardet  # here, because many commands read nobody's file

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
    )
    encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        line = _LINE_END.sub("\n", before).count("\n") + 1
        message = "This is not text in one encoding. Save the file as UTF-8."
        raise FileError(message, line) from error
    if not encoding.lower().startswith(("utf", "ascii")):
        advice = "If a letter comes out wrong, save the file as UTF-8."
        _log.warning(
            "%s is not Unicode, and was read as %s. %s", escape(str(path)), encoding, advice
        )
    return text


def _normalise(form: Literal["NFC", "NFD"], text: str) -> str:
    if text.isascii():
        return text
    return _PIECE.sub(lambda piece: unicodedata.normalize(form, piece[0]), text)


def tidy(text: str) -> str:
    """One spelling for a name or a sentence: accents composed, and single plain spaces."""
    return _normalise("NFC", " ".join(_SURROGATE.sub("\ufffd", text).split()))


def straighten(text: str) -> str:
    """Turn curly quotes into straight ones."""
    return text.translate(_STRAIGHT)


def fold(text: str) -> str:
    """What two spellings of one word have in common, whatever their case or kind of quote."""
    return _normalise("NFC", straighten(_normalise("NFD", text)).casefold())


def keyword(text: str) -> str:
    """A word of the program's own, such as a setting, as it is spelt in the manual."""
    return _LIKE_A_HYPHEN.sub("-", fold(text.strip()))


def escape(text: str) -> str:
    r"""Write what would steer a terminal as `\u001b` and the like."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def printable(text: str) -> str:
    """Drop what would steer a terminal or a speech engine."""
    return _UNSAFE.sub("", text)


def visible(text: str) -> str:
    """What can be seen of somebody's words, tidied."""
    return tidy(_INVISIBLE.sub("", printable(text)))


def excerpt(text: str) -> str:
    """Somebody's word, made short and safe enough to quote in a message."""
    return f'"{escape(text[:40])}{"…" if len(text) > 40 else ""}"'
