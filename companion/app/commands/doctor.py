"""`companion doctor`."""

from pathlib import Path

import click

from companion.app.commands.options import config_option, data_dir_option
from companion.core.text import escape


@click.command()
@config_option
@data_dir_option
def doctor(config: Path | None, data_dir: Path) -> None:
    """Check the settings and each part, with a remedy for what fails."""
    from companion.app.doctor import run_checks  # here, so that --help need not load every driver

    all_passed = True
    for result in run_checks(config, data_dir):
        mark = click.style("ok  ", "green") if result.passed else click.style("FAIL", "red")
        click.echo(f"{mark}  {result.subject:<11}  {escape(result.text)}")
        all_passed &= result.passed
    if not all_passed:
        raise SystemExit(1)
