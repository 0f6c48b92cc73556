"""A new game needs its folder and one line, and nothing else."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import companion


def replace_in(path, old, new):
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture
def with_the_toy(tmp_path):
    """Runs the command from a copy of the package that has the toy game."""
    package = shutil.copytree(Path(companion.__file__).parent, tmp_path / "companion")
    shutil.copytree(Path(__file__).with_name("toy"), package / "games" / "toy")
    replace_in(package / "games" / "__init__.py", "_FOLDERS = (", '_FOLDERS = ("toy", ')

    def run(*arguments, keys=""):
        (tmp_path / "keys").write_text(keys)
        if arguments[0] == "run":
            arguments += ("--keys", "keys", "--fast", "--no-web", "--trace", "trace")
        arguments += () if arguments[0] == "referee" else ("--data-dir", "data")
        command = [sys.executable, "-m", "companion", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


def test_a_toy_game_is_played_saved_and_refereed_beside_another_that_has_pass(
    with_the_toy, tmp_path
):
    keys = "2 wait go wait  menu 7 4 5 go wait go wait  menu 7 1 wait 1 wait menu 1 wait"
    ran = with_the_toy("run", "--players", "Ana,Ben,Cy", "--game", "hot-potato", keys=keys)
    assert (ran.returncode, ran.stderr) == (0, "")
    record = with_the_toy("export").stdout
    assert record.splitlines()[1:] == [
        *("game hot-potato", "pass Ben", "drop"),
        *("game asshole-refereed", "play Ana 5", "pass Ben"),
        *("game hot-potato", "pass Ana", "drop"),
    ]
    assert (tmp_path / "trace").read_text().count('"number"') == 6
    (tmp_path / "record").write_text(record)
    result = json.loads(with_the_toy("referee", "--json", "record").stdout)
    assert (result["potato"], result["counts"]) == ("Ana", [{"Ben": 3}, {"Ana": 3}])
