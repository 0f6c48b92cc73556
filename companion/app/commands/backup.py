"""`companion backup`."""

from pathlib import Path

import click

from companion.app.commands.options import data_dir_option
from companion.core.errors import UserError
from companion.core.text import escape
from companion.storage.backup import backup_name, make_backup
from companion.storage.data_folder import write_atomically


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default=backup_name)
@data_dir_option
def backup(file: Path, data_dir: Path) -> None:
    """Save all nights, names and own games in a new FILE."""
    try:
        if file.exists():
            raise UserError(f"{file} is there already. Name another file.")
        write_atomically(file, make_backup(data_dir))
    except OSError as error:
        raise UserError(f"Cannot write {file}: {error.strerror}.") from error
    click.echo(escape(f"Saved the nights, names and games of {data_dir} in {file}."))
