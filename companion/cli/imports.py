"""Imports at the start of a command."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def lasting_imports() -> Iterator[None]:
    """What is imported stays for good. Searching it for garbage slows the start, and then a key."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
