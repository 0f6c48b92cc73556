"""Measure the real `companion run --simulate`, on an idle machine and with every core busy.

It takes about 20 minutes, and wants a machine that is doing nothing else.
"""

import os
from collections.abc import Callable, Iterable

import click

from tools.benchmarks import commands, count, crowd, footprint, keys, talk
from tools.benchmarks.environment import Environment, busy_cores, private_environment
from tools.benchmarks.figures import Figure, Unmeasured, table

PARTS: dict[str, Callable[[Environment], Iterable[Figure]]] = {
    "count": count.measure,
    "keys": keys.measure,
    "start": footprint.start,
    "rest": footprint.rest,
    "crowd": crowd.measure,
    "nights": commands.nights,
    "records": commands.records,
    "talk": talk.measure,
}
SILENT_PARTS = {"nights", "records", "talk"}
"""These play nothing in real time, so one load is enough."""
LOADS = {"idle": 0, "busy": len(os.sched_getaffinity(0))}


@click.command(help=__doc__)
@click.option("--part", "parts", type=click.Choice(list(PARTS)), multiple=True, default=list(PARTS))
@click.option("--load", "loads", type=click.Choice(list(LOADS)), multiple=True, default=list(LOADS))
def main(parts: tuple[str, ...], loads: tuple[str, ...]) -> None:
    before = os.getloadavg()[0]
    columns: dict[str, list[Figure]] = {load: [] for load in loads}
    failures = []
    with private_environment() as environment:
        first_start = [] if set(parts) <= SILENT_PARTS else [_first_start(environment)]
        for load, figures in columns.items():
            with busy_cores(LOADS[load]):
                for part in parts:
                    if part in SILENT_PARTS and load != loads[0]:
                        continue
                    click.echo(f"{load}: {part}", err=True)
                    try:
                        figures += PARTS[part](environment)
                    except Unmeasured as error:
                        failures.append(f"{load}, {part}: {error}")
    if "idle" in columns:
        columns["idle"] += first_start
    click.echo(table(columns))
    click.echo(f"\n{LOADS['busy']} cores, with a load average of {before:.2f} beforehand.")
    if failures:
        raise click.ClickException("\n".join(["Not everything could be measured.", *failures]))


def _first_start(environment: Environment) -> Figure:
    click.echo("The first start", err=True)
    try:
        return footprint.first_start(environment)
    except Unmeasured as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main(prog_name="scripts/benchmark")
