import os

import pytest

from tests.rigs.journey import MODES, Journey

SEEDS = range(int(os.environ.get("JOURNEYS", "1")))
"""Set JOURNEYS for a longer search."""


@pytest.fixture(params=[(mode, seed) for mode in MODES for seed in SEEDS], ids=str)
def journey(request, tmp_path):
    """Starts a journey. Two that are started alike make the same choices."""
    started = []

    def start(phones=0):
        started.append(Journey(tmp_path / str(len(started)), *request.param, phones))
        return started[-1]

    yield start
    for each in started:
        each.box.close()
