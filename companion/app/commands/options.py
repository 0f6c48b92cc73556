"""The options that several commands share."""

from pathlib import Path

import click

from companion.settings.load import default_data_dir


def _or_the_default(context: click.Context, option: click.Parameter, path: Path | None) -> Path:
    return (path or default_data_dir()).absolute()


config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Settings, in TOML.  [default: settings.toml in your configuration folder, if it exists]",
)
data_dir_option = click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    metavar="DIR",
    callback=_or_the_default,
    help="Where nights and voices are kept.  [default: table-companion in your data folder]",
)
