"""Have seeded bots play thousands of games of refereed Asshole against the rules.

From the checkout: .venv/bin/python -m tools.long_runs.bots
"""

from collections import Counter

import click

from tests.rigs.bots import Disagreement, play_night


@click.command(help=__doc__)
@click.option("--nights", default=640, show_default=True, help="Nights of five games.")
@click.option("--seed", default=0, show_default=True, help="The first night's seed.")
def main(nights: int, seed: int) -> None:
    seen: Counter[str] = Counter()
    for night in range(seed, seed + nights):
        try:
            seen += play_night(night)
        except Disagreement as error:
            raise click.ClickException(str(error)) from error
    for what, times in sorted(seen.items()):
        click.echo(f"{times:>9,} {what}")
    click.echo("The box and the bots agreed after every line.")


if __name__ == "__main__":
    main()
