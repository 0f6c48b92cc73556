"""The command behind scripts/draw-hardware."""

import os
from pathlib import Path

import click

from companion.core.errors import UserError
from hardware.drawing import plan


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("settings", required=False, type=click.Path(path_type=Path))
def main(settings: Path | None) -> None:
    """Redraw whatever is stale in hardware/.

    Given your own SETTINGS file, say mine.toml, write its parts list, pin table and diagrams to
    mine-wiring/ in the working directory instead.
    """
    try:
        if settings:
            work = plan.own(settings, Path.cwd() / f"{settings.stem}-wiring")
        else:
            work = plan.shipped()
        for path in work.draw():
            click.echo(f"Drew {os.path.relpath(path)}")
    except UserError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot draw {error.filename}: {error.strerror}.") from error
    click.echo(f"Everything in {os.path.relpath(work.folder)}/ is current.")


if __name__ == "__main__":
    main(prog_name="scripts/draw-hardware")
