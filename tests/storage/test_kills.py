"""A real process writes, and is read from, locked out and killed."""

import random
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from companion.core.errors import UserError
from companion.storage import read_night
from tests.storage.faults import Box, files, lines


@contextmanager
def writer(folder):
    command = [sys.executable, "-m", "tests.storage.writer_process", folder]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def test_kills_at_random_moments_lose_no_saved_line(folder):
    chance = random.Random(8)
    for _ in range(4):
        with writer(folder) as process:
            first = process.stdout.readline()
            time.sleep(chance.uniform(0, 0.05))
            process.kill()
            saved = int([first, *process.stdout][-1]) + 1
        wreck = files(folder)
        exported = read_night(folder)
        assert files(folder) == wreck
        assert exported.lines in (lines(saved), lines(saved + 1))
        with Box(folder) as box:
            assert (box.journal.latest(), box.journal.notices) == (exported, [])
        assert read_night(folder) == exported


def test_while_the_box_runs_it_can_be_exported_but_not_started_again(folder, caplog):
    with writer(folder) as process:
        for _ in range(50):
            saved = int(process.stdout.readline()) + 1
            exported = read_night(folder).lines
            assert len(exported) >= saved
            assert exported == lines(len(exported))
        with pytest.raises(UserError, match="already running"):
            Box(folder)
    assert "damaged" not in caplog.text
