"""Keeping what is imported out of the garbage collector's way."""

import gc
import sys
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


@contextmanager
def lasting_later_imports() -> Iterator[None]:
    """The same for what any thread imports once the box is running, such as aiohttp and numpy.

    A full search of those stops every thread, the sound's included, for 30 ms on a PC. Whatever
    else is alive during an import is never searched again either, but imports soon come to an end.
    """
    modules = len(sys.modules)

    def freeze_if_imported(phase: str, _: object) -> None:
        nonlocal modules
        if phase == "stop" and len(sys.modules) > modules:
            modules = len(sys.modules)
            gc.freeze()

    gc.callbacks.append(freeze_if_imported)
    try:
        yield
    finally:
        gc.callbacks.remove(freeze_if_imported)
