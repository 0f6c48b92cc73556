"""The command in a shell: outputs that fail, Ctrl-C, and files that must not be written over."""

import signal
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from companion.storage import read_night
from tests.recap.nights import EVENING, keep

FOLDER = ("--data-dir", "data")
PRINTING = [
    ("--help",),
    ("export", *FOLDER),
    ("nights", "recap", *FOLDER),
    ("referee", "--json", "record"),
]


@pytest.fixture
def journal(companion):
    keep(companion.folder / "data", EVENING)
    (companion.folder / "record").write_text("\n".join(EVENING))
    return companion.folder / "data" / "journal.sqlite3"


def in_a_shell(companion, redirection, *words):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, "-m", "companion"]
    env = companion.env | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(
        [*command, *words], cwd=companion.folder, env=env, stderr=subprocess.PIPE, text=True
    )
    return done.returncode, done.stderr


@pytest.mark.parametrize("words", PRINTING, ids=lambda words: words[0])
@pytest.mark.parametrize(
    ("redirection", "cause"),
    [(">/dev/full", "No space left on device"), (">&-", "Bad file descriptor")],
)
def test_an_output_that_fails_is_named_in_one_line(companion, journal, words, redirection, cause):
    told = f"Error: Cannot write the output: {cause}.\n"
    assert in_a_shell(companion, redirection, *words) == (1, told)


def test_a_reader_that_has_left_is_no_news(companion, journal):
    with companion.start("export", *FOLDER) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 1)


def test_the_box_plays_with_no_terminal_at_all(companion, journal):
    (companion.folder / "keys").write_text("wild go")
    run = ("run", "--players", "Di,Ed", "--game", "ocho-rojo", "--keys", "keys", "--fast")
    assert in_a_shell(companion, "<&- >&- 2>&-", *run, "--no-web", *FOLDER) == (0, "")
    assert read_night(journal.parent).lines[2].text == "flip wild dead"


@pytest.mark.parametrize("module", ["click", "msgspec", "gpiozero"])
def test_ctrl_c_during_an_import_ends_the_command_quietly(companion, module):
    program = f"""
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(
    lambda what, it: what == "import" and it[0] == {module!r} and signal.raise_signal(signal.SIGINT)
)
runpy.run_module("companion", run_name="__main__")
"""
    done = subprocess.run(
        [sys.executable, "-c", program, "run", "--no-web"],
        env=companion.env,
        capture_output=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")


@pytest.mark.parametrize("way", ["by name", "by a link", "by a hard link", "another folder's"])
def test_a_trace_never_overwrites_a_journal(companion, journal, way):
    before, target = journal.read_bytes(), companion.folder / "other"
    if way == "by a link":
        target.symlink_to(journal)
    elif way == "by a hard link":
        target.hardlink_to(journal)
    else:
        target = journal
    folder = () if way == "another folder's" else FOLDER
    assert companion.play("go", "--fast", *folder, "--trace", target) == 1
    assert "Name another file" in companion.err
    assert journal.read_bytes() == before


def test_a_run_that_lost_lines_says_so_and_exits_with_1(companion, journal):
    (journal.parent / "journal.sqlite3.new").mkdir()  # so that no journal can be made
    journal.unlink()
    assert companion.play("", "--fast", "--players", "Di,Ed", *FOLDER) == 1
    assert "could not be saved" in companion.err


def test_a_night_that_is_asked_for_keeps_its_number_and_is_then_the_latest(companion, journal):
    keep(journal.parent, ["players Di Ed", "game ocho-rojo"])
    keep(journal.parent, ["players Fay Gil", "game ocho-rojo"])
    assert companion.play("go wild go", "--fast", "--night", 2, *FOLDER) == 0
    assert companion.play("go wait 0 wild go", "--fast", *FOLDER) == 0
    assert companion("export", *FOLDER) == 0
    played = ["players Di Ed", "game ocho-rojo", "flip wild dead", "flip dead wild"]
    assert companion.out.splitlines() == played
    assert [len(read_night(journal.parent, n).lines) for n in (1, 2, 3)] == [len(EVENING), 4, 2]


UNDER_A_BUSY_THREAD = """
import ctypes, runpy, threading
libc = ctypes.CDLL(None)
libc.__cxa_atexit(libc.abort, None, None)  # as OpenSSL's handler ends, with a thread still in it
threading.Thread(target=libc.pause, daemon=True).start()
runpy.run_module("companion", run_name="__main__")
"""


@pytest.mark.parametrize(("record", "status"), [("record", 0), ("missing", 1), ("--wrong", 2)])
def test_a_thread_that_is_still_in_a_library_cannot_crash_the_exit(
    companion, journal, record, status
):
    assert companion("referee", record) == status
    command = [sys.executable, "-c", UNDER_A_BUSY_THREAD, "referee", record]
    env = companion.env | {"PYTHONUNBUFFERED": ""}
    ended = subprocess.run(command, cwd=companion.folder, env=env, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (status, companion.out)


def test_the_help_loads_no_driver(companion):
    assert companion("--help", PYTHONPROFILEIMPORTTIME="1") == 0
    assert not {"gpiozero", "numpy"} & set(companion.err.split())


def test_a_damaged_mp3_is_named_without_its_decoder_s_chatter(companion):
    (folder := companion.folder / "recordings").mkdir()
    soundfile.write(mp3 := folder / "8.mp3", np.sin(np.arange(44100) / 10), 44100)
    mp3.write_bytes(mp3.read_bytes()[:600] + bytes(5000))
    assert companion("voice", "recordings", "--data-dir", ".") == 0
    (told,) = companion.err.splitlines()
    assert "8.mp3 is skipped" in told
