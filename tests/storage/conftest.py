import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def folder():
    """A data folder that any user can reach, which pytest's own temporary folders are not."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        data = Path(name) / "data"
        data.mkdir()
        yield data
