"""Every check in turn. A check says what it found, or raises UserError with the remedy."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.audio.checks import check_speech
from companion.base.errors import UserError
from companion.devices.board import on_a_pi, open_i2c
from companion.devices.inputs import EvdevInputs
from companion.doctor import data, parts, simulated, speaker
from companion.doctor.machine import Machine
from companion.games import BOOK, PHRASE_FOLDERS
from companion.phrases import load_pack
from companion.settings.load import default_config_path, load_settings
from companion.settings.model import Settings

Check = Callable[[], str]


@dataclass(frozen=True, slots=True)
class Finding:
    subject: str
    passed: bool
    text: str


def examine(config: Path | None, data_dir: Path, root: Path = Path("/")) -> Iterator[Finding]:
    """`root` is where /dev, /proc and /sys are."""
    try:
        settings = load_settings(config, BOOK.house_rules)
    except UserError as error:
        settings = Settings()
        yield Finding("Settings", False, f"{error} The checks below use the defaults.")
    else:
        yield _run("Settings", partial(_check_phrases, settings, config))

    machine = Machine(root)
    checks = _on_a_pi(settings, machine) if on_a_pi(root) else simulated.checks(settings)
    if not settings.numpad.enabled:
        del checks["Number pad"]
    checks |= {
        "Sound": partial(speaker.check_sound, settings.sound, machine),
        "Speech": lambda: f"{check_speech(settings.voice, data_dir)}.",
        "Data folder": partial(data.check_data_folder, data_dir),
        "Journal": partial(data.check_journal, data_dir),
    }
    for subject, check in checks.items():
        yield _run(subject, check)


def _on_a_pi(settings: Settings, machine: Machine) -> dict[str, Check]:
    open_bus, inputs = partial(open_i2c, machine.dev), EvdevInputs(machine.dev / "input")
    return {
        "Pins": partial(parts.check_pins, settings, machine),
        "Display": partial(parts.check_display, settings.display, open_bus, machine),
        "Number pad": partial(parts.check_numpad, settings.numpad, inputs, machine),
    }


def _check_phrases(settings: Settings, config: Path | None) -> str:
    pack = load_pack(settings.voice.pack, PHRASE_FOLDERS)
    path = config or default_config_path()
    source = path if path.exists() else f"The defaults, as there is no {path}"
    return f"{source}, with the {pack.name} phrases."


def _run(subject: str, check: Check) -> Finding:
    try:
        return Finding(subject, True, check())
    except UserError as error:
        return Finding(subject, False, str(error))
    except Exception as error:  # a library that is broken must not hide the state of the rest
        problem = f"The check itself failed ({type(error).__name__}: {error}). Install again."
        return Finding(subject, False, problem)
