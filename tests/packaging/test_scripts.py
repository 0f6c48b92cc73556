"""scripts/run and scripts/test set up what they lack."""

import importlib.util
import pkgutil
import re
import tomllib

import pytest

from tests.packaging.laptop import PROJECT, Laptop

FIRST_ENTRY_POINT = "companion._cli.main:main"
"""What the `companion` command imports in a venv that the first release made."""


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path.resolve())


def test_a_fresh_clone_installs_what_it_lacks_and_starts_where_the_user_stands(laptop):
    result = laptop.run("run", "--keys", "my keys.txt", STATUS="3")
    assert laptop.did == ["apt python3-venv", "venv", "pip", "apt espeak-ng libportaudio2"]
    assert "Installing espeak-ng libportaudio2" in result.stderr
    started = ["companion", str(laptop.home), "run", "--keys", "my keys.txt"]
    assert result.stdout.splitlines() == started
    assert result.returncode == 3


def test_the_second_start_is_silent_and_needs_no_network(laptop):
    laptop.run("test")
    (laptop.home / "offline").touch()
    for script in ("run", "test"):
        result = laptop.run(script)
        assert (result.returncode, result.stderr, laptop.did) == (0, "", [])


def test_an_ordinary_user_reaches_apt_through_sudo_and_nothing_else(laptop):
    (laptop.home / "packages/python3-venv").touch()
    laptop.run("run", USER_ID="1000")
    assert laptop.did == ["venv", "pip", "sudo", "apt espeak-ng libportaudio2"]


@pytest.mark.parametrize("name", ["pyproject.toml", "requirements.lock"])
def test_a_pull_that_changes_the_dependencies_installs_them(laptop, name):
    laptop.run("run")
    with (laptop.clone / name).open("a") as file:
        file.write("# changed\n")
    laptop.run("run")
    assert laptop.did == ["pip"]


def test_a_venv_whose_command_names_a_module_that_has_moved_is_given_the_new_one(laptop):
    def entry_point():
        return tomllib.loads((laptop.clone / ".venv/entry-point").read_text())["companion"]

    project = laptop.clone / "pyproject.toml"
    pulled = project.read_text()
    project.write_text(re.sub("(?m)^companion = .*", f'companion = "{FIRST_ENTRY_POINT}"', pulled))
    laptop.run("run")
    assert entry_point() == FIRST_ENTRY_POINT

    project.write_text(pulled)
    assert laptop.run("run").stdout.startswith("companion")
    assert laptop.did == ["pip"]
    assert callable(pkgutil.resolve_name(entry_point()))


def test_an_installation_that_was_cut_off_is_finished_next_time(laptop):
    laptop.run("run")
    (laptop.home / "offline").touch()
    result = laptop.run("test")
    assert (result.returncode, result.stdout) == (1, "")
    assert "Check the network" in result.stderr
    (laptop.home / "offline").unlink()
    assert laptop.run("test").returncode == 0
    assert laptop.did[0] == "pip"


@pytest.mark.parametrize("lost", ["python", "pip"])
def test_a_half_made_venv_is_made_again(laptop, lost):
    laptop.run("run")
    (laptop.clone / ".venv/bin" / lost).unlink()
    laptop.run("run")
    assert laptop.did == ["venv", "pip"]


def test_a_clone_that_was_moved_gets_a_new_venv(laptop):
    laptop.run("run")
    laptop.clone = laptop.clone.rename(laptop.home / "elsewhere")
    laptop.run("run")
    assert laptop.did == ["venv", "pip"]


def test_with_no_apt_the_box_still_starts_and_the_tests_say_what_they_need(laptop):
    (laptop.home / "packages/python3-venv").touch()
    (laptop.home / "bin/apt-get").unlink()
    box, tests = laptop.run("run"), laptop.run("test")
    assert "espeak-ng" not in box.stderr
    assert box.stdout.startswith("companion")
    assert (tests.returncode, tests.stdout) == (1, "")
    assert "chromium" in tests.stderr


def test_a_python_that_is_too_old_is_named(laptop):
    (laptop.home / "old-python").touch()
    result = laptop.run("run")
    assert result.returncode == 1
    assert "Python 3.11 or later is needed" in result.stderr


def test_off_a_pi_no_test_is_left_out(laptop):
    arguments = laptop.run("test", "-k", "dome").stdout.splitlines()
    assert {"chromium", "pulseaudio", "libasound2-plugins"} < set(laptop.did[-1].split())
    assert "-m" not in arguments
    assert arguments[-3:] == [str(laptop.clone / "tests"), "-k", "dome"]


def test_naming_some_tests_from_another_folder_runs_only_those(laptop):
    arguments = laptop.run("test", "my clone/tests/core").stdout.splitlines()
    assert arguments[-1] == "my clone/tests/core"
    assert str(laptop.clone / "tests") not in arguments


def test_a_pi_gets_lgpio_and_leaves_out_the_browser_and_the_sink(laptop):
    laptop.run("run")
    (laptop.home / "model").write_bytes(b"Raspberry Pi Zero 2 W Rev 1.0\0")
    (laptop.clone / ".venv/pyvenv.cfg").write_text("include-system-site-packages = true\n")
    result = laptop.run("test")
    assert {"python3-lgpio", "python3-evdev"} < set(laptop.did[-1].split())
    assert "chromium" not in laptop.did[-1]
    assert "left out" in result.stderr
    assert "-m\nnot browser and not sink\n" in result.stdout


def test_every_module_that_a_script_runs_exists():
    scripts = [path.read_text() for path in (PROJECT / "scripts").iterdir() if path.is_file()]
    modules = re.findall(r"-\w*m ((?:tools|hardware)\.[\w.]+)", "".join(scripts))
    assert len(modules) >= 4
    assert [module for module in modules if not importlib.util.find_spec(module)] == []
