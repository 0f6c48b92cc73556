"""A disk that is full, read-only, locked or stalled: the game goes on, and is saved later."""

import os

import pytest

from companion.core.loop import Loop
from companion.storage import read_night, read_nights
from tests.rigs.waiting import PATIENCE, until
from tests.storage.faults import (
    Box,
    disk_full,
    files,
    journal_file,
    line,
    lines,
    locked,
    read_only,
    store,
)

FAULTS = {"full": lambda folder: disk_full(), "read-only": read_only, "locked": locked}


def assert_caught_up(box, cause, played):
    box.play(seconds=5)
    why, back = box.reports
    assert (why.startswith("Not saving."), cause in why, back) == (True, True, None)
    assert tuple(box.saved) == played


@pytest.mark.parametrize("cause", FAULTS)
def test_a_disk_that_refuses_from_the_start(folder, cause):
    store(folder, lines(3))
    with FAULTS[cause](folder):
        box = Box(folder)
        assert box.journal.latest().lines == lines(3)
        box.play(seconds=3)
        assert len(box.reports) == 1, "the table is told before the first card"
        box.play(*lines(4, first=3), seconds=10)
        assert box.saved == []
    with box:
        assert_caught_up(box, cause, lines(4, first=3))
        assert box.on_disk() == lines(7)


@pytest.mark.parametrize("cause", FAULTS)
def test_a_disk_that_refuses_in_mid_game(folder, cause):
    with Box(folder) as box:
        box.play(*lines(3))
        with FAULTS[cause](folder):
            box.play(line(3), seconds=10)
            box.journal.mark_heard(4)
            box.journal.start_night()
            box.play(*lines(2, first=4), seconds=10)
            assert tuple(box.saved) == box.on_disk() == lines(3)
        assert_caught_up(box, cause, lines(6))
    assert (read_night(folder, 1).lines, read_night(folder, 1).heard) == (lines(4), 4)
    assert read_night(folder, 2).lines == lines(2, first=4)


@pytest.mark.parametrize("cause", ["full", "read-only"])
def test_a_first_night_on_a_disk_that_refuses(folder, cause):
    with FAULTS[cause](folder):
        box = Box(folder / "new")
        box.play(*lines(3), seconds=10)
    with box:
        assert_caught_up(box, cause, lines(3))
        assert box.on_disk() == lines(3)


def test_a_disk_that_fills_up_in_the_middle_of_a_commit_gets_nothing_twice(folder):
    store(folder, lines(100))
    with Box(folder) as box:
        with disk_full(room=journal_file(folder).stat().st_size + 5000):
            for first in range(100, 300, 20):
                box.play(*lines(20, first))
            assert 0 < len(box.saved) < 200
            assert box.on_disk() == (*lines(100), *box.saved)
        assert_caught_up(box, "full", lines(200, first=100))
        assert box.on_disk() == lines(300)
    assert not [name for name in files(folder) if "damaged" in name]


def test_a_brief_lock_is_not_worth_mentioning(folder):
    with Box(folder) as box:
        box.play()
        with locked(folder):
            box.play(line(0), seconds=0.3)
        box.play(seconds=1)
        assert (box.saved, box.reports) == ([line(0)], [])


def test_closing_tries_once_more_and_tells_whether_all_was_saved(folder):
    with disk_full():
        box = Box(folder)
        box.play(line(0), seconds=10)
    assert box.journal.close()
    with disk_full():
        box = Box(folder)
        box.play(line(1), seconds=10)
        assert not box.journal.close()
    assert (box.saved, box.on_disk()) == ([], lines(1))


def test_a_night_kept_in_memory_never_writes_over_one_saved_meanwhile(folder):
    store(folder / "elsewhere", lines(3, first=50))
    store(folder, lines(2))
    with Box(folder) as box:
        box.play()
        journal_file(folder / "elsewhere").replace(journal_file(folder))
        box.play(line(2))
    assert [read_night(folder, night.number).lines for night in read_nights(folder)] == [
        lines(3, first=50),
        lines(3),
    ]


def test_stopping_waits_for_a_slow_disk_for_as_long_as_it_saves(folder, monkeypatch):
    monkeypatch.setattr("companion.storage.journal.CLOSE_SECONDS", 0.01)
    box = Box(folder, Loop())
    box.append(line(0))
    run_until(box.loop, lambda: box.saved)
    worker = box.journal._worker
    finish = worker.finish

    def finish_after_one_more_line(job, timeout):
        """The time runs out again and again, but each time one more line has been saved."""
        if (saved := len(box.on_disk())) == 4:
            return finish(job, PATIENCE)
        box.append(line(saved))
        until(lambda: box.journal._writer.saved > saved)
        return False

    monkeypatch.setattr(worker, "finish", finish_after_one_more_line)
    assert box.journal.close()
    assert tuple(box.saved) == box.on_disk() == lines(4)


def run_until(loop, condition):
    def run_a_little():
        loop.call_later(0.02, loop.stop)
        loop.run()

    until(lambda: condition() or run_a_little())


def test_a_stalled_disk_holds_up_neither_the_game_nor_switching_off(folder, monkeypatch):
    monkeypatch.setattr("companion.storage.journal.CLOSE_SECONDS", 0.5)
    # Opening a pipe that nobody reads hangs in the kernel, as a dying card does.
    stall = folder / "journal.sqlite3.new"
    os.mkfifo(stall)
    box = Box(folder, Loop())
    box.append(*lines(3))
    run_until(box.loop, lambda: box.reports)
    assert "not answering" in box.reports[0]
    assert box.saved == []

    stall.read_bytes()
    run_until(box.loop, lambda: len(box.reports) == 2)
    assert box.reports[1] is None
    assert tuple(box.saved) == box.on_disk() == lines(3)

    os.mkfifo(stall)
    journal_file(folder).unlink()
    box.append(line(3))
    assert not box.journal.close()
    stall.read_bytes()
