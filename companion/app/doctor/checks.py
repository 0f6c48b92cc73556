"""The doctor's list of checks, and the checks of the settings and the data folder."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.app.doctor.devices import Check, pi_checks
from companion.app.doctor.sound import check_sound
from companion.app.doctor.speech import check_speech
from companion.app.doctor.system_info import SystemInfo
from companion.core.errors import UserError
from companion.core.text import escape
from companion.devices.board import on_a_pi
from companion.games import BOOK, GAMES, PHRASE_FOLDERS
from companion.live.game import every_listed
from companion.phrases import load_pack
from companion.settings.load import default_config_path, load_settings
from companion.settings.model import Settings
from companion.storage import reader
from companion.storage.data_folder import GAMES_NAME, check_folder
from companion.storage.journal_file import describe_error
from companion.storage.schema import FILE_NAME, PAGE_SIZE

_ELSEWHERE = "Or name another folder with --data-dir."
_PARTS = ("Pins", "Display", "Number pad")


@dataclass(frozen=True, slots=True)
class CheckResult:
    """What one check found or, if it failed, the cause and the remedy."""

    subject: str
    passed: bool
    text: str


def run_checks(
    config: Path | None, data_dir: Path, root: Path = Path("/")
) -> Iterator[CheckResult]:
    """Run every check in turn. `root` is where /dev, /proc and /sys are."""
    try:
        settings = load_settings(config, BOOK.house_rules)
    except UserError as error:
        settings = Settings()
        yield CheckResult("Settings", False, f"{error} The checks below use the defaults.")
    else:
        yield _run("Settings", partial(_check_phrases, settings, config))

    system = SystemInfo(root)
    checks = pi_checks(settings, system) if on_a_pi(root) else dict.fromkeys(_PARTS, _simulated)
    if not settings.numpad.enabled:
        del checks["Number pad"]
    checks |= {
        "Sound": partial(check_sound, settings.sound, system),
        "Speech": partial(check_speech, settings, data_dir),
        "Data folder": partial(check_data_folder, data_dir),
        "Journal": partial(check_journal, data_dir),
        "Own games": partial(_check_games, data_dir),
    }
    for subject, check in checks.items():
        yield _run(subject, check)


def _simulated() -> str:
    return "Simulated, as this is not a Raspberry Pi."


def _check_phrases(settings: Settings, config: Path | None) -> str:
    pack = load_pack(settings.voice.pack, PHRASE_FOLDERS, settings.voice.language)
    if pack.skipped:
        raise UserError(" ".join(pack.skipped))
    path = config or default_config_path()
    source = path if path.exists() else f"The defaults, as there is no {path}"
    return f"{source}, with the {pack.name} phrases."


def _check_games(data_dir: Path) -> str:
    folder, games = data_dir / GAMES_NAME, every_listed(GAMES, BOOK.empty_night(), data_dir)
    if mistakes := [str(game.mistake) for game in games if game.mistake]:
        raise UserError(" ".join(mistakes))
    own = ", ".join(escape(game.name) for game in games if (folder / game.name).is_file())
    return f"{own or 'None yet'}, in {folder}."


def _run(subject: str, check: Check) -> CheckResult:
    try:
        return CheckResult(subject, True, check())
    except UserError as error:
        return CheckResult(subject, False, str(error))
    except Exception as error:  # a library that is broken must not hide the state of the rest
        problem = f"The check itself failed ({type(error).__name__}: {error}). Install again."
        return CheckResult(subject, False, problem)


def check_data_folder(folder: Path) -> str:
    """Try a write, and leave nothing behind, not even a folder that was missing."""
    check_folder(folder)
    try:
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        with tempfile.TemporaryFile(dir=nearest) as trial:
            trial.write(bytes(PAGE_SIZE))
            trial.flush()
            os.fsync(trial.fileno())
        free = shutil.disk_usage(nearest).free
    except OSError as error:
        raise UserError(
            f"Cannot write in {folder}. {describe_error(error)} {_ELSEWHERE}"
        ) from error
    state = "is writable" if nearest == folder else "will be made at the first start"
    return f"{folder} {state}, with {free // 2**20:,} MB free."


def check_journal(folder: Path) -> str:
    """Read the journal with no lock, so that a running box is neither held up nor in the way."""
    path = folder / FILE_NAME
    try:
        count, contents = reader.check_journal(path)
    except OSError as error:
        raise UserError(
            f"Cannot read {path}: {error.strerror}. Check its owner and its permissions."
        ) from error
    nights = f"{count} night{'' if count == 1 else 's'}"
    if contents.damaged:
        raise UserError(
            f"{path} is damaged, and {nights} can be read of it. "
            "Switch the box off, and run companion nights mend: "
            "it sets the file aside and recovers what it can."
        )
    if not path.exists():
        return "None yet: the box makes it as it starts."
    if not os.access(path, os.W_OK):
        raise UserError(f"{path} may not be written. Check its owner and its permissions.")
    return f"{path} is whole, and holds {nights}."
