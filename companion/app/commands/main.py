"""`companion`. A command's module is imported only when it is run, so that each starts quickly."""

import logging
from importlib import import_module
from typing import Any

import click

from companion import __version__
from companion.core.errors import UserError
from companion.core.text import escape

_COMMANDS = (
    "run",
    "referee",
    "export",
    "nights",
    "backup",
    "restore",
    "doctor",
    "voice",
    "languages",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__package__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException("\n".join(map(escape, str(error).split("\n")))) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="Table Companion")
def main() -> None:
    """A box that referees drinking card games, and counts aloud."""
    logging.basicConfig(format="%(message)s")
