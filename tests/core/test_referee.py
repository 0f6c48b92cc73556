"""`companion referee`, for scripts and for people."""

import json
import resource
import subprocess
import sys
import unicodedata
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from companion.app.commands.referee import referee
from companion.games import BOOK
from companion.storage import StoredLine, StoredNight
from companion.storage.replay import replay

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())
NIGHT = """\
players Zoë "Mary Jo" JOSÉ
game ocho-rojo
flip wild r8 3  # Mary Jo's night
flip 5 7 -
token Zoë "JOSÉ"
"""


@pytest.fixture
def save(tmp_path):
    def save(content, name="night.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def run(*arguments):
    return CliRunner().invoke(referee, list(map(str, arguments)), catch_exceptions=False)


def results(*paths):
    return [json.loads(line) for line in run("--json", *paths).stdout.splitlines()]


def test_every_case_has_an_expected_result():
    assert sorted(path.name for path in CASES.glob("*.txt")) == sorted(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_case_gives_its_expected_result(name):
    (result,) = results(CASES / name)
    result.get("error", {}).pop("message", None)
    assert {key: result[key] for key in EXPECTED[name]} == EXPECTED[name]


def test_a_night_with_no_game_yet_has_every_key(save):
    outcome = run("--json", save("players Ana Ben"))
    assert outcome.exit_code == 0
    assert json.loads(outcome.stdout) == {
        "counts": [],
        "finishes": [],
        "tokens": {},
        "ranks": {},
        "drinks": {},
        "turn": None,
        "warnings": [],
    }


def test_a_warning_names_its_line_in_the_file(save):
    (result,) = results(save(NIGHT + "\n# odd\nflip r8 r8 0"))
    assert result["warnings"] == [
        {"line": 8, "message": "Check that Red 8: the deck holds only 2."}
    ]


def test_one_bad_record_does_not_stop_the_others(save, tmp_path):
    bad = save("players Ana Ben Cy\ngame asshole-refereed\nplay Ana 7 7\nplay Ben 8", "bad.txt")
    paths = bad, tmp_path / "absent.txt", save("", "empty.txt"), save(NIGHT)
    refused, absent, empty, good = results(*paths)
    assert refused == {"error": {"line": 4, "message": "Needs a pair of 7s or better."}}
    assert "absent.txt: Cannot read the file: No such file" in absent["error"]["message"]
    assert "The record is empty" in empty["error"]["message"]
    assert good["tokens"] == {"Mary Jo": 1}
    for outcome in run("--json", *paths), run(*paths):
        assert outcome.exit_code == 1
    assert f"{bad}, line 4: Needs a pair of 7s or better." in outcome.stderr
    assert "Mary Jo holds 1 token." in outcome.stdout


def test_two_cards_that_were_taken_for_one_are_pointed_out(save):
    (result,) = results(save(NIGHT + "flip wild draw four 5"))
    message = "3 players need 3 cards, not 2. The line was read as: flip +4 5"
    assert result == {"error": {"line": 6, "message": message}}


def test_a_sentence_that_could_be_an_export_is_read_as_one_and_pointed_out(save):
    outcome = run(save("players Ana Ben and Cy"))
    assert "Ana, Ben, and and Cy sit down." in outcome.stdout
    assert 'line 1: "and" was seated as a player.' in outcome.stderr
    for clear in "Players: Ana Ben and Cy", "players Ana Ben and Cy\ngame ocho-rojo\nflip 1 2 3":
        outcome = run(save(clear))
        assert "Ana, Ben and Cy sit down." in outcome.stdout
        assert not outcome.stderr


def curly(text):
    return text.replace(' "', " “").replace('"', "”")


@pytest.mark.parametrize(
    "content",
    [
        NIGHT.encode("utf-8-sig"),
        NIGHT.replace("\n", "\r\n").encode("utf-16"),
        curly(NIGHT).encode("cp1252"),
        NIGHT.replace(" ", "\t"),
        NIGHT.replace(" ", "\u00a0").encode("cp1252"),
        NIGHT.replace("\n", ",,\n,,,\n\n"),
        NIGHT.replace("token Zoë", "TOKEN ZOË").replace("flip wild r8", "Flip WILD Red 8"),
        unicodedata.normalize("NFD", NIGHT),
    ],
    ids=["mark", "notepad", "word", "tabs", "no-break", "blank-rows", "case", "decomposed"],
)
def test_a_record_gives_the_same_result_however_it_was_saved(save, content):
    (result,) = results(save(content))
    assert result["counts"] == [{"JOSÉ": 3}, {"Mary Jo": 12, "JOSÉ": 12}]


@pytest.mark.parametrize(
    "name",
    ["\x1b[2JAna", "<b>[red]{names}%s", "Bob'); DROP TABLE x;--", "👩‍🚀 李", "undo", "\u202eA"],
)
def test_a_name_stays_text(save, name):
    path = save(f'players "{name}" Ben\ngame ocho-rojo\nflip 7 0')
    assert results(path)[0]["counts"] == [{name: 7}]
    shown = name.replace("\x1b", "\\u001b").replace("\u202e", "\\u202e")
    assert f"{shown} drinks for 7 seconds." in run(path).stdout
    assert f"called {shown}." in run(save(f'players A B\nleave "{name}"')).stderr


def test_the_longest_record_is_played_and_one_more_line_is_refused(save):
    longest = "players Ana Ben\n" + "\n" * 29_999
    assert results(save(longest))[0]["counts"] == []
    message = "The record is too long: the limit is 30,000 lines."
    assert results(save(longest + "undo")) == [{"error": {"line": 30_001, "message": message}}]


def test_a_night_takes_500_people_and_one_that_is_stored_takes_any_number(save):
    lines = ["players Ana Ben", *(f"{verb} p{n}" for n in range(498) for verb in ("join", "leave"))]
    full = "\n".join([*lines, "join p7", "rename Ana Anna"])
    assert "error" not in results(save(full))[0]
    message = "A night takes at most 500 people. Start a new one."
    assert results(save(f"{full}\njoin Cy")) == [{"error": {"line": 1000, "message": message}}]
    stored = tuple(StoredLine(text, "") for text in (*lines, "join Cy"))
    assert replay(StoredNight(1, "", stored, 0), BOOK).night.seats.seated("Cy").id == 500


def test_gigabytes_and_an_endless_file_are_refused_within_a_gigabyte_of_memory(save):
    huge = save(NIGHT)
    with huge.open("r+b") as file:
        file.truncate(4 * 1024**3)
    outcome = subprocess.run(
        [sys.executable, "-m", "companion", "referee", huge, "/dev/zero"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1024**3, 1024**3)),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert outcome.returncode == 1
    assert outcome.stderr.count("too large: the limit is 5 MB for a record.") == 2


def test_the_account_tells_the_night_beside_the_records_line_numbers(save):
    later = "end\ngame asshole\nout JOSÉ\nout Zoë\ngame asshole-refereed\nplay JOSÉ q q\npass Zoë"
    expected = """\
         1  Zoë, Mary Jo and JOSÉ sit down.

         2  Ocho Rojo
            JOSÉ deals. The cards should last 36 turns.
         3  Turn 1: Wild for Zoë, Red 8 for Mary Jo and 3 for JOSÉ.
            Ocho Rojo! Mary Jo has a drink to finish.
            Zoë takes a token.
         4  JOSÉ drinks for 3 seconds.
            Mary Jo finishes their drink.
            Mary Jo takes a token.
            Turn 2: 5 for Zoë and 7 for Mary Jo.
         5  Zoë spends a token to move 12 seconds to JOSÉ.
         6  Mary Jo and JOSÉ drink for 12 seconds.
            The round ends after 2 turns, and catches Mary Jo holding tokens.
            Mary Jo drinks for 15 seconds.

         7  Asshole
            JOSÉ deals, and Zoë leads.
         8  JOSÉ is out, in place 1.
         9  Zoë is out, in place 2.
            The game is over. JOSÉ is President, Zoë is Vice President and Mary Jo is Asshole.
            Hail to President JOSÉ.

        10  Refereed Asshole
            Mary Jo deals, and JOSÉ leads.
        11  JOSÉ plays a pair of queens.
        12  Zoë passes.

            As things stand
            The game is still going: Zoë, Mary Jo and JOSÉ have cards.
            Mary Jo is to play.
            JOSÉ is President, Zoë is Vice President and Mary Jo is Asshole.
    """
    assert dedent(run(save(NIGHT + later)).stdout) == dedent(expected)
