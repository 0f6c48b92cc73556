"""`companion nights`."""

import re
from contextlib import closing

import pytest
from click.testing import CliRunner

from companion.app.commands.main import main
from companion.core.errors import UserError
from companion.settings.load import default_cache_dir
from companion.storage import read_nights, write_output
from tests.recap.nights import EVENING, keep
from tests.rigs.sitting import Sitting
from tests.storage.faults import disk_full, files


@pytest.fixture
def data(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    keep(tmp_path / "data", EVENING)
    keep(tmp_path / "data", ['players "Zoë\\u001b[2J" Bo'])
    return tmp_path / "data"


def nights(*words, typed=None):
    return CliRunner().invoke(main, ["nights", *map(str, words)], typed, catch_exceptions=False)


def numbers(folder):
    return [night.number for night in read_nights(folder)]


def test_the_nights_are_listed_and_a_name_cannot_steer_the_terminal(data):
    listed = re.sub(r"\w+, \d+ \w+ \d+, \d\d:\d\d", "DATE", nights("--data-dir", data).stdout)
    assert listed.splitlines() == [
        "1  DATE  Ocho Rojo and Asshole: Ana, Ben, Cy, Dee and Eli",
        "2  DATE  Zoë\\u001b[2J and Bo",
    ]
    assert "There is no night saved in" in nights().stderr


def test_the_recap_is_of_the_latest_night_unless_another_is_named(data, tmp_path):
    assert "<h1>Night 2</h1>" in nights("recap", "--data-dir", data).stdout
    assert nights("recap", 1, "-o", tmp_path / "one.html", "--data-dir", data).stdout == ""
    assert "<h1>Night 1</h1>" in (tmp_path / "one.html").read_text("utf-8")


def test_the_recap_is_in_the_pack_of_the_settings_or_of_the_menu(data, tmp_path):
    config = tmp_path / "clean.toml"
    config.write_text('[voice]\npack = "clean"')
    assert "Lazy Bitch calls" in nights("recap", 1, "--data-dir", data).stdout
    assert "Lazy Bones calls" in nights("--config", config, "recap", 1, "--data-dir", data).stdout
    with closing(Sitting(data)) as box:
        box.table.settings.pack.step()
    assert "Lazy Bones calls" in nights("recap", 1, "--data-dir", data).stdout


def test_the_recap_is_in_the_boxs_language_and_the_list_stays_english(data, tmp_path):
    (config := tmp_path / "es.toml").write_text('[voice]\nlanguage = "es"')
    spanish = ("--config", config, "--data-dir", data)
    assert "<h1>Noche 1</h1>" in nights(*spanish, "recap", 1).stdout
    assert nights(*spanish).stdout == nights("--data-dir", data).stdout != ""


def test_deleting_asks_first_and_takes_silence_for_no(data):
    for answer in ("n\n", "\n", ""):
        asked = nights("delete", 1, "--data-dir", data, typed=answer)
        assert (asked.exit_code, numbers(data)) == (1, [1, 2])
        assert "Dee and Eli\nDelete night 1 for good?" in asked.stdout
    assert nights("delete", 1, "--data-dir", data, typed="y\n").exit_code == 0
    assert numbers(data) == [2]


def test_a_folder_named_before_the_verb_is_the_one_deleted_from(data, tmp_path):
    default = tmp_path / "home" / "table-companion"
    keep(default, ["players Ana Ben"])
    assert nights("--data-dir", data, "delete", 1, "--yes").stdout == "Deleted night 1.\n"
    assert (numbers(data), numbers(default)) == ([2], [1])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("recap 9", "There is no night 9"),
        ("delete 9", "There is no night 9"),
        ("delete", "Missing argument"),
        ("recap -o DATA/absent/page.html", "No such file or directory"),
        ("recap -o DATA", "Is a directory"),
        ("recap -o DATA/journal.sqlite3", "is the box's own"),
        ("--config DATA/absent.toml", "absent.toml"),
    ],
)
def test_a_mistake_is_named_and_costs_no_night(data, words, cause):
    result = nights(
        *(word.replace("DATA", str(data)) for word in words.split()), "--data-dir", data
    )
    assert result.exit_code in (1, 2)
    assert cause in result.stderr
    assert numbers(data) == [1, 2]


def test_beside_a_running_box_a_recap_is_made_but_nothing_is_deleted(data):
    with closing(Sitting(data)):
        assert nights("recap", "--data-dir", data).exit_code == 0
        assert "press MENU, 7 and 5" in nights("delete", 1, "--yes", "--data-dir", data).stderr
        assert "Switch it off first" in nights("mend", "--data-dir", data).stderr
    assert numbers(data) == [1, 2]


def test_mend_recovers_an_old_night_up_to_its_damage_and_says_so(data):
    assert nights("mend", "--data-dir", data).stdout == "The journal is not damaged.\n"
    journal = data / "journal.sqlite3"
    journal.write_bytes(journal.read_bytes().replace(b"token Ben Cy", b"token Ben Di"))
    assert "Recovered 6 lines of 2 nights" in nights("mend", "--data-dir", data).stdout
    assert nights("mend", "--data-dir", data).stdout == "The journal is not damaged.\n"


def test_a_recap_that_does_not_fit_leaves_the_old_file_as_it_was(data, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (page := folder / "night.html").write_text("Last week")
    with disk_full(room=1000), pytest.raises(UserError, match="Cannot write"):
        write_output(page, "x" * 2000, data)
    assert files(folder) == {"night.html": b"Last week"}


def test_a_recap_is_written_through_a_link_and_keeps_the_files_mode(data, tmp_path):
    (page := tmp_path / "night.html").touch(0o600)
    (link := tmp_path / "link.html").symlink_to(page)
    nights("recap", "--data-dir", data, "-o", link)
    assert (link.is_symlink(), page.stat().st_mode & 0o777) == (True, 0o600)
    assert page.read_text() == nights("recap", "--data-dir", data).stdout


def test_deleting_a_night_deletes_the_clips_of_its_names_and_no_others(data):
    (clips := default_cache_dir() / "voices" / "espeak" / "en").mkdir(parents=True)
    for name in "zoë", "bo", "ana":
        (clips / f"{name}.flac").touch()
    keep(data, ["players Zoë Bo"])
    nights("delete", 3, "--yes", "--data-dir", data)
    assert list(files(clips)) == ["ana.flac"]
