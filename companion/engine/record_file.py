"""A whole record, played from a file."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.base.text import FileError, read_text
from companion.base.words import Text
from companion.engine.action import Refusal
from companion.engine.grammar import Malformed
from companion.engine.history import History
from companion.engine.night import Rulebook
from companion.engine.record_line import parse, split, write

_MOST_BYTES = 5 * 1024 * 1024
_MOST_LINES = 100_000


class RecordError(Exception):
    """The first line that is malformed or refused. Line 0 stands for the file as a whole.

    `read_as` is the line in its standard spelling, if several of its words were taken as one.
    """

    def __init__(self, line: int, reason: Text | str, read_as: str = "") -> None:
        super().__init__(line, reason)
        self.line = line
        self.reason = reason
        self.read_as = read_as


def play_file(path: Path, book: Rulebook) -> History:
    try:
        # Each name is composed later: now, an accent could join the last letter of an escape.
        text = read_text(path, _MOST_BYTES, "5 MB for a record", compose=False)
    except FileError as error:
        raise RecordError(error.line, str(error)) from error
    return play_text(text, book)


def play_text(text: str, book: Rulebook) -> History:
    lines = text.removesuffix("\n").split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES:
        message = f"The record is too long: the limit is {_MOST_LINES:,} lines."
        raise RecordError(len(lines), message)
    history = History(book)
    with _no_garbage_collection():
        for number, line in enumerate(lines, 1):
            _play_line(history, number, line)
    if not history.entries:
        raise RecordError(1, "The record is empty. Its first line is: players NAME...")
    return history


def _play_line(history: History, number: int, line: str) -> None:
    try:
        action = parse(line, history.book, history.night.mode)
    except Malformed as error:
        raise RecordError(number, str(error)) from error
    if action is None:
        return
    try:
        history.play(action, number)
    except Refusal as refusal:
        joined = len(split(line)) > 1 + len(action.words)
        raise RecordError(number, refusal.reason, write(action) if joined else "") from refusal


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Every state is kept for undo, so the collector would search them again and again in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
