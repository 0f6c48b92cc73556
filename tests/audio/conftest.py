import pytest

from tests.audio.rig import FAKE_PIPER
from tests.rigs.sink import null_sink


@pytest.fixture
def piper(monkeypatch):
    """The fake Piper, for this process and its children."""
    monkeypatch.syspath_prepend(FAKE_PIPER)
    monkeypatch.setenv("PYTHONPATH", str(FAKE_PIPER), prepend=":")


@pytest.fixture
def sink():
    with null_sink() as sink:
        yield sink


@pytest.fixture
def unplugged():
    """A sink that has not been started."""
    with null_sink(started=False) as sink:
        yield sink
