import pytest

from companion.surfaces.web import limits
from tests.rigs.browser import chromium, engine, open_page  # noqa: F401
from tests.rigs.waiting import PATIENCE
from tests.web.served import ServedTable
from tests.web.served_box import ServedBox


@pytest.fixture(autouse=True)
def _patient_server(monkeypatch):
    """A test's page answers only when it is read, and must not be dropped for a slow test."""
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", PATIENCE)
    monkeypatch.setattr(limits, "REQUEST_SECONDS", PATIENCE)


@pytest.fixture
def serve(caplog):
    """Starts boxes, and fails the test if the server logs anything."""
    tables = []

    def start(**options):
        tables.append(ServedTable(**options))
        return tables[-1]

    yield start
    for table in tables:
        table.close()
    assert [*caplog.get_records("call"), *caplog.records] == []


@pytest.fixture
def host(tmp_path, caplog, monkeypatch):
    """Starts whole boxes with their pages, and fails the test if one logs an error."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    parties = []

    def start(*players, **options):
        parties.append(ServedBox(tmp_path / "data", *players, **options))
        return parties[-1]

    yield start
    for party in parties:
        party.close()
    assert [*caplog.get_records("call"), *caplog.records] == []


@pytest.fixture
def table(serve):
    return serve()
