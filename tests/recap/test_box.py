"""Deleting a night at the box, key by key."""

import re
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack, closing

import pytest
from click.testing import CliRunner

from companion.app.commands.main import main
from companion.core.loop import Loop
from companion.devices import clock
from companion.storage import Journal, read_night, read_nights
from tests.recap.nights import HOSTILE, keep, line
from tests.rigs.sitting import Sitting
from tests.storage.faults import files, journal_file, locked

IN_PLAY = "menu 7 0"
AT_SETUP = "menu 7"


@pytest.fixture
def sit(tmp_path):
    with ExitStack() as stack:
        yield lambda *table: stack.enter_context(closing(Sitting(tmp_path, *table)))


def numbers(folder):
    return [night.number for night in read_nights(folder)]


def on_disk(folder, name):
    return any(name.encode() in data for data in files(folder).values())


def test_an_old_night_is_deleted_in_mid_turn_and_the_turn_goes_on(sit, tmp_path):
    keep(tmp_path, ["players Red Orange", "rename Red Secret"])
    box = sit(2).press(f"5 {IN_PLAY}")
    assert "1 Night 2 this one | 2 Night 1 " in box.screen
    assert "Delete it? | Secret, Orange" in box.press("2").screen
    assert "Delete it?" in box.press("wait go wait").screen
    assert "Night 1 deleted" in box.press("hold:go").screen
    assert not on_disk(tmp_path, "Secret")
    assert box.press("3 go").saved[0] == "flip 5 3"
    assert numbers(tmp_path) == [2]


def test_undo_at_the_question_keeps_the_night(sit, tmp_path):
    box = sit(2).press(f"{IN_PLAY} 1")
    assert "the night in play" in box.said
    assert "Which night?" in box.press("undo").screen
    box.press("go")
    assert numbers(tmp_path) == [1]
    assert box.table.night.begun


def test_deleting_tonight_in_mid_count_leaves_the_box_at_setup(sit, tmp_path):
    box = sit(["Secret", "Santa"]).press("7 7 go wait:6")
    assert box.numbers
    box.press(f"{IN_PLAY} 1 wait hold:go wait:30")
    assert (box.numbers, box.lights, numbers(tmp_path)) == ([], [], [])
    assert "How many?" in box.press("undo wait:5").screen
    assert not on_disk(tmp_path, "Secret")
    box.press("2 go")
    assert (numbers(tmp_path), box.record) == ([2], ["players Red Orange", "game ocho-rojo"])


@pytest.mark.parametrize("first", ["", "1", "menu 2 3 menu wait"])
def test_the_night_on_offer_cannot_be_got_back_to_once_deleted(sit, tmp_path, first):
    keep(tmp_path, ["players Secret Santa", "game ocho-rojo", "flip 5 5", "count"])
    box = sit().press(f"{first} {AT_SETUP} 1 wait hold:go undo undo wait:5")
    assert "How many?" in box.screen
    assert not box.table.night.begun
    assert not on_disk(tmp_path, "Secret")
    assert "Nothing yet" in box.press(AT_SETUP).screen


def test_an_older_night_is_on_the_next_page_and_the_offer_stands(sit, tmp_path):
    for names in (HOSTILE, *4 * [("Ana", "Ben")]):
        keep(tmp_path, [line("players", *names)])
    box = sit().press(f"{AT_SETUP} go 1")
    assert box.screen.startswith("Night 1 | ")
    assert "Carry on?" in box.press("wait hold:go").screen
    assert numbers(tmp_path) == [2, 3, 4, 5]


def test_a_night_is_not_called_deleted_until_the_disk_has_let_go_of_it(sit, tmp_path):
    box = sit(["Secret", "Santa"]).press(f"{IN_PLAY} 1")
    with locked(tmp_path):
        box.press("wait:1 hold:go wait:2")
        assert any("I cannot save" in screen for screen in box.screens)
        assert "night 1" not in box.said.lower()
        assert "Nothing yet" in box.press(AT_SETUP).screen
    box.press("wait:9")
    assert "night 1" in box.said.lower()
    assert not on_disk(tmp_path, "Secret")


def test_a_night_is_not_saved_afresh_when_the_journal_was_swapped_as_it_was_deleted(sit, tmp_path):
    keep(tmp_path / "other", ["players Ana Ben"])
    box = sit(["Secret", "Santa"]).press(f"{IN_PLAY} 1")
    journal_file(tmp_path / "other").replace(journal_file(tmp_path))
    shutil.rmtree(tmp_path / "other")
    box.press("wait hold:go wait:5")
    assert not on_disk(tmp_path, "Secret")


def test_a_journal_that_cannot_be_read_is_said_to_be_so(sit, tmp_path):
    box = sit(2)
    journal_file(tmp_path).unlink()
    journal_file(tmp_path).mkdir()
    assert "I cannot read the saved nights" in box.press(IN_PLAY).screen


def test_the_list_comes_back_on_the_main_loop(tmp_path):
    keep(tmp_path, ["players Ana Ben"])
    loop, heard = Loop(), []

    def listed(listing):
        heard.append((threading.current_thread(), listing.open, len(listing.nights)))
        loop.stop()

    with closing(Journal(tmp_path, loop, lambda part, why: None)) as journal:
        journal.list_nights(listed)
        assert heard == []
        loop.call_later(60, loop.stop)
        loop.run()
    assert heard == [(threading.current_thread(), 1, 1)]


@pytest.mark.parametrize(
    ("on_a_pi", "kernel_says", "sure"),
    [(False, 5, True), (True, 0, True), (True, 1, True), (True, 5, False), (True, -1, False)],
)
def test_a_date_from_a_clock_that_nothing_has_set_is_shown_as_a_guess(
    sit, tmp_path, monkeypatch, on_a_pi, kernel_says, sure
):
    monkeypatch.setattr(clock, "on_a_pi", lambda: on_a_pi)
    monkeypatch.setattr(clock, "_clock_state", lambda: kernel_says)
    with closing(Sitting(tmp_path, 2)) as earlier:
        earlier.press("wait")
    monkeypatch.undo()  # the clock is set later, which makes that night's date no better
    listed = sit(2).press(IN_PLAY).screen
    assert re.search(r"Night 1 \d+ \w+(\??) ", listed)[1] == ("" if sure else "?")
    for command in (["nights"], ["nights", "recap", "1"]):
        told = CliRunner().invoke(main, [*command, "--data-dir", str(tmp_path)]).stdout
        assert told.count("(clock not set)") == (0 if sure else 1)
        assert "Date unknown" not in told


EARLIER = ["players Ana Ben", "game ocho-rojo"]


def test_an_old_night_is_carried_on_under_its_number_and_is_then_the_latest(sit, tmp_path):
    keep(tmp_path, EARLIER)
    box = sit(3)
    box.table.phones.sit("phone", 0, "Ana")
    assert "Night 1 | Carry on? | Leaves night 2" in box.press(f"5 {IN_PLAY} 2 0").screen
    assert "night 2, with Ana, Ben and Cy" in box.said
    box.press("wait go wait 5 3 go")
    assert (numbers(tmp_path), box.table.phones.people) == ([1, 2], {})
    latest = read_night(tmp_path)
    assert (latest.number, latest.outline.lines[:3]) == (1, (*EARLIER, "flip 5 3"))
    box.press(f"wait {IN_PLAY} 1 0 wait go wait")
    assert (read_night(tmp_path).number, len(box.table.night.seats.players)) == (2, 3)


def test_undo_at_the_question_stays_in_the_night_and_so_does_carrying_on_tonight(sit, tmp_path):
    keep(tmp_path, EARLIER)
    box = sit(3).press(f"5 {IN_PLAY} 2 0 undo undo 1 0 3 1 go")
    assert (read_night(tmp_path).number, box.saved[0]) == (2, "flip 5 3 1")


def test_run_offers_the_night_that_is_asked_for(tmp_path):
    keep(tmp_path, EARLIER)
    keep(tmp_path, ["players Cy Dee Eli", "game ocho-rojo"])
    (keys := tmp_path / "keys").write_text("go wait 5 3 go")

    def companion(*words):
        command = [sys.executable, "-m", "companion", *words, "--data-dir", tmp_path]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    run = ("run", "--fast", "--no-web", "--keys", keys, "--night")
    assert "There is no night 7 saved" in companion(*run, "7").stderr
    assert companion(*run, "1", "--players", "A,B").returncode == 2
    assert companion(*run, "1").returncode == 0
    assert companion("export").stdout.splitlines()[:3] == [*EARLIER, "flip 5 3"]
    assert numbers(tmp_path) == [1, 2]
