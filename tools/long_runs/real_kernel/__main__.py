"""Run each build, as the installer leaves it, on a real Linux kernel in QEMU.

The box drives the kernel's own GPIO, I2C, sound and input devices, with parts pulled out and the
power cut. If a step fails, the guests' logs and recordings are kept.
"""

import os
import shutil
import tempfile
from pathlib import Path

import click

from tools.long_runs.real_kernel.evening import check_build
from tools.long_runs.real_kernel.system import System

BUILDS = ("no-solder", "standard", "full")


@click.command(help=__doc__)
@click.argument("builds", nargs=-1, type=click.Choice(BUILDS))
@click.option(
    "--checkout",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    default=Path(__file__).parents[3],
    help="Install the box from another checkout, such as an older version's.",
)
def main(builds, checkout):
    os.environ.pop("PYTHONPATH", None)  # or this checkout would stand in for the installed box
    with tempfile.TemporaryDirectory(prefix="check-kernel-", dir="/var/tmp") as scratch:
        system, logs = System(Path(scratch)), Path(tempfile.mkdtemp(prefix="check-kernel-logs-"))
        try:
            system.build()
            for build in builds or BUILDS:
                click.echo(f"The {build} build, on Linux {system.version}:")
                system.install(checkout, build)
                for passed in check_build(system, logs / build):
                    click.echo(f"  {passed}")
        except (AssertionError, TimeoutError) as failure:
            raise click.ClickException(f"{failure}\nThe logs are in {logs}.") from failure
    shutil.rmtree(logs)
    click.echo("Every step passed.")


if __name__ == "__main__":
    main(prog_name="scripts/check-kernel")
