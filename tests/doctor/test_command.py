"""`companion doctor` as a process, so that it meets the sound system that the test gives it."""

import resource
import subprocess
import sys
from pathlib import Path

import pytest

from tests.rigs.sink import null_sink

PROJECT = Path(__file__).parents[2]
SUBJECTS = ["Settings", "Pins", "Display", "Sound", "Speech", "Data folder", "Journal", "Own games"]
# The command with another root: a laptop's has no device tree, even when the tests run on a Pi.
PROGRAM = """
import functools, pathlib, sys, companion.app.doctor as doctor
from companion.app.commands.main import main
doctor.run_checks = functools.partial(doctor.run_checks, root=pathlib.Path(sys.argv.pop(1)))
main()
"""


@pytest.fixture
def sink():
    with null_sink(started=False) as sink:
        yield sink


@pytest.fixture
def doctor(tmp_path, sink):
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))

    def run(settings=None, more_env=(), program=("-c", PROGRAM, tmp_path / "root"), **how):
        command = [sys.executable, *program, "doctor"]
        if settings is not None:
            (tmp_path / "box.toml").write_text(settings)
            command += ["--config", tmp_path / "box.toml"]
        env = sink.env | home | dict(more_env)
        done = subprocess.run(
            command, env=env, cwd=PROJECT, capture_output=True, text=True, timeout=120, **how
        )
        assert done.stderr == ""
        lines = {line[6:17].strip(): line for line in done.stdout.splitlines()}
        failed = [subject for subject, line in lines.items() if not line.startswith("ok  ")]
        assert done.returncode == bool(failed)
        return lines, failed

    return run


@pytest.mark.sink
def test_a_laptop_with_a_speaker_passes_and_is_told_what_is_simulated(doctor, sink):
    sink.start()
    lines, failed = doctor(
        "[numpad]\nenabled = true\n[voice]\npack = 'clean'", program=("-m", "companion")
    )
    assert failed == []
    assert lines["Settings"].endswith("box.toml, with the clean phrases.")
    assert [subject for subject, line in lines.items() if "Simulated, as this is not" in line] == [
        "Pins",
        "Display",
        "Number pad",
    ]


def test_bad_settings_are_one_failed_line_and_the_rest_is_still_checked(doctor):
    lines, failed = doctor("[sound]\nvolum = 3")
    assert (list(lines), failed) == (SUBJECTS, ["Settings", "Sound"])
    assert "line 2: sound.volum is not a setting. Did you mean volume?" in lines["Settings"]


def test_with_no_sound_device_that_alone_fails(doctor):
    lines, failed = doctor()
    assert (list(lines), failed) == (SUBJECTS, ["Sound"])
    assert "The defaults, as there is no" in lines["Settings"]
    assert "Plug in a speaker" in lines["Sound"]


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


def test_a_pi_that_is_not_yet_set_up_gets_a_remedy_for_each_part(doctor, tmp_path):
    (tmp_path / "root/proc/device-tree").mkdir(parents=True)
    (tmp_path / "root/proc/device-tree/model").write_text("Raspberry Pi Zero 2 W Rev 1.0\0")
    (tmp_path / "site").mkdir()
    (tmp_path / "site/lgpio.py").touch()
    (tmp_path / "ours.toml").write_text('[say]\nno-such-line = "Hello"')
    env = {"PYTHONPATH": str(tmp_path / "site"), "PYTHONDONTWRITEBYTECODE": "1"}
    lines, failed = doctor(
        "numpad.enabled = true\nvoice.pack = 'ours.toml'\nvoice.name = 'gone'",
        env,
        preexec_fn=fill_the_disk,
    )
    remedies = {
        "Settings": '"say.no-such-line" is not a phrase',
        "Pins": "apt install python3-lgpio",
        "Display": "raspi-config nonint do_i2c 0",
        "Number pad": "Plug it in",
        "Sound": "Plug in a speaker",
        "Speech": "companion voice",
        "Data folder": "The disk is full. Free some space.",
    }
    assert failed == list(remedies)
    for subject, remedy in remedies.items():
        assert remedy in lines[subject]
