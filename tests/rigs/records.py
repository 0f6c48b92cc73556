"""Short game records, played for a test. Each argument is one or more lines."""

from textwrap import wrap

import pytest

from companion.core.account import account
from companion.core.history import UNDO, History
from companion.core.record_file import RecordError, play_text
from companion.core.record_line import parse
from companion.games import BOOK, PHRASE_FOLDERS
from companion.phrases import DEFAULT_PACK, Wording, load_pack

_WORDING = Wording(load_pack(DEFAULT_PACK, PHRASE_FOLDERS))


def played(*lines: str) -> History:
    """The night, once everything that happened in it has proved to have its wording."""
    history = play_text("\n".join(lines), BOOK)
    for told in account(history):
        assert _WORDING.written(told.text)
    return history


def result(key: str, *lines: str) -> object:
    """One key of what `referee --json` would print."""
    return played(*lines).results()[key]


def counts(*lines: str) -> object:
    return result("counts", *lines)


def warned_lines(*lines: str) -> list[int]:
    return [entry.line for entry in played(*lines).entries for _ in entry.warnings]


def refusal(*lines: str) -> str:
    """Why the last line is not accepted: a refusal's key, or the parser's message."""
    with pytest.raises(RecordError) as caught:
        played(*lines)
    assert caught.value.line == "\n".join(lines).count("\n") + 1
    reason = caught.value.reason
    if isinstance(reason, str):
        return reason
    on_the_screen = wrap(_WORDING.written(reason, lambda player: "Maximilian"), 21)
    assert len(on_the_screen) <= 4
    return reason.key.removeprefix("why.")


def record(recorder, line):
    """Save a line as the live table would."""
    night = recorder.history.night
    action = parse(line, BOOK, night.mode)
    return recorder.undo() if action == UNDO else recorder.add(action, night.apply(action))
