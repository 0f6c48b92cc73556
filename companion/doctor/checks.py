"""The doctor's list of checks, and the checks of the settings and the data folder."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from companion.audio.checks import check_speech
from companion.audio.voices import installed
from companion.base.errors import UserError
from companion.base.loop import Loop
from companion.devices.board import on_a_pi
from companion.doctor.devices import Check, pi_checks, simulated_checks
from companion.doctor.sound import check_sound
from companion.doctor.system_info import SystemInfo
from companion.games import BOOK, PHRASE_FOLDERS
from companion.live.menu_settings import WordingChoices, voice_choice
from companion.phrases import Wording, load_pack
from companion.settings.load import default_config_path, load_settings
from companion.settings.model import Settings, VoiceSettings
from companion.storage import Preferences, reader
from companion.storage.data_folder import check_folder
from companion.storage.journal_file import describe_error
from companion.storage.schema import FILE_NAME, PAGE_SIZE

_ELSEWHERE = "Or name another folder with --data-dir."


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
    checks = pi_checks(settings, system) if on_a_pi(root) else simulated_checks(settings)
    if not settings.numpad.enabled:
        del checks["Number pad"]
    checks |= {
        "Sound": partial(check_sound, settings.sound, system),
        "Speech": lambda: f"{check_speech(_voice_in_use(settings.voice, data_dir), data_dir)}.",
        "Data folder": partial(check_data_folder, data_dir),
        "Journal": partial(check_journal, data_dir),
    }
    for subject, check in checks.items():
        yield _run(subject, check)


def _voice_in_use(voice: VoiceSettings, data_dir: Path) -> VoiceSettings:
    """With the language and the voice that the menu remembers."""
    try:
        wording = Wording(load_pack(voice.pack, PHRASE_FOLDERS, voice.language))
    except UserError:  # the check of the settings tells of it
        return voice
    with closing(Preferences(data_dir, Loop())) as preferences:
        language = WordingChoices(preferences, wording).language.value
        name = voice_choice(preferences, voice, wording, partial(installed, data_dir)).value
    return replace(voice, name=name, language=language)


def _check_phrases(settings: Settings, config: Path | None) -> str:
    pack = load_pack(settings.voice.pack, PHRASE_FOLDERS, settings.voice.language)
    path = config or default_config_path()
    source = path if path.exists() else f"The defaults, as there is no {path}"
    return f"{source}, with the {pack.name} phrases."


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
