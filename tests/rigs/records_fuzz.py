"""What must hold for any bytes at all that are given as a record."""

from pathlib import Path

from companion.core.account import account
from companion.core.record_file import RecordError, play_file, play_text
from companion.core.record_line import write
from companion.core.text import escape
from companion.core.words import Text
from companion.games import BOOK

CASES = Path(__file__).parents[1] / "cases"

WORDS = (
    *BOOK.verbs, *BOOK.modes, *BOOK.house_rules, "undo", "on", "off", "split",
    "lazy", "bitch", "little-bitch", "ntcb", "delay", "disorderly",
    "Ana", "Ben", "Cy", "Dee", "r8", "red", "wild", "draw", "+4", "-", "2", "5", "10", "queen",
    '"', "“", "”", "\\", "\\u", "\\ud800", "\\u0301", "#", ",", "\x1b", "\ufeff", "\u0301", "ß",
)  # fmt: skip


def check(path: Path) -> None:
    """The record is refused with a harmless message, or can be told, written out and replayed."""
    try:
        history = play_file(path, BOOK)
    except RecordError as error:
        _check_reason(error.reason)
        return
    actions = [entry.action for entry in history.entries]
    written = [write(action) for action in actions]
    assert all(escape(line) == line for line in written)
    path.write_text("\n".join(written), "utf-8")
    for again in play_file(path, BOOK), play_text("\n".join(written), BOOK):
        assert [entry.action for entry in again.entries] == actions
        assert again.results() == history.results()
    assert list(account(history))


def _check_reason(reason: Text | str) -> None:
    if isinstance(reason, str):
        assert escape(reason) == reason
        assert 0 < len(reason) < 500
