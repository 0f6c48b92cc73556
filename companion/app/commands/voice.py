"""`companion voice`: add, render and list voices, and list what can be recorded."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.app.commands.options import config_option, data_dir_option
from companion.audio.speech_text import file_stem, plain
from companion.audio.voices import installed, recordings_folder
from companion.core.errors import UserError
from companion.core.ports import Effect
from companion.core.text import escape, excerpt

if TYPE_CHECKING:
    from companion.app.voice_setup import VoiceSetup
    from companion.core.language import Language


@click.group()
def voice() -> None:
    """Add a voice, list the voices, or see what you can record."""


@voice.command()
@click.argument("source", metavar="[NAME|FOLDER]", required=False)
@config_option
@data_dir_option
def add(source: str | None, config: Path | None, data_dir: Path) -> None:
    """Fetch Piper and a voice, render every phrase, and choose it.

    Alone, it fetches the usual voice of the box's language. NAME is another on the model hub, like
    en_US-john-medium. FOLDER holds NAME.onnx and NAME.onnx.json.
    """
    from companion.app.voice_install import add_voices
    from companion.app.voice_setup import VoiceSetup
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
    from companion.app.voice_install import need_piper
    from companion.app.voice_setup import VoiceSetup

    setup = VoiceSetup(config, data_dir)
    if chosen := setup.added_voices():
        need_piper(click.echo)
    else:
        click.echo("No added voice is chosen, so there is nothing to render.")
    for name, language in chosen:
        _render(setup, name, language)
        click.echo(f"{escape(name)} is up to date.")


@voice.command("list")
@data_dir_option
def list_voices(data_dir: Path) -> None:
    """Print the installed voices, the default first."""
    for name in installed(data_dir):
        click.echo(escape(name))


@voice.command()
@config_option
@data_dir_option
def recordings(config: Path | None, data_dir: Path) -> None:
    """List what you can record, with the file name for each, and check your recordings."""
    from companion.app.voice_setup import VoiceSetup
    from companion.audio.clips import Recordings, effect_stem, read_recording, recording_stem
    from companion.audio.device import silence_libraries

    silence_libraries()  # the MP3 decoder would grumble at length, and name no file
    setup, folder = VoiceSetup(config, data_dir), recordings_folder(data_dir)
    language = setup.language
    groups = {
        "Effects": map(effect_stem, Effect),
        "Numbers, and so on upward": map(str, range(1, 31)),
        "Names, and any other in the same way": (*setup.names(language), *language.seat_colours),
        "Lines, and the parts of lines between names and numbers": setup.phrases(language),
    }
    stems: dict[Path, str] = {}
    remarks = []
    for path in Recordings(folder, language.code):
        try:
            read_recording(path)
            stems[path] = recording_stem(path)
        except UserError as error:
            remarks.append(str(error))
    click.echo(f"Put WAV, OGG or MP3 files in {escape(str(folder))}. A * marks those found there.")
    listed = set()
    for title, parts in groups.items():
        click.echo(f"\n{title}")
        for text in filter(None, map(plain, parts)):
            if (stem := file_stem(text)) not in listed:
                listed.add(stem)
                mark = "*" if stem in stems.values() else " "
                click.echo(f"{mark} {stem + '.wav':30}  {text.rstrip(',')}")
    for path, stem in stems.items():
        if stem not in listed and not stem.isdecimal():
            remarks.append(f"{escape(path.name)} is not on the list, so it is taken for a name.")
    for remark in remarks:
        click.echo(remark, err=True)


def _render(setup: VoiceSetup, name: str, language: Language) -> None:
    def progress(texts: Sequence[str]) -> Iterable[str]:
        click.echo(f"Clips to render: {len(texts)}. If this is stopped, those done are kept.")
        with click.progressbar(texts, label="Rendering") as bar:
            yield from bar

    for text in setup.render(name, language, progress):
        click.echo(f"It cannot say {excerpt(text)}, so the box's own voice will.")
