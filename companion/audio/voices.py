"""Where voices and their clips are kept. A Piper voice is NAME.onnx beside NAME.onnx.json."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.audio.speech_text import among
from companion.core.language import LANGUAGES_FOLDER
from companion.core.text import keyword

SHIPPED_VOICE = "natural"
SYSTEM_VOICE = "espeak"
"""pyttsx3, which on a Mac or Windows is the computer's own voice."""


def is_shipped(name: str) -> bool:
    return keyword(name) == SHIPPED_VOICE


def is_system(name: str) -> bool:
    return keyword(name) in (SYSTEM_VOICE, "espeak-ng")


def is_piper(name: str) -> bool:
    return not is_shipped(name) and not is_system(name)


def shipped_path(language: str) -> Path:
    return LANGUAGES_FOLDER / language / "voice.zip"


def recordings_folder(data_dir: Path) -> Path:
    return data_dir / "recordings"


def voice_folder(data_dir: Path) -> Path:
    return data_dir / "voices"


def config_path(model: Path) -> Path:
    return model.with_name(f"{model.name}.json")


def models_in(folder: Path) -> list[Path]:
    try:
        return sorted(model for model in folder.glob("*.onnx") if config_path(model).is_file())
    except OSError:
        return []


def find_model(folder: Path, name: str) -> Path | None:
    """Whatever the letter case in which the name was typed."""
    named = (model for model in models_in(folder) if keyword(model.stem) == keyword(name))
    return next(named, None)


def installed(data_dir: Path) -> tuple[str, ...]:
    """Their names, the default first."""
    added = (model.stem for model in models_in(voice_folder(data_dir)))
    return (SHIPPED_VOICE, SYSTEM_VOICE, *added)


def forget_clips(names: Iterable[str], cache_dir: Path) -> None:
    """Delete what any engine has rendered of these names, as they are spelt for the voice."""
    unwanted = among(names)
    drop_old_cache(cache_dir)
    for path in cache_dir.glob("voices/*/*/*.flac"):
        if unwanted(path.name.partition(".")[0]):
            with suppress(OSError):
                path.unlink()


def drop_old_cache(cache_dir: Path) -> None:
    """Version 1 kept clips under their hashes, where a name could not be found to delete it."""
    shutil.rmtree(cache_dir / "clips", ignore_errors=True)
