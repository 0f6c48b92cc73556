"""Installing, upgrading and uninstalling."""

import fcntl
import os

import pytest

from tests.hardware.pi.scratch_pi import REAL_PROGRAM, STOCK_CONFIG


def without_backups(files):
    return {name: file for name, file in files.items() if not name.startswith("var/backups")}


def test_a_night_outlives_an_upgrade_and_an_uninstall(pi):
    pi.pull(f'[ "$1" = doctor ] || {REAL_PROGRAM}')
    pi.install("--build", "standard")
    (pi.home / "keys").write_text("2 3 go wait")
    night = ("--players", "Ana,Ben", "--game", "ocho-rojo", "--keys", "keys")
    pi.companion("run", "--simulate", "--fast", "--no-web", *night)
    pi.settings.write_text(mine := pi.settings.read_text() + "\n[rules]\nmax-seconds = 20\n")

    pi.pull(f'[ "$1" = export ] && {REAL_PROGRAM}; echo "version 2"')
    pi.install()
    assert pi.companion("--version") == "version 2\n"
    assert "flip 2 3" in pi.companion("export")
    assert len(list((pi.root / "opt/table-companion").iterdir())) == 2  # the release and its link

    journal = pi.root / "var/lib/table-companion/journal.sqlite3"
    saved = journal.read_bytes()
    pi.install("--uninstall")
    assert (journal.read_bytes(), pi.settings.read_text()) == (saved, mine)
    assert pi.config.read_text() == STOCK_CONFIG
    kept = ("boot/", "etc/table-companion/", "var/lib/", "var/backups/", "etc/passwd", "etc/group")
    kept += ("etc/shadow", "etc/gshadow", "etc/.pwd.lock")
    assert [name for name in pi.files() if not name.startswith(kept)] == []


@pytest.mark.parametrize("build", ["no-solder", "full"])
def test_a_second_run_changes_nothing_and_both_end_with_the_doctor(pi, build):
    first = pi.install("--build", build)
    before = pi.files(times=True)
    second = pi.install(f"--build={build}")
    assert pi.files(times=True) == before
    assert first.stdout == second.stdout == "version 1: doctor\n"
    assert "sudo reboot" in first.stderr
    assert "reboot" not in second.stderr


def test_a_dry_run_says_what_it_would_do_and_does_none_of_it(pi):
    before = pi.files(times=True)
    said = pi.install("--build", "full", "--dry-run").stderr
    assert "Would write /boot/firmware/config.txt" in said
    assert pi.files(times=True) == before

    pi.install("--build", "full")
    pi.pull("echo 2")
    before = pi.files(times=True)
    assert "Would build" in pi.install("--dry-run").stderr
    assert "Would remove /usr/local/bin/companion" in pi.install("--uninstall", "--dry-run").stderr
    assert pi.files(times=True) == before


def test_an_upgrade_that_fails_at_any_step_leaves_the_old_version(pi):
    pi.install("--build", "no-solder")
    blocked = pi.root / "usr/local/bin/companion.new"
    before = without_backups(pi.files())

    def fails_with(cause):
        said = pi.install("--build", "standard", status=1).stderr
        assert cause in said
        assert "the box is as it was" in said
        assert without_backups(pi.files()) == before

    pi.pull("exit 1")
    fails_with("cannot play a turn")

    pi.pull("echo 2")
    (pi.home / "offline").touch()
    fails_with("Is the network up?")
    (pi.home / "offline").unlink()

    # By now the settings, config.txt and the sound's files have all been changed.
    with (pi.checkout / "hardware/pi/companion").open("a") as launcher:
        launcher.write("# newer\n")
    blocked.mkdir()
    fails_with("companion.new")
    assert pi.companion("export") == "version 1: export\n"


def test_a_fault_in_the_builders_settings_is_explained_and_stops_the_upgrade(pi):
    pi.install("--build", "standard")
    pi.settings.write_text("[sound]\nvolme = 3\n")
    pi.pull(REAL_PROGRAM)
    assert "volume" in pi.install(status=1).stderr


def test_a_part_that_the_doctor_faults_does_not_undo_the_installation(pi):
    pi.pull('[ "$1" != doctor ]')
    pi.install("--build", "standard")
    assert "Mend what the doctor found" in pi.install().stderr


def test_another_build_replaces_the_settings_and_keeps_a_copy(pi):
    pi.install("--build", "standard")
    pi.settings.write_text("# mine\n")
    pi.install("--build", "standard")
    assert pi.settings.read_text() == "# mine\n"
    pi.install("--build", "full")
    assert pi.settings.read_text() == (pi.checkout / "config/full.toml").read_text()
    assert (pi.root / "var/backups/table-companion/settings.toml").read_text() == "# mine\n"


def test_adding_a_voice_brings_piper_and_an_upgrade_keeps_it(pi):
    pi.install("--build", "standard")
    assert pi.companion("voice", "add", "a voice") == "version 1: voice add a voice\n"
    voices = pi.root / "var/lib/table-companion/voices"
    voices.mkdir()
    (voices / "a voice.onnx").touch()
    pi.pull('echo "version 2: $*"')
    assert pi.install().stdout == "version 2: voice render\nversion 2: doctor\n"
    installs = (pi.home / "pip.log").read_text().splitlines()
    assert ["[piper]" in line for line in installs] == [False, True, True]


def test_one_option_brings_the_natural_voice(pi):
    options = ("--build", "standard", "--natural-voice")
    assert "Would fetch a Piper voice" in pi.install(*options, "--dry-run").stderr
    assert pi.install(*options).stdout == "version 1: voice add\nversion 1: doctor\n"
    assert "[piper]" in (pi.home / "pip.log").read_text()


def test_a_voice_that_cannot_be_fetched_leaves_the_box_installed(pi):
    pi.pull('[ "$1" != voice ] && echo "$*"')
    said = pi.install("--build", "standard", "--natural-voice", status=1).stderr
    assert said.endswith("Run: companion voice add\n")
    assert pi.companion("export") == "export\n"


def test_a_second_installer_waits_its_turn(pi):
    pi.install("--build", "standard")
    held = os.open(pi.root / "opt/table-companion", os.O_RDONLY)
    try:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "Another scripts/install" in pi.install("--uninstall", status=1).stderr
    finally:
        os.close(held)
    assert pi.companion("export") == "version 1: export\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "Say which build"),
        (["--build", "deluxe"], "Choose no-solder, standard or full"),
        (["--build", "--dry-run"], "--build needs a value"),
        (["--root="], "--root needs a value"),
        (["--biuld", "full"], "no option --biuld"),
        (["--uninstall", "--build", "full"], "takes no --build"),
    ],
)
def test_a_mistyped_command_is_explained_and_changes_nothing(pi, options, message):
    before = pi.files()
    assert message in pi.install(*options, status=2).stderr
    assert pi.files() == before
