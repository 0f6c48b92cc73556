"""`companion voice`: add a Piper voice, and list the voices."""

import signal
from pathlib import Path

import click

from companion.audio.voices import installed
from companion.base.text import escape
from companion.cli.options import data_dir_option


@click.group()
def voice() -> None:
    """Add a better voice, or list the voices."""


@voice.command()
@click.argument("source", metavar="NAME|FOLDER")
@data_dir_option
def add(source: str, data_dir: Path) -> None:
    """Fetch a Piper voice from the model hub, or copy one from a folder.

    NAME is like en_US-ljspeech-medium. FOLDER holds NAME.onnx and NAME.onnx.json.
    """
    from companion.audio.voice_install import add_voices

    signal.signal(signal.SIGINT, signal.default_int_handler)  # to clear away half a download
    for name in add_voices(source, data_dir):
        click.echo(f"Added {escape(name)}.")
    click.echo("Choose it in the box's menu, or set name under [voice] in the settings.")


@voice.command("list")
@data_dir_option
def list_voices(data_dir: Path) -> None:
    """Print the installed voices, the default first."""
    for name in installed(data_dir):
        click.echo(escape(name))
