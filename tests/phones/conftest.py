import pytest

from tests.rigs.sitting import Sitting


@pytest.fixture
def sit(tmp_path, caplog):
    """Starts a box on the one data folder, after switching off the last."""
    sittings = []

    def start(*players, **options):
        if sittings:
            sittings.pop().close()
        sittings.append(sitting := Sitting(tmp_path, *players, **options))
        sitting.table.phones.on_switched = lambda: None
        return sitting

    yield start
    for sitting in sittings:
        sitting.close()
    assert [*caplog.get_records("call"), *caplog.records] == []
