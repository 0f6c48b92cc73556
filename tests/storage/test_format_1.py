"""format-1.sqlite3 is never written again: every later version must open it whole.

Its first night is dated 2041, its second was deleted, and its third is dated 1970, as if the clock
had jumped back. The third is format-1.txt: both games, cut off in the middle of the last count.
"""

import shutil
from pathlib import Path

import pytest

from companion.games import BOOK
from companion.live.recorder import Recorder
from companion.storage import read_night, read_nights
from tests.rigs.records import record
from tests.storage.faults import Box, journal_file, line

STORED = Path(__file__).with_name("format-1.sqlite3")
RECORD = STORED.with_suffix(".txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture
def box(folder):
    shutil.copy(STORED, journal_file(folder))
    with Box(folder) as box:
        box.play()
        assert (box.journal.notices, box.reports) == ([], [])
        yield box


@pytest.fixture
def recorder(box):
    return Recorder(BOOK, box.journal, on_saved=box.saved.append)


def test_every_night_opens_whole(box):
    assert [(n.number, n.started, len(n.lines)) for n in read_nights(box.folder)] == [
        (1, "2041-05-01T21:00:00+00:00", 4),
        (3, "1970-01-01T00:00:09+00:00", 33),
    ]
    assert [stored.text for stored in box.on_disk()] == RECORD


def test_the_night_replays_to_what_the_table_was_told(recorder):
    recorder.resume()
    expected = {
        "counts": [
            {"Ana": 12, "Ben": 12},
            {"Dee": 7},
            {"Ana": 10},
            {"Ben": 10, "Dee": 6},
            {"Dee": 15},
            {"Ana": 9, "Dee": 9},
        ],
        "finishes": [["Dee"]],
        "tokens": {"Ben": 1},
        "ranks": {
            "Ben": "President",
            "Dee": "Vice President",
            "Ana": "Vice Asshole",
            "Zoë": "Asshole",
        },
        "drinks": {"Ana": 1, "Zoë": 3},
        "turn": None,
    }
    results = recorder.history.results()
    assert {key: results[key] for key in expected} == expected
    assert len(recorder.history.entries) == len(RECORD) - 2, "all but the undo and what it undid"


def test_the_count_that_was_cut_off_is_offered_again_and_the_night_goes_on(box, recorder):
    assert [entry.line for entry in recorder.resume()] == [len(RECORD)]
    record(recorder, "end")
    box.play()
    assert recorder.history.results()["counts"][-1] == {"Ben": 15}
    assert [stored.text for stored in box.on_disk()] == [*RECORD, "end"]


def test_the_latest_night_is_the_last_played_whatever_the_clock_said(box):
    assert box.journal.latest().number == 3
    box.journal.start_night()
    box.play(line(0))
    assert read_night(box.folder).number == 4
