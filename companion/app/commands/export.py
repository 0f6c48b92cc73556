"""`companion export`."""

from pathlib import Path

import click

from companion.app.commands.options import config_option, data_dir_option
from companion.games import BOOK
from companion.settings.load import load_settings
from companion.storage import no_such_night, read_night


@click.command()
@click.option("--night", type=click.IntRange(1), metavar="N", help="An earlier night, by number.")
@config_option
@data_dir_option
def export(night: int | None, config: Path | None, data_dir: Path) -> None:
    """Print the latest night as a game record."""
    if config:  # A record holds its own house rules, but a wrong file should not pass unnoticed.
        load_settings(config, BOOK.house_rules)
    stored = read_night(data_dir, night)
    if stored is None:
        raise no_such_night(data_dir, night)
    click.echo("\n".join(line.text for line in stored.lines))
