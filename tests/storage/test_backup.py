import base64
import gzip
import json
from contextlib import closing
from dataclasses import replace

import pytest

from companion.core.errors import UserError
from companion.core.loop import VirtualLoop
from companion.phrases import Wording, load_pack
from companion.storage import Preferences, backup, read_night, read_nights
from companion.storage.backup import make_backup, restore_backup
from companion.storage.schema import FILE_NAME
from tests.recap.nights import HOSTILE, keep, long_night

SHORT = ["players Ana Ben", "game ocho-rojo", "flip 5 3", "count"]
HEADING = {"type": "table-companion-backup", "format": 1}
NIGHT = {"type": "night", "started": "", "heard": 1, "lines": [["players Ana Ben", "[]"]]}


def remember(folder, **values):
    with closing(Preferences(folder, VirtualLoop())) as preferences:
        for key, value in values.items():
            preferences.set(key.replace("_", "-"), value)


def add_game(folder, name, text):
    (folder / "games").mkdir(exist_ok=True)
    (folder / "games" / name).write_bytes(text)


def nights(folder):
    return [replace(read_night(folder, night.number), number=0) for night in read_nights(folder)]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def packed(*entries):
    return gzip.compress("".join(f"{json.dumps(entry)}\n" for entry in entries).encode())


@pytest.fixture
def old(tmp_path):
    folder = tmp_path / "old"
    keep(folder, long_night(HOSTILE, 2))
    keep(folder, SHORT)
    add_game(folder, "kings.toml", "name = 'Königs'".encode("utf-16"))
    remember(folder, names=["Ana", "Zoë"], spoken_names={"zoë": "Zoey", "ana": "Anna"}, volume=3)
    remember(folder, phones={"door": ["CDFGHJ", "0123stamp"]})
    return folder


@pytest.fixture
def new(tmp_path):
    (tmp_path / "new").mkdir()
    return tmp_path / "new"


def test_an_empty_box_gets_everything_but_the_join_code(old, new):
    file = make_backup(old)
    assert not any(secret in gzip.decompress(file) for secret in (b"CDFGHJ", b"0123stamp"))
    added = restore_backup(file, new)
    assert (added.nights, added.games) == (2, 1)
    assert (nights(new), read_night(new)) == (nights(old), read_night(old))
    assert (new / "games/kings.toml").read_bytes() == (old / "games/kings.toml").read_bytes()


def test_what_is_there_stays_and_a_second_restore_adds_nothing(old, new):
    own = keep(new, ["players Cy Di"])
    add_game(new, "kings.toml", b"name = 'Ours'")
    remember(new, names=["ANA"], spoken_names={"ana": "Ah nah"})
    for expected in ((2, 1, 1), (0, 0, 0)):
        added = restore_backup(make_backup(old), new)
        with closing(Preferences(new, VirtualLoop())) as preferences:
            assert (added.nights, added.games, added.add_preferences(preferences)) == expected
        assert (read_night(new), nights(new)[1:]) == (own, nights(old))
        assert (new / "games/kings.toml").read_bytes() == b"name = 'Ours'"
        assert sorted(path.name for path in new.glob("games/*")) == ["kings-2.toml", "kings.toml"]
        assert json.loads((new / "preferences.json").read_text())["values"] == {
            "names": ["ANA", "Zoë"],
            "spoken-names": {"zoë": "Zoey", "ana": "Ah nah"},
        }


def test_the_form_of_a_title_comes_with_its_name_and_outlasts_a_later_choice(old, new):
    remember(old, feminine_titles=["zoë"])
    with closing(Preferences(new, VirtualLoop())) as preferences:
        running = Wording(load_pack("traditional", ()), preferences=preferences)
        assert restore_backup(make_backup(old), new).add_preferences(preferences) == 2
        running.choose_title_form("Di", feminine=True)
        assert preferences.get("feminine-titles") == ["zoë", "di"]


def test_an_earlier_copy_of_a_night_is_not_added_and_a_longer_one_is(new):
    longer = {**NIGHT, "lines": [*NIGHT["lines"], ["game ocho-rojo", "[]"]]}
    assert restore_backup(packed(HEADING, NIGHT, longer, NIGHT, longer), new).nights == 2


def test_a_file_cannot_set_the_join_code(new):
    values = {"type": "preferences", "values": {"phones": {"door": "CDFGHJ"}}}
    with closing(Preferences(new, VirtualLoop())) as preferences:
        restore_backup(packed(HEADING, values), new).add_preferences(preferences)
        assert preferences.get("phones") is None


def game(name):
    return {"type": "game", "name": name, "content": base64.b64encode(b"x = 1").decode()}


def test_a_game_s_name_is_made_fit_for_any_system(new):
    restore_backup(packed(HEADING, game("..\\C:what?.toml")), new)
    assert [path.name for path in new.glob("games/*")] == ["---C-what-.toml"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not a backup"),
        (b"players Ana Ben", "not a backup"),
        (packed(NIGHT), "not a backup"),
        (packed({**HEADING, "format": 2}), "newer version"),
        (packed(HEADING, NIGHT)[:-4], "cut short"),
        (packed(HEADING, NIGHT, game("../outside.toml")), "damaged"),
        (packed(HEADING, NIGHT, game("run.py")), "damaged"),
        (packed(HEADING, NIGHT, {**NIGHT, "lines": []}), "damaged"),
        (packed(HEADING, {**NIGHT, "started": "<b>"}), "damaged"),
        (packed(HEADING, {**NIGHT, "lines": [["count", '[["a", [0], ["x"], 0, ""]]']]}), "damaged"),
        (packed(HEADING, {**NIGHT, "lines": [["count", "[" * 100_000]]}), "damaged"),
        (packed(HEADING, "x" * 9 * 2**20), "larger than"),
        (packed(HEADING, *[NIGHT] * 10_002), "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_written(tmp_path, new, file, cause):
    with pytest.raises(UserError, match=f"Nothing was restored.*{cause}"):
        restore_backup(file, new)
    assert files(tmp_path) == {}


def test_any_changed_byte_of_the_contents_is_noticed(new):
    file = packed(HEADING, NIGHT, game("a.toml"))
    for at in range(10, len(file) - 9):  # past gzip's date, and short of its last byte's padding
        with pytest.raises(UserError):
            restore_backup(file[:at] + bytes([file[at] ^ 0x55]) + file[at + 1 :], new)
    assert files(new) == {}


def test_a_backup_that_could_not_be_restored_is_not_made(old, monkeypatch):
    monkeypatch.setattr(backup, "MOST_BYTES", 100)
    with pytest.raises(UserError, match=r"No backup was made.*larger"):
        make_backup(old)


def test_a_damaged_journal_gives_what_it_can_and_takes_nothing(old, new):
    whole, journal = nights(old), old / FILE_NAME
    journal.write_bytes(bytes(100) + journal.read_bytes()[100:])
    file, before = make_backup(old), files(old)
    with pytest.raises(UserError, match="nights mend"):
        restore_backup(file, old)
    restore_backup(file, new)
    assert (nights(new), files(old)) == (whole, before)
