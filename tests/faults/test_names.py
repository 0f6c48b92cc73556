"""Names stay text, from the command line through the journal and `export` to the referee."""

import json
import unicodedata

from tests.rigs.direct_pages import DirectPhone, seated

NAMES = [
    "Robert'); DROP TABLE lines;--",
    'Al "Big" \\ #1',
    "<script>{name}</script> %s",
    "\x1b[2J\x07Bel\x01",
    "$(touch x) `id`",
    "🍺 李小龍",
    "\u202eمحمد",
    "undo",
    "Two\nLines",
    "W" * 40,
]


def controls(text):
    return {c for c in text if unicodedata.category(c) == "Cc" or c == "\u202e"} - {"\n"}


def test_a_table_of_hostile_names_drinks_and_is_exported_and_replayed(home):
    keys = "1 1 1 1 1 1 1 1 1 1 go wait menu 2 1 seat4 wait menu 2 1 seat1 wait"
    box = home.run("--players", ",".join(NAMES), "--game", "ocho-rojo", keys=keys)
    assert box.ended() == 0
    exported = home.export()
    assert exported == box.saved
    assert " ".join(line.split()[0] for line in exported) == "players game flip count leave leave"

    record = home.folder / "night.txt"
    record.write_text("\n".join(exported), "utf-8")
    results = json.loads(home.command("referee", "--json", record).stdout)
    assert results["counts"] == [{name.replace("\n", " "): 10 for name in NAMES}]
    account = home.command("referee", record)
    assert account.returncode == 0
    assert NAMES[2] in account.stdout
    assert NAMES[0] in box.said
    printed = [*exported, account.stdout, box.terminal, box.said, *box.all("screen", "text")]
    assert controls("".join(printed)) == set()


def test_two_names_that_differ_only_in_case_are_refused_before_anything_is_saved(home):
    box = home.run("--players", "\x1b[2JZoë,\x1b[2JZOE\u0308", "--game", "ocho-rojo", keys="go")
    assert box.ended() == 1
    assert "Zoë" in box.terminal
    assert controls(box.terminal) == set()
    assert not home.data.exists()


def test_words_that_a_page_is_not_sent_whole_can_still_be_tapped(sit):
    box = sit(3, "asshole").press("wait 1 2 wait").submit("decree", "\u202eNo pointing")
    (ana,) = seated(box, "Ana")
    ana.walk("decrees", "repeal", "No pointing")
    assert box.record[-1].startswith("repeal")


def test_taking_the_name_of_somebody_who_withdrew_does_not_give_their_phone_the_seat(sit):
    box = sit(4, "asshole").press("wait 1 wait")
    (ben,) = seated(box, "Ben")
    late = DirectPhone(box, "late").tap("newcomer", "field", "Zed").walk("waiting", "not-after-all")
    ben.tap("seat", "field", "Zed")
    assert (ben.me, late.me) == ("Zed", None)
