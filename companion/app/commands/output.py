"""Standard output, which may be closed or lead to a full disk."""

import io
import os
import sys
from collections.abc import Callable
from typing import TypeVar

import click

_T = TypeVar("_T")
_STDOUT = 1


def guard_output() -> None:
    """From now on, any write that fails ends the command with a message and exit status 1."""
    if sys.stdout is None:
        _point_nowhere(os.O_RDONLY)  # writes still fail, and no other file takes the descriptor
    binary = os.fdopen(_STDOUT, "wb", closefd=False)
    # Records are UTF-8 whatever the locale, or a name would not survive `export`.
    sys.stdout = _Output(binary, "utf-8", "backslashreplace", line_buffering=True)


class _Output(io.TextIOWrapper):
    def write(self, text: str) -> int:
        return _guarded(lambda: io.TextIOWrapper.write(self, text))

    def flush(self) -> None:
        _guarded(super().flush)


def _guarded(write: Callable[[], _T]) -> _T:
    try:
        return write()
    except OSError as error:
        _point_nowhere(os.O_WRONLY)  # or Python would try the rest again as it exits
        if isinstance(error, BrokenPipeError):  # the reader has had enough, as `head` does
            raise click.exceptions.Exit(1) from error
        raise click.ClickException(f"Cannot write the output: {error.strerror}.") from error


def _point_nowhere(access: int) -> None:
    nowhere = os.open(os.devnull, access)
    if nowhere != _STDOUT:
        os.dup2(nowhere, _STDOUT)
        os.close(nowhere)
