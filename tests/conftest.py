import pytest
from hypothesis import HealthCheck, settings

from tests.rigs.sitting import Sitting
from tests.rigs.wired_devices import WiredDevices

# Hypothesis would otherwise fail a test for being slow, as any test is on a busy machine.
settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")


@pytest.fixture(autouse=True)
def _switch_off(monkeypatch):
    """A gpiozero device that is left to the garbage collector can deadlock a later test.

    It takes the lock on the pins as it goes, perhaps from a thread that is already holding it.
    """
    yield
    while WiredDevices.switched_on:
        WiredDevices.switched_on.pop().close()


@pytest.fixture
def sit(tmp_path):
    """Sits players down at a box. A second call is a restart, on the same data."""
    sittings = []

    def sit_down(*args, **kwargs):
        if sittings:
            sittings[-1].close()
        sittings.append(Sitting(tmp_path / "data", *args, **kwargs))
        return sittings[-1]

    yield sit_down
    for sitting in sittings:
        sitting.close()
