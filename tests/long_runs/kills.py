"""Kill the real `companion run` at random moments, and check that it comes back to its night.

From the checkout: .venv/bin/python -m tests.long_runs.kills
"""

import tempfile
from contextlib import closing
from pathlib import Path

import click

from tests.rigs.killed_night import KilledNight
from tests.rigs.process import HomeFolder
from tests.rigs.sink import null_sink


@click.command(help=__doc__)
@click.option("--kills", "times", default=200, show_default=True)
@click.option("--seed", default=0, show_default=True, help="For the keys and the delays.")
def main(times: int, seed: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        null_sink(started=False) as sink,
        closing(HomeFolder(Path(folder), sink.env)) as home,
    ):
        kills = KilledNight(home, seed)
        with click.progressbar(range(times)) as numbers:
            for number in numbers:
                if number % 10 == 5:
                    kills.while_starting()
                else:
                    kills.in_play(fast=number % 5 != 3)
    for what, count in sorted(kills.seen.items()):
        click.echo(f"{count:>7,} {what}")
    click.echo("No saved line was lost, and one GO brought the night back each time.")


if __name__ == "__main__":
    main()
