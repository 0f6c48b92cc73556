"""Kill the real `companion run` at random moments, and check that it comes back to its night.

From the checkout: .venv/bin/python -m tools.long_runs.kills
"""

import tempfile
from contextlib import closing
from pathlib import Path

import click

from companion.storage.reader import check_journal
from companion.storage.schema import FILE_NAME
from tests.rigs.killed_night import KilledNight
from tests.rigs.process import HomeFolder
from tests.rigs.sink import null_sink
from tests.rigs.years import store_long_nights


@click.command(help=__doc__)
@click.option("--kills", "times", default=200, show_default=True)
@click.option("--seed", default=0, show_default=True, help="For the keys and the delays.")
@click.option("--nights", default=0, help="Store this many long nights beforehand.")
def main(times: int, seed: int, nights: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        null_sink(started=False) as sink,
        closing(HomeFolder(Path(folder), sink.env)) as home,
    ):
        if nights:
            store_long_nights(home.data, nights)
        kills = KilledNight(home, seed)
        with click.progressbar(range(times)) as numbers:
            for number in numbers:
                if number % 10 == 5:
                    kills.while_starting()
                else:
                    kills.in_play(fast=number % 5 != 3)
        whole, contents = check_journal(home.data / FILE_NAME)
        assert (whole, contents.damaged) == (nights + 1, False), "an earlier night was harmed"
    for what, count in sorted(kills.seen.items()):
        click.echo(f"{count:>7,} {what}")
    click.echo("No saved line was lost, and one GO brought the night back each time.")


if __name__ == "__main__":
    main()
