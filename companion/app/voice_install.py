"""The installer of Piper voices, from the model hub or a folder. It keeps only one that speaks."""

import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import invalidate_caches, metadata
from importlib.util import find_spec
from pathlib import Path

from companion.audio.synthesizer import SpeechError, piper_spec, try_out
from companion.audio.voices import config_path, find_model, is_piper, models_in, voice_folder
from companion.core.errors import UserError
from companion.core.language import ENGLISH, load_language
from companion.core.text import excerpt, printable

_EXAMPLE = "en_US-ljspeech-medium"
_REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"([a-z]{2,3})[_-]([a-z]{2})-(\w{1,60})-(x_low|low|medium|high)", re.IGNORECASE)


def add_voices(source: str, data_dir: Path, report: Callable[[str], object]) -> Iterator[str]:
    """Give the name of each voice as it is installed. Piper comes first, if it is missing."""
    folder = voice_folder(data_dir)
    try:
        if models := _models_at(Path(source)):
            need_piper(report)
            for model in models:
                with _staging(folder) as staging:
                    shutil.copyfile(config_path(model), config_path(staging / model.name))
                    yield _install(shutil.copyfile(model, staging / model.name), folder)
        else:
            path = _hub_path(source)
            need_piper(report)
            if kept := find_model(folder, Path(path).stem):
                with suppress(SpeechError):  # a damaged one is fetched again
                    _try_out(kept)
                    yield kept.stem
                    return
            report(f"Fetching {Path(path).stem}.")
            with _staging(folder) as staging:
                _download(f"{path}.json", staging)
                yield _install(_download(path, staging), folder)
    except OSError as error:
        place = error.filename or folder
        raise UserError(f"The voice cannot be added: {error.strerror} ({place}).") from error


def need_piper(report: Callable[[str], object]) -> None:
    """Install this package's `piper` extra beside it."""
    if find_spec("piper") and find_spec("huggingface_hub"):
        return
    report("Installing Piper, which takes about 200 MB.")
    listed = (line.partition(";") for line in metadata.requires("table-companion") or ())
    wanted = [package for package, _, marker in listed if "piper" in marker]
    options = ("--quiet", "--require-virtualenv", "--disable-pip-version-check", "--prefer-binary")
    pip = [sys.executable, "-P", "-m", "pip", "install", *options, *wanted]
    if subprocess.run(pip, stdin=subprocess.DEVNULL, check=False).returncode:
        raise UserError(
            "pip could not install Piper, which needs a network and a 64-bit system. "
            'uv has no pip, so there start each command with: uvx --python 3.13 --from ".[piper]"'
        )
    invalidate_caches()


def _models_at(path: Path) -> list[Path]:
    if path.is_dir():
        models = models_in(path)
    elif path.is_file():
        models = [model for model in models_in(path.parent) if path in (model, config_path(model))]
    else:
        return []
    if not models:
        raise UserError(f"There is no voice in {path}. One is NAME.onnx beside NAME.onnx.json.")
    return models


def _hub_path(name: str) -> str:
    if not (found := _NAME.fullmatch(name)):
        raise UserError(f"{excerpt(name)} is neither a folder nor a voice's name, like {_EXAMPLE}.")
    language, region, speaker, quality = found[1].lower(), found[2].upper(), found[3], found[4]
    locale, quality = f"{language}_{region}", quality.lower()
    return f"{language}/{locale}/{speaker}/{quality}/{locale}-{speaker}-{quality}.onnx"


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """On the same disk, so that a running box sees a whole voice or none."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".incoming-", dir=folder) as staging:
        yield Path(staging)


def _download(path: str, staging: Path) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").propagate = False  # it prints its own warnings
    name = Path(path).name.partition(".")[0]
    try:
        return Path(hf_hub_download(_REPOSITORY, path, local_dir=staging))
    except Exception as error:  # the client's errors, and its transport's, share no base
        cause = error.__cause__ or error
        statuses = {getattr(getattr(e, "response", None), "status_code", 0) for e in (error, cause)}
        if 404 in statuses:
            raise UserError(
                f"The model hub has no voice named {name}. "
                f"They are listed in {_REPOSITORY} on Hugging Face."
            ) from error
        reason = printable(str(cause).partition("\n")[0])[:160].rstrip(".")
        raise UserError(
            f"{name} could not be fetched ({reason}). "
            "Check the network and the room on the disk, or give a folder that holds the voice."
        ) from error


def _install(model: Path, folder: Path) -> str:
    if not is_piper(model.stem):
        raise UserError(f"{model.stem} is a built-in voice's name. Rename the two files.")
    # Have the model tell where its words end. One that cannot is still of use.
    patch = [sys.executable, "-P", "-m", "piper.patch_voice_with_alignment", str(model.absolute())]
    subprocess.run(patch, capture_output=True, check=False)
    _try_out(model)
    model.replace(folder / model.name)
    config_path(model).replace(config_path(folder / model.name))
    return model.stem


def _try_out(model: Path) -> None:
    try_out(piper_spec(model.stem, model.parent, load_language(ENGLISH), "It was not added."))
