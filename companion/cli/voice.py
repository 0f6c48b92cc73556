"""`companion voice`: add a natural voice, render its phrases, and list the voices."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.audio.voices import installed
from companion.base.text import escape, excerpt
from companion.cli.options import config_option, data_dir_option

if TYPE_CHECKING:
    from companion.app.voice_setup import VoiceSetup
    from companion.base.language import Language


@click.group()
def voice() -> None:
    """Add a natural voice, or list the voices."""


@voice.command()
@click.argument("source", metavar="[NAME|FOLDER]", required=False)
@config_option
@data_dir_option
def add(source: str | None, config: Path | None, data_dir: Path) -> None:
    """Fetch Piper and a voice, render every phrase, and choose it.

    Alone, it fetches the usual voice of the box's language. NAME is another on the model hub, like
    en_US-john-medium. FOLDER holds NAME.onnx and NAME.onnx.json.
    """
    from companion.app.voice_setup import VoiceSetup
    from companion.audio.voice_install import add_voices
    from companion.storage.data_folder import FolderInUse

    setup = VoiceSetup(config, data_dir)
    firsts: dict[Language, str] = {}
    for name in add_voices(source or setup.language.piper_voice, data_dir, click.echo):
        click.echo(f"Added {escape(name)}.")
        if language := setup.language_of(name):
            firsts.setdefault(language, name)
        else:
            click.echo("The box has no phrases in its language, so it was not chosen.")
    for language, name in firsts.items():
        _render(setup, name, language)
        try:
            setup.choose(name, language)
        except FolderInUse:
            click.echo("The box is running, so choose the voice in its menu.")
        else:
            click.echo(f"The box now speaks {language.name} with {escape(name)}.")


@voice.command()
@config_option
@data_dir_option
def render(config: Path | None, data_dir: Path) -> None:
    """Render the phrases that a chosen voice lacks, as after an upgrade."""
    from companion.app.voice_setup import VoiceSetup
    from companion.audio.voice_install import need_piper

    setup = VoiceSetup(config, data_dir)
    if chosen := setup.natural_voices():
        need_piper(click.echo)
    else:
        click.echo("No natural voice is chosen, so there is nothing to render.")
    for name, language in chosen:
        _render(setup, name, language)
        click.echo(f"{escape(name)} is up to date.")


@voice.command("list")
@data_dir_option
def list_voices(data_dir: Path) -> None:
    """Print the installed voices, the default first."""
    for name in installed(data_dir):
        click.echo(escape(name))


def _render(setup: VoiceSetup, name: str, language: Language) -> None:
    from rich.progress import track

    def progress(texts: Sequence[str]) -> Iterable[str]:
        click.echo(f"Clips to render: {len(texts)}. If this is stopped, those done are kept.")
        return track(texts, "Rendering")

    for text in setup.render(name, language, progress):
        click.echo(f"It cannot say {excerpt(text)}, so the default voice will.")
