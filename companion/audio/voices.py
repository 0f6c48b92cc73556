"""The voices that are installed. A Piper voice is NAME.onnx beside NAME.onnx.json."""

from pathlib import Path

from companion.base.text import keyword

DEFAULT_VOICE = "espeak"


def is_default(name: str) -> bool:
    return keyword(name) in (DEFAULT_VOICE, "espeak-ng")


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
    return (DEFAULT_VOICE, *(model.stem for model in models_in(voice_folder(data_dir))))
