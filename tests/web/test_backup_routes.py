import json

import pytest

from companion.storage import backup, read_night, read_nights
from tests.recap.nights import keep
from tests.rigs.phone import Device

A_FILE = {"Content-Type": "application/octet-stream"}


@pytest.fixture
def file(tmp_path):
    keep(tmp_path / "old", ["players Di Ed", "game ocho-rojo", "flip 5 3", "count"])
    values = {"format": 1, "values": {"names": ["Di"]}}
    (tmp_path / "old/preferences.json").write_text(json.dumps(values))
    return backup.make_backup(tmp_path / "old")


def post(device, body, **headers):
    with device.request("POST", "/_/restore", body, **headers) as response:
        return response.status, response.read().decode()


def test_a_running_box_takes_a_backup_in_mid_game_and_gives_one(host, file, tmp_path):
    box = host(2).press("5 3 go wait")
    owner, before = Device(box.pages.url), box.record
    assert json.loads(post(owner, file, **A_FILE)[1]) == {"nights": 1, "names": 1, "games": 0}
    assert json.loads(post(owner, file, **A_FILE)[1]) == {"nights": 0, "names": 0, "games": 0}
    assert box.record == before
    assert box.box.preferences.get("names") == ["Di"]
    assert "Ed" in owner.get("/nights/2").text
    assert "flip 2 2" in box.press("2 2 go wait").record

    with owner.request("GET", "/_/backup") as response:
        assert response.headers["Content-Disposition"].endswith('.backup"')
        (tmp_path / "next").mkdir()
        assert backup.restore_backup(response.read(), tmp_path / "next").nights == 2
    assert read_night(tmp_path / "next").lines == read_night(box.data_dir).lines


def test_guests_other_sites_and_bad_files_are_refused(host, file, monkeypatch):
    box = host(2).invite()
    owner, guest = Device(box.pages.url), box.guest()
    assert (guest.get("/_/backup").status, post(guest, file, **A_FILE)[0]) == (404, 404)
    assert post(owner, file, Origin="http://other.example", **A_FILE)[0] == 403
    assert post(owner, file, **{"Content-Type": "text/plain"})[0] == post(owner, file)[0] == 415
    assert post(owner, b"players Ana Ben", **A_FILE) == (
        400,
        "Nothing was restored. That is not a backup of Table Companion.",
    )
    monkeypatch.setattr(backup, "MOST_BYTES", 100)
    assert "larger than" in post(owner, file, **A_FILE)[1]
    assert len(read_nights(box.data_dir)) == 1
