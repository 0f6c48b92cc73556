"""A journal that is damaged, or from the future."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.core.errors import UserError
from companion.storage import StoredLine, delete_night, mend_journal, read_night, read_nights
from tests.storage.faults import (
    Box,
    disk_full,
    files,
    journal_file,
    line,
    lines,
    locked,
    read_only,
    store,
)

PAGE = 4096
LONG = StoredLine("decree", "".join(f"{n}," for n in range(3000)))  # spills over several pages
EARLIER = (*lines(20, first=1000), LONG)
TONIGHT = lines(300)


@pytest.fixture
def sound(folder):
    store(folder, EARLIER, TONIGHT)
    return journal_file(folder).read_bytes()


def overwrite(data, at, new):
    return data[:at] + new + data[at + len(new) :]


def recover(folder, damaged):
    """Start the box on these bytes, check what must always hold, and give the night it offers."""
    journal_file(folder).write_bytes(damaged)
    exported = read_night(folder)
    with Box(folder) as box:
        night = box.journal.latest()
        assert night == exported
        assert "damaged" in box.journal.notices[0]
        box.play(line(-1))
        assert (box.saved, box.reports) == ([line(-1)], [])
    assert damaged in [path.read_bytes() for path in folder.glob("*.damaged-*")]
    with Box(folder) as box:
        assert box.journal.notices == []
        assert box.journal.latest().lines == (*(night.lines if night else ()), line(-1))
    return night


@pytest.mark.parametrize("size", [16, 100, PAGE])
def test_a_garbage_header_loses_nothing(folder, sound, size):
    assert recover(folder, overwrite(sound, 0, b"\xa5" * size)).lines == TONIGHT
    assert read_night(folder, 1).lines == EARLIER


def test_a_wrecked_tree_loses_nothing_while_the_rows_survive(folder, sound):
    branches = [at for at in range(PAGE, len(sound), PAGE) if sound[at] in (2, 5, 10)]
    for at in branches:
        sound = overwrite(sound, at, bytes(PAGE))
    assert recover(folder, sound).lines == TONIGHT


def test_a_truncated_file_keeps_the_start_of_the_night(folder, sound):
    night = recover(folder, sound[: sound.index(line(250).text.encode())])
    assert 150 < len(night.lines) <= 250
    assert night.lines == TONIGHT[: len(night.lines)]


def test_one_changed_letter_ends_the_night_there(folder, sound):
    night = recover(folder, sound.replace(b"flip 280 wild", b"flip 281 wild"))
    assert night.lines == TONIGHT[:280]


def test_damage_to_an_earlier_night_is_found_when_it_is_read_and_is_then_mended(folder, sound):
    damaged, heard = sound.replace(b"flip 1005 ", b"flop 1005 "), []
    journal_file(folder).write_bytes(damaged)
    with Box(folder) as box:
        box.play(line(300))
        assert (box.journal.notices, read_night(folder, 1).lines) == ([], EARLIER[:5])
        box.journal.read_night(1, lambda night, damaged: heard.append((night.lines, damaged)))
        box.play(line(301))
        assert (heard, box.on_disk(), box.reports) == ([(EARLIER[:5], True)], lines(302), [])
    assert b"flop" in files(folder)["journal.sqlite3.damaged-1"]
    assert mend_journal(folder) is None


def test_mending_finds_damage_that_nothing_has_read(folder, sound):
    journal_file(folder).write_bytes(sound.replace(b"flip 1005 ", b"flop 1005 "))
    assert "Recovered" in mend_journal(folder)
    assert (mend_journal(folder), read_night(folder).lines) == (None, TONIGHT)


def test_a_night_that_was_carried_on_is_still_the_latest_after_a_recovery(folder, sound):
    with Box(folder) as box:
        box.journal.carry_on(read_night(folder, 1))
    assert recover(folder, overwrite(journal_file(folder).read_bytes(), 0, b"junk")).number == 1


def test_an_index_that_has_lost_the_end_of_the_night_loses_no_line(folder, sound):
    last = max(at for at in range(PAGE, len(sound), PAGE) if sound[at] == 10)
    cells = int.from_bytes(sound[last + 3 : last + 5])
    assert recover(folder, overwrite(sound, last + 3, (cells - 1).to_bytes(2))).lines == TONIGHT


@pytest.mark.parametrize("value", [1, 3, 255])
def test_no_one_byte_of_the_header_wedges_the_journal(folder, value):
    store(folder, lines(2), lines(3))
    sound = journal_file(folder).read_bytes()
    for at in set(range(100)) - {63}:  # that one is the format's number
        journal_file(folder).write_bytes(overwrite(sound, at, bytes([value])))
        with Box(folder) as box:
            box.play(*lines(97, first=3))
            assert (at, box.reports, box.on_disk()) == (at, [], lines(100))
        assert read_night(folder, 1).lines == lines(2)


def test_losing_the_list_of_nights_loses_only_their_dates(folder, sound):
    night = recover(folder, overwrite(sound, PAGE, bytes(PAGE)))
    assert (night.number, night.started, night.lines) == (2, "", TONIGHT)


@pytest.mark.parametrize("junk", [b"", b"players Ana,Ben\n", b"\xff" * 3 * PAGE])
def test_a_file_with_nothing_to_recover_is_still_kept(folder, junk):
    assert recover(folder, junk) is None


def test_a_second_accident_does_not_overwrite_the_first(folder):
    recover(folder, b"first")
    recover(folder, b"second")
    kept = files(folder)
    assert kept["journal.sqlite3.damaged-1"] == b"first"
    assert kept["journal.sqlite3.damaged-2"] == b"second"


def test_recovery_neither_revives_a_deleted_night_nor_reuses_a_lost_number(folder, sound):
    delete_night(folder, 1)
    damaged = journal_file(folder).read_bytes().replace(b"flip 0 wild", b"flop 0 wild")
    assert recover(folder, damaged) is None
    assert [night.number for night in read_nights(folder)] == [3]


@pytest.mark.parametrize("seed", range(20))
def test_random_damage_never_invents_a_line_or_stops_the_box(folder, sound, seed, caplog):
    chance = random.Random(seed)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(PAGE, len(sound), PAGE) + chance.choice([0, 4, 9, 500, 4000])
        sound = overwrite(sound, at, chance.randbytes(chance.choice([1, 8, 90])))
    journal_file(folder).write_bytes(sound)
    with Box(folder) as box:
        for number, played in {1: EARLIER, 2: TONIGHT}.items():
            kept = night.lines if (night := read_night(folder, number)) else ()
            assert kept == played[: len(kept)]
            assert kept == played or box.journal.notices or "damaged" in caplog.text
        box.play(line(-1))
        assert (box.on_disk()[-1], box.reports) == (line(-1), [])


def test_on_a_read_only_disk_the_night_is_recovered_in_memory_until_it_can_be_mended(folder, sound):
    damaged = overwrite(sound, 0, b"garbage")
    journal_file(folder).write_bytes(damaged)
    with read_only(folder):
        box = Box(folder)
        assert box.journal.latest().lines == TONIGHT
        box.play(line(300), seconds=5)
        assert journal_file(folder).read_bytes() == damaged
    with box:
        box.play(seconds=5)
        assert box.on_disk() == lines(301)
    assert [path.read_bytes() for path in folder.glob("*.damaged-*")] == [damaged]


@pytest.mark.parametrize(
    "accident",
    [
        lambda folder: journal_file(folder).write_bytes(b"garbage" * 999),
        lambda folder: journal_file(folder).unlink(),
        shutil.rmtree,
    ],
    ids=["overwritten", "deleted", "folder deleted"],
)
def test_a_journal_lost_in_mid_game_is_written_again_from_memory(folder, accident):
    with Box(folder) as box:
        box.play(*lines(5))
        accident(folder)
        box.play(line(5))
        assert tuple(box.saved) == box.on_disk() == lines(6)
        with pytest.raises(UserError, match="already running"):
            Box(folder)


def cut_the_power_in_a_commit(folder):
    """Leave new pages and a rollback file, and return the folder's files."""
    with locked(folder) as db:
        db.execute("PRAGMA cache_size = 1")
        db.execute("UPDATE lines SET text = upper(text)")
        wreck = files(folder)
    assert b"FLIP" in wreck["journal.sqlite3"]
    for name, data in wreck.items():
        (folder / name).write_bytes(data)
    return wreck


@pytest.fixture
def half_committed(folder, sound):
    return cut_the_power_in_a_commit(folder)


def test_an_unfinished_commit_is_not_damage(folder, half_committed):
    with read_only(folder):
        assert read_night(folder).lines == TONIGHT
    assert files(folder) == half_committed
    with Box(folder) as box:
        box.play(line(300))
        assert (box.journal.notices, box.on_disk()) == ([], lines(301))


def test_an_unfinished_commit_of_a_newer_version_is_left_for_that_version(folder, sound):
    with closing(sqlite3.connect(journal_file(folder))) as db:
        db.execute("PRAGMA user_version = 2")
    wreck = cut_the_power_in_a_commit(folder)
    with pytest.raises(UserError, match="newer version"):
        Box(folder)
    assert files(folder) == wreck


def test_a_rollback_that_finds_no_room_is_an_error_and_not_damage(folder, half_committed):
    with disk_full(), pytest.raises(UserError, match="Cannot read the journal"):
        read_night(folder)
    assert read_night(folder).lines == TONIGHT


def test_a_rollback_file_that_claims_a_huge_journal_loses_nothing(folder, half_committed):
    rollback = overwrite(half_committed["journal.sqlite3-journal"], 16, (2**22).to_bytes(4))
    (folder / "journal.sqlite3-journal").write_bytes(rollback)
    assert read_night(folder).lines == TONIGHT


def test_a_damaged_rollback_file_is_set_aside_with_the_journal(folder, half_committed):
    rollback = overwrite(half_committed["journal.sqlite3-journal"], 0, b"garbage")
    (folder / "journal.sqlite3-journal").write_bytes(rollback)
    recover(folder, half_committed["journal.sqlite3"])
    assert files(folder)["journal.sqlite3-journal.damaged-1"] == rollback


def test_stray_garbage_beside_a_sound_journal_does_no_harm(folder, sound):
    (folder / "journal.sqlite3-journal").write_bytes(b"garbage" * 999)
    with Box(folder) as box:
        box.play(line(300))
        assert (box.on_disk(), box.reports) == (lines(301), [])


@pytest.mark.parametrize("use", [Box, read_night, read_nights, lambda it: delete_night(it, 1)])
def test_a_journal_from_a_newer_version_is_left_byte_for_byte(folder, sound, use):
    with closing(sqlite3.connect(journal_file(folder))) as db:
        db.executescript("PRAGMA user_version = 2; DROP TABLE nights; PRAGMA journal_mode = WAL")
    before = files(folder)
    for _ in range(2):  # and the first refusal leaves no lock behind
        with pytest.raises(UserError, match=r"newer version.*left untouched"):
            use(folder)
    assert files(folder) == before


def test_the_copy_is_named_once_it_is_made_and_not_before(folder, sound, caplog):
    journal_file(folder).write_bytes(overwrite(sound, 0, b"junk"))
    with disk_full():
        box = Box(folder)
        box.play(seconds=3)
    with box:
        assert "set aside" not in caplog.text + box.journal.notices[0]
        box.play(seconds=3)
    assert f"set aside as {journal_file(folder)}.damaged-1." in caplog.text
    journal_file(folder).write_bytes(overwrite(sound, 0, b"more"))
    assert mend_journal(folder).endswith("journal.sqlite3.damaged-2.")
