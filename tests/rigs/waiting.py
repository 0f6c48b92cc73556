"""The one way that a test waits in real time: for something to happen, however long it takes."""

import time

PATIENCE = 60
"""Seconds before a test gives up. No passing test relies on it, so a busy machine is only slow."""


def until(condition, failure="it never happened"):
    """Give the first true value of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, failure
        time.sleep(0.005)
    return result
