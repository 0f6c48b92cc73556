import pytest

from tests.rigs.fake_pi import FakePi
from tests.rigs.wired_devices import WiredDevices


@pytest.fixture(params=["mock pins", "lgpio"])
def lay_table(request, tmp_path, monkeypatch):
    """Makes a table that is yet to be switched on, once for each back end."""

    def lay(settings=None):
        table = WiredDevices(settings)
        if request.param == "lgpio":
            FakePi(tmp_path, table, monkeypatch).connect()
        return table

    return lay


@pytest.fixture
def table(lay_table):
    table = lay_table().switch_on()
    table.wait(0.1)
    yield table
    table.devices.close()
    assert not table.wires.shorted
