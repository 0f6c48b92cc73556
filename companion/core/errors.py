"""Mistakes that a person can mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """An error whose message names the cause. The command line prints it, with no traceback."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append that offers the nearest spelling, or nothing if none is near."""
    nearest = get_close_matches(word[:80], list(known), n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""
