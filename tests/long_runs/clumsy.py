"""Have a clumsy table play both games, and count how often the box records something else.

From the checkout: .venv/bin/python -m tests.long_runs.clumsy
"""

import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

import click

from tests.rigs.clumsy.hands import Astray
from tests.rigs.clumsy.night import play_night


@click.command(help=__doc__)
@click.option("--actions", default=100_000, show_default=True, help="How many meant actions.")
@click.option("--seed", default=0, show_default=True, help="The first night's seed.")
def main(actions: int, seed: int) -> None:
    seen: Counter[str] = Counter()
    astray: Counter[str] = Counter()
    for night in count(seed):
        if seen["meant actions"] >= actions:
            break
        with tempfile.TemporaryDirectory() as folder:
            try:
                play_night(night, Path(folder), seen)
            except Astray as error:
                astray[error.what] += 1
                if astray.total() <= 5:
                    click.echo(f"Seed {night}: {error}\n")
    for what, times in sorted((+seen + astray).items()):
        click.echo(f"{times:>9,} {what}")
    if astray:
        raise click.ClickException(f"{astray.total():,} nights went astray.")
    click.echo("The box recorded all that was meant, and nothing else.")


if __name__ == "__main__":
    main()
