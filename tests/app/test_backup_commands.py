from companion.storage.data_folder import FolderLock
from tests.recap.nights import keep


def test_a_backup_moves_a_night_to_another_box_and_replaces_no_file(companion):
    keep(companion.folder / "old", ["players Ana Ben"])
    assert (companion("backup"), "no data folder" in companion.err) == (1, True)
    assert companion("backup", "--data-dir", "old") == 0
    (file,) = companion.folder.glob("table-companion-*.backup")
    assert companion("backup", "old/journal.sqlite3", "--data-dir", "old") == 1
    assert "there already" in companion.err

    running = FolderLock(companion.folder / "old")
    running.take()
    assert companion("restore", file, "--data-dir", "old") == 1
    assert "start page" in companion.err
    running.release()

    assert companion("restore", file) == 0
    assert companion.out == "Added nights: 1; names: 0; games: 0.\n"
    assert (companion("export"), companion.out) == (0, "players Ana Ben\n")
