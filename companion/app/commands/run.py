"""`companion run`."""

import os
import subprocess
from pathlib import Path
from typing import Any

import click

from companion.app.commands.options import config_option, data_dir_option
from companion.core.errors import UserError
from companion.games import BOOK

_FILE = click.Path(path_type=Path, readable=False)


@click.command()
@click.option("--players", metavar="Ana,Ben,Cy", help="Start a new night with these seats.")
@click.option(
    "--game",
    metavar="GAME",
    help=f"With --players: go straight to {', '.join(BOOK.modes)}, or a game of your own.",
)
@click.option("--night", type=click.IntRange(1), metavar="N", help="Offer this stored night.")
@click.option("--simulate", is_flag=True, help="Simulated pins and display, even on a Pi.")
@click.option("--keys", type=_FILE, metavar="FILE", help="Press these keys, then exit.")
@click.option("--fast", is_flag=True, help="With --keys: a virtual clock, and no sound device.")
@click.option("--trace", type=_FILE, metavar="FILE", help="Write what happens, as JSON lines.")
@click.option("--sound", type=_FILE, metavar="FILE", help="Write all that is played, as a WAV.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Serve the pages here.")
@click.option("--no-web", is_flag=True, help="Serve no pages.")
@click.option("--open", "open_panel", is_flag=True, help="Open the virtual panel in a browser.")
@click.option("--self-test", is_flag=True, help="Walk through every key, light and sound first.")
@click.option("--power-off", is_flag=True, help='Let "off" in the menu shut the computer down.')
@config_option
@data_dir_option
def run(power_off: bool, **options: Any) -> None:
    """Run the box: on a Pi with its real parts, elsewhere with simulated ones and a page."""
    # The matrices here are tiny, and numpy would start a spinning thread for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from companion.app.launch import Options, launch

    if options["game"] and options["players"] is None:
        raise click.UsageError("--game needs --players, such as --players Ana,Ben,Cy.")
    if options["night"] and options["players"] is not None:
        raise click.UsageError("--night carries on a night, and --players starts one. Give one.")
    if options["fast"] and not options["keys"]:
        raise click.UsageError("--fast needs --keys, or nobody could keep up.")
    if options["open_panel"] and options["no_web"]:
        raise click.UsageError("--open needs the pages, so leave out --no-web.")
    ending = launch(Options(**options))
    if ending.switched_off and power_off:
        _shut_down(ending.all_saved)
    if not ending.all_saved:
        raise UserError("The last lines of the night could not be saved.")


def _shut_down(all_saved: bool) -> None:
    try:
        subprocess.run(["systemctl", "poweroff"], check=True, timeout=30)
    except (OSError, subprocess.SubprocessError) as error:
        night = "is saved, but" if all_saved else "is not all saved, and"
        raise UserError(f"The night {night} the computer did not shut down: {error}") from error
