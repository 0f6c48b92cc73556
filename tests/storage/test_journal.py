"""Saving, resuming, listing and deleting nights on a disk that works."""

from datetime import datetime

import pytest

from companion.core.errors import UserError
from companion.storage import StoredLine, StoredNight, delete_night, read_night, read_nights
from tests.storage.faults import Box, files, journal_file, line, lines, read_only, store


def test_a_first_start_makes_the_folder_and_has_no_night_to_resume(folder):
    with Box(folder / "new" / "deeper") as box:
        assert (box.journal.latest(), box.journal.notices) == (None, [])
        box.play(line(0))
        assert (box.on_disk(), box.reports) == (lines(1), [])


def test_a_line_is_on_disk_by_the_time_it_is_called_saved(folder):
    seen = []
    with Box(folder) as box:
        for one in lines(3):
            box.journal.append(one, lambda: seen.append(box.on_disk()))
            assert one not in (seen[-1] if seen else ())
            box.play()
    assert seen == [lines(1), lines(2), lines(3)]


def test_a_restart_resumes_the_night_where_it_stopped(folder):
    with Box(folder) as box:
        box.play(*lines(3))
        box.journal.mark_heard(2)
    with Box(folder) as box:
        night = box.journal.latest()
        assert (night.number, night.lines, night.heard) == (1, lines(3), 2)
        assert datetime.fromisoformat(night.started).tzinfo
        box.play(line(3))
    assert read_night(folder) == StoredNight(1, night.started, lines(4), 2)


def test_closing_saves_the_last_lines_and_says_so(folder):
    box = Box(folder)
    box.append(*lines(50))
    assert box.journal.close()
    assert tuple(box.saved) == box.on_disk() == lines(50)


def test_nights_are_listed_oldest_first(folder):
    store(folder, lines(2), lines(5, first=10))
    assert [(n.number, n.lines[0], len(n.lines)) for n in read_nights(folder)] == [
        (1, line(0).text, 2),
        (2, line(10).text, 5),
    ]
    assert read_night(folder, 1).lines == lines(2)
    assert read_night(folder, 3) is None


def test_a_night_that_never_got_a_line_does_not_hide_the_last_one(folder):
    store(folder, lines(2), ())
    assert read_night(folder).lines == lines(2)


@pytest.mark.parametrize(
    "text", ["'); DROP TABLE lines; --", "nul\0inside", "李 🍺 \x1b[2J", "\udc80", "", "007"]
)
def test_text_comes_back_exactly(folder, text):
    store(folder, [StoredLine(text, text)])
    assert read_night(folder).lines == (StoredLine(text, text),)


def test_a_deleted_night_is_gone_from_the_file_and_its_number_is_not_reused(folder):
    store(folder, lines(2), [StoredLine("players Secret,Santa", "{}")] * 200)
    delete_night(folder, 2)
    assert not any(b"Secret" in data for data in files(folder).values())
    store(folder, lines(1))
    assert [night.number for night in read_nights(folder)] == [1, 3]


def test_deleting_the_night_being_played_makes_the_next_line_start_another(folder):
    store(folder, lines(2))
    with Box(folder) as box:
        box.journal.delete_night(1)
        box.play(line(7))
        assert box.journal.latest() is None
    assert [(n.number, len(n.lines)) for n in read_nights(folder)] == [(2, 1)]


def test_deleting_is_refused_with_the_reason(folder):
    store(folder, lines(2))
    with pytest.raises(UserError, match="no night 5"):
        delete_night(folder, 5)
    with Box(folder), pytest.raises(UserError, match="already running"):
        delete_night(folder, 1)
    with read_only(folder), pytest.raises(UserError, match="read-only"):
        delete_night(folder, 1)
    assert read_night(folder).lines == lines(2)


def test_reading_creates_nothing_even_on_a_read_only_disk(folder):
    assert (read_night(folder / "absent"), read_nights(folder), files(folder)) == (None, [], {})
    store(folder, lines(3))
    before = files(folder)
    with read_only(folder):
        assert read_night(folder).lines == lines(3)
    assert len(read_nights(folder)[0].lines) == 3
    assert files(folder) == before


def test_a_second_copy_is_refused_until_the_first_has_stopped(folder):
    with Box(folder) as box:
        with pytest.raises(UserError, match=r"Another copy .* already running"):
            Box(folder)
        box.play(line(0))
    with Box(folder) as box:
        assert box.journal.latest().lines == lines(1)


@pytest.mark.parametrize("use", [Box, read_night, read_nights])
@pytest.mark.parametrize("tail", ["", "below"])
def test_a_data_folder_that_is_really_a_file_is_named(folder, use, tail):
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(UserError, match=r"notes\.txt is a file"):
        use(folder / "notes.txt" / tail)


def test_a_folder_in_the_journals_place_is_named(folder):
    journal_file(folder).mkdir()
    with pytest.raises(UserError, match="is not a file"):
        Box(folder)
