"""What the menu remembers."""

import pytest

from companion.core.loop import Loop, VirtualLoop
from companion.storage import Preferences
from tests.storage.faults import disk_full, files, read_only


def remember(folder, key, value):
    preferences = Preferences(folder, Loop())
    preferences.set(key, value)
    preferences.close()
    return preferences


def recall(folder, key):
    return Preferences(folder, VirtualLoop()).get(key)


def test_the_menu_remembers_after_a_restart(folder):
    assert recall(folder, "volume") is None
    assert files(folder) == {}
    remember(folder / "new", "volume", 7)
    assert remember(folder / "new", "names", ("Zoë", "李")).get("names") == ["Zoë", "李"]
    assert (recall(folder / "new", "volume"), recall(folder / "new", "names")) == (7, ["Zoë", "李"])


@pytest.mark.parametrize(
    "junk", [b"", b'{"format": 1, "val', b"\xff\xfe\x00", b"[]", b'{"format": 1}', b"[" * 99999]
)
def test_a_damaged_file_is_set_aside(folder, junk):
    (folder / "preferences.json").write_bytes(junk)
    assert remember(folder, "volume", 7).get("names") is None
    assert files(folder)["preferences.json.damaged-1"] == junk
    assert recall(folder, "volume") == 7


def test_a_file_from_a_newer_version_is_left_untouched(folder):
    newer = b'{"format": 2, "values": {"volume": "loud"}}'
    (folder / "preferences.json").write_bytes(newer)
    assert recall(folder, "volume") is None
    assert remember(folder, "volume", 7).get("volume") == 7
    assert files(folder) == {"preferences.json": newer}


@pytest.mark.parametrize("fault", [lambda folder: disk_full(), read_only])
def test_a_disk_that_refuses_keeps_the_old_file_and_gets_the_change_later(folder, fault):
    remember(folder, "volume", 7)
    before = files(folder)
    loop = VirtualLoop()
    with fault(folder):
        preferences = Preferences(folder, loop)
        preferences.set("volume", 2)
        loop.run_for(60)
    assert (preferences.get("volume"), files(folder)) == (2, before)
    loop.run_for(60)
    assert recall(folder, "volume") == 2
