"""The real process, on a journal and a disk that let it down."""

import fcntl
import resource
import signal
import sqlite3
from contextlib import closing, contextmanager

import pytest

from companion.storage import read_night
from tests.rigs.sitting import Sitting

OPENING = ["players Ana Ben Cy", "game ocho-rojo"]
DEAD_TURN = "flip dead dead dead"
YEAR = 365 * 24 * 3600


def leave_a_night(home, keys=""):
    with closing(Sitting(home.data, 3)) as sitting:
        return sitting.press(keys).record


def on_disk(home):
    return [line.text for line in read_night(home.data).lines]


def test_a_damaged_journal_is_set_aside_and_the_night_goes_on_from_what_is_left(home):
    leave_a_night(home, "go wild go 0 wild go wait go")
    damaged = home.journal.read_bytes().replace(
        b"flip dead wild dead", b"flip dead \xff\xff\xff\xff dead"
    )
    home.journal.write_bytes(damaged)

    box = home.run(keys="wait go wait go")
    assert box.ended() == 0
    assert box.said.count("damaged") == 1
    assert "Recovered 4 lines" in box.terminal
    assert (home.data / "journal.sqlite3.damaged-1").read_bytes() == damaged
    assert on_disk(home) == [*OPENING, DEAD_TURN, "flip wild dead dead", DEAD_TURN]


def test_a_journal_from_a_newer_version_is_left_untouched(home):
    leave_a_night(home)
    with closing(sqlite3.connect(home.journal)) as db:
        db.execute("PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in home.data.iterdir()}

    box = home.run("--players", "Dee,Eli", "--game", "ocho-rojo", keys="go")
    assert box.ended() == 1
    assert "newer version" in box.terminal
    assert box.events == []
    assert {path: path.read_bytes() for path in home.data.iterdir()} == before


@contextmanager
def stalled(home):
    """While a file is leased, the kernel holds up whoever opens it, and gives no error."""
    box = resume(home)
    with (home.data / "journal.sqlite3-journal").open("rb") as file:
        fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # its usual SIGIO would end us
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        yield box


@contextmanager
def full(home):
    box = resume(home)
    before = resource.prlimit(box.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(box.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield box
    resource.prlimit(box.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(home):
    modes = {path: path.stat().st_mode for path in (home.data, *home.data.iterdir())}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield resume(home)
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def resume(home):
    box = home.run_wired()
    box.expect("ready")
    box.do("go")
    box.expect("key")
    return box


@pytest.mark.parametrize(
    ("fault", "cause"), [(stalled, "not answering"), (full, "full"), (read_only, "read-only")]
)
def test_the_game_goes_on_without_its_disk_which_then_catches_up(home, fault, cause):
    leave_a_night(home)
    with fault(home) as box:
        box.do("go")
        box.expect("say", "cannot save")
        box.do("wait wild go")
        box.expect("key", key="wild")
        warnings = box.said.count("cannot save")  # two, if GO cut the first short
        box.expect("screen", "Turn 3")
        assert box.saved == []
    box.expect("say", "Saving again")
    assert box.stop() == 0
    assert box.saved == [DEAD_TURN, "flip wild dead dead"]
    assert on_disk(home) == OPENING + box.saved
    (complaint,) = (line for line in box.terminal.splitlines() if "Not saving" in line)
    assert cause in complaint
    assert box.said.count("cannot save") == warnings <= 2


def test_a_running_box_is_exported_and_not_started_twice_while_the_clock_jumps(home):
    leave_a_night(home, "wild go")
    box = home.run_wired()
    box.expect("ready")
    box.do(f"clock:{-20 * YEAR} menu 2 3 go")  # a new night, which seems to be before the last
    box.expect("saved", line="game ocho-rojo")
    box.do("2 go")
    box.expect("number", n=1)
    box.do(f"clock:{40 * YEAR}")
    second = home.run("--players", "Dee,Eli", "--game", "ocho-rojo", keys="go")
    exported = home.export()
    assert second.ended() == 1
    assert "already running" in second.terminal
    assert second.events == []

    box.expect("number", n=2)
    box.do(f"clock:{-YEAR}")
    box.expect("screen", "Turn 2")
    assert box.stop() == 0
    assert box.all("number", "n") == [1, 2]
    assert exported == box.saved == on_disk(home)
    assert exported[0] == "players Red Orange Yellow"
    assert read_night(home.data, 2).started < read_night(home.data, 1).started
