from contextlib import closing

import pytest

from tests.rigs.process import HomeFolder
from tests.rigs.sink import null_sink


@pytest.fixture
def sink():
    """A speaker that is not plugged in until `start`."""
    with null_sink(started=False) as sink:
        yield sink


@pytest.fixture
def home(tmp_path, sink):
    with closing(HomeFolder(tmp_path, sink.env)) as home:
        yield home
