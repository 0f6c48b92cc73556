"""`companion restore`."""

from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import click

from companion.app.commands.options import data_dir_option
from companion.core.loop import VirtualLoop
from companion.storage import Preferences
from companion.storage.backup import MOST_BYTES, restore_backup
from companion.storage.data_folder import check_folder
from companion.storage.journal_file import changing


@click.command()
@click.argument("file", type=click.File("rb"))
@data_dir_option
def restore(file: BinaryIO, data_dir: Path) -> None:
    """Add a backup's nights, names and games to this box's."""
    check_folder(data_dir)
    # A running box would write its own preferences over the restored ones.
    with changing(data_dir, "Nothing was restored.", "Use its start page, or switch it off."):
        added = restore_backup(file.read(MOST_BYTES + 1), data_dir)
        with closing(Preferences(data_dir, VirtualLoop())) as preferences:
            names = added.add_preferences(preferences)
    click.echo(f"Added nights: {added.nights}; names: {names}; games: {added.games}.")
