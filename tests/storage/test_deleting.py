"""What is deleted is gone: from the journal, from its copies, and on a full disk."""

import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from companion.storage import StoredLine, delete_night, mend_journal, read_night, reader
from tests.storage.faults import Box, disk_full, files, journal_file, line, lines, store


def night_of(name, count=100, chance=None):
    chance = chance or Random(name)
    return tuple(StoredLine(f"tcb {name}", "x" * chance.randrange(600)) for _ in range(count))


def names_in(folder):
    return {name.decode() for name in re.findall(rb"Guest\w", b" ".join(files(folder).values()))}


def damage(folder):
    journal_file(folder).write_bytes(b"junk" + journal_file(folder).read_bytes()[4:])


def at_the_box(folder, number):
    deleted = []
    with Box(folder) as box:
        box.journal.delete_night(number, lambda: deleted.append(number))
        box.play(seconds=10)
    assert deleted == [number]


each_way = pytest.mark.parametrize("delete", [delete_night, at_the_box])


@each_way
@pytest.mark.parametrize("seed", [17, 19, 23])  # SQLite 3.40 by itself leaves a trace in each
def test_no_trace_is_left_however_earlier_deletions_moved_the_rows_about(folder, delete, seed):
    chance = Random(seed)
    nights = {n: night_of(f"Guest{n}", chance.randint(1, 60), chance) for n in range(1, 9)}
    store(folder, *nights.values())
    for number in chance.sample(list(nights), 7):
        delete(folder, number)
        del nights[number]
        assert names_in(folder) == {f"Guest{n}" for n in nights}
    assert {n: read_night(folder, n).lines for n in nights} == nights
    assert not reader.check_journal(journal_file(folder))[1].damaged


@each_way
def test_the_copies_that_hold_the_night_go_and_the_others_stay(folder, delete):
    for name in "GuestA", "GuestB":
        store(folder, night_of(name))
        damage(folder)
        mend_journal(folder)
    for left_over in "journal.sqlite3.new", "journal.sqlite3-journal.damaged-1":
        shutil.copy(journal_file(folder), folder / left_over)
    delete(folder, 2)
    assert names_in(folder) == {"GuestA"}
    assert [name for name in files(folder) if "damaged" in name] == ["journal.sqlite3.damaged-1"]


@each_way
def test_a_journal_that_is_mended_on_the_way_leaves_no_copy_of_the_night(folder, delete):
    store(folder, night_of("GuestA"), night_of("GuestB"))
    damage(folder)
    delete(folder, 1)
    assert names_in(folder) == {"GuestB"}
    assert read_night(folder).lines == night_of("GuestB")


def test_a_night_that_will_not_go_does_not_stop_tonight_from_being_saved(folder):
    store(folder, lines(2), lines(2))
    (folder / "journal.sqlite3.new").mkdir()
    with Box(folder) as box:
        box.journal.delete_night(1, lambda: pytest.fail("it is not deleted"))
        box.play(line(2), seconds=5)
        assert box.on_disk() == lines(3)


@each_way
def test_a_quota_that_leaves_no_room_for_the_rollback_file(folder, delete):
    store(folder, night_of("GuestA"))
    with disk_full(room=journal_file(folder).stat().st_size):
        delete(folder, 1)
    assert names_in(folder) == set()


def delete_on_a_full_disk(folder):
    store(folder, *map(night_of, ("GuestA", "GuestB", "GuestC")))
    for number, delete in enumerate((delete_night, at_the_box), 1):
        with suppress(OSError):
            (folder.parent / f"filler-{number}").write_bytes(bytes(2**21))
        assert shutil.disk_usage(folder).free == 0
        delete(folder, number)
    assert names_in(folder) == {"GuestC"}
    assert read_night(folder).lines == night_of("GuestC")
    assert not reader.check_journal(journal_file(folder))[1].damaged


def test_a_disk_that_is_really_full(tmp_path):
    """It is a small file system in memory, which only the child process sees."""
    mount = 'mount -t tmpfs -o size=1m none "$0" && exec "$@"'
    on_a_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, tmp_path]
    if not shutil.which("unshare") or subprocess.run([*on_a_small_disk, "true"]).returncode:
        pytest.skip("this system lets no process mount a file system of its own")
    program = [sys.executable, "-m", "tests.storage.test_deleting", tmp_path / "data"]
    subprocess.run([*on_a_small_disk, *program], cwd=Path(__file__).parents[2], check=True)


if __name__ == "__main__":
    delete_on_a_full_disk(Path(sys.argv[1]))
