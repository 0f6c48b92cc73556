"""Records as people type them, and as spreadsheets and chats pass them on."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from companion.core.action import Action, Refusal
from companion.core.history import History
from companion.core.record_file import RecordError, play_file, play_text
from companion.core.record_line import parse, write
from companion.core.text import printable, tidy
from companion.games import BOOK

TYPED = Path(__file__).parent / "typed"
CLEAN = (TYPED / "clean.txt").read_text().splitlines()
ROWS = [
    ["players", "Ana", "Ben", "Mary Jo"],
    ["game", "ocho-rojo", "", ""],
    ["flip", "5", "7", "0"],
    ["penalty", "delay", "Ben", ""],
]
ROUND = "\n".join(CLEAN[:2])


def lines_of(history):
    return [write(entry.action) for entry in history.entries]


def read(*lines):
    return lines_of(play_text("\n".join(lines), BOOK))


def sheet(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("path", sorted(TYPED.iterdir()), ids=lambda path: path.name)
def test_a_typed_file_gives_the_clean_result(path):
    history = play_file(path, BOOK)
    assert lines_of(history) == CLEAN
    assert history.results()["counts"] == [{"Ana": 12, "Ben": 12}, {"Ben": 15}]


@pytest.mark.parametrize(
    "form",
    [
        "{n}) {}", "({n}) {}", "{n}.{}", "{n} {}", "{n}: {}", "{n} - {}", "[{n}] {}", "1.{n}.\t{}",
        "Step {n}: {}", "b) {}", "iv. {}", "21:0{n} {}", "[9:0{n} PM] {}", "- {}", "* {}", "– {}",
        "+ {}", "> {}", "◦ {}", "▪️ {}", "➤ {}", "🍺 {}",
        "o\t{}", "\uf0b7\t{}", "- [x] {}", "{n}️⃣ {}",
        "{}.", "{}!", "{};", "{};;;", '{},"",""', "{}. # so", "\u202a{}\u202c", "\u200f{}\u200e",
        "\u2066{}\u2069", "\u2060{}", "{}\n---", "```\n{}\n```", "{}\n;;;", "{n}. {}.", "{}\n9,,,",
    ],
)  # fmt: skip
def test_numbers_bullets_and_marks_change_nothing(form):
    assert read(*(form.format(line, n=n) for n, line in enumerate(CLEAN, 1))) == CLEAN


@pytest.mark.parametrize(
    "note",
    [
        "Game night\n==========", "Friday 25/12/2026", "2026-12-25", 'Ben\'s 12" pizza night',
        "Drinks with Ana", "Players", "Players: 3", "Player list", "sep=;", "Action,Player,Card",
        "Rules as usual.\nEnd of term!", "Ocho Rojo", "🍺🍺", "Drinking game night", "Back again",
    ],
)  # fmt: skip
def test_notes_above_the_players_are_passed_over(note):
    assert read(note, *CLEAN) == CLEAN


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [["Action", "A", "B", "C"], *ROWS, [""] * 4],
        [["", *row, "", ""] for row in ROWS],
        [[str(n), *row] for n, row in enumerate(ROWS, 1)],
        [[line] for line in CLEAN],
        [line.split(" ", 1) for line in CLEAN],
    ],
    ids=["plain", "header", "padded", "numbered", "one-column", "two-columns"],
)
def test_a_spreadsheet_is_read_by_its_cells(rows, delimiter, quoting):
    assert read(sheet(rows, delimiter=delimiter, quoting=quoting)) == CLEAN


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_cell_is_one_name_whatever_it_holds(delimiter):
    names = ["and", "A;B", 'Al "Red" Li', "Li, Jo", "Ben & Jerry", "-", "1.", "Bob Jr."]
    rows = [["players", *names], ["game", "ocho rojo"], ["penalty", "delay", *names]]
    history = play_text(sheet(rows, delimiter=delimiter), BOOK)
    assert history.results()["counts"] == [dict.fromkeys(names, 15)]


@pytest.mark.parametrize(
    "players",
    [
        "Players: Ana, Ben and Mary Jo.", "players Ana, Ben, and Mary Jo",
        "Players Ana & Ben & Mary Jo",
        'players Ana Ben and "Mary Jo"', "players Ana Ben 'Mary Jo'", "Players: Ana; Ben; Mary Jo",
        "Players are Ana, Ben & Mary Jo", "Players (3): Ana, Ben, Mary Jo",
        "**Players:** Ana, Ben, Mary Jo",
        "Players - Ana / Ben / Mary Jo", "Players, Ana, Ben and Mary Jo",
        'players Ana Ben, "Mary Jo"',
        'Players, Ana Ben "Mary Jo"', "Players:Ana,Ben,Mary Jo",
        "pla\xadyers Ana\u200e Ben \u200e“Mary Jo”\u200e",
    ],
)  # fmt: skip
def test_a_list_of_players_is_read_as_a_sentence(players):
    assert read(players, *CLEAN[1:]) == CLEAN


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("Flip 5, 7 and 0.", "flip 5 7 0"),
        ("- Flip - - & -.", "flip dead dead dead"),
        ("flip 5;7;red 8", "flip 5 7 r8"),
        ("Flip wild and draw four and 1", "flip wild +4 1"),
        ("penalty delay Ana and Mary Jo", 'penalty delay Ana "Mary Jo"'),
        ("Penalty: delay - Ben", "penalty delay Ben"),
        ("flip\twild\tdraw\tfour\t1\t2", "flip +4 1 2"),
        ("flip\twild\tdraw four\t1", "flip wild +4 1"),
        ("tcb Ben.", "tcb Ben"),
        ("Rule max seconds = 10.", "rule max-seconds 10"),
        ("Limit Mary Jo: 5", 'limit "Mary Jo" 5'),
        ("rename,Mary Jo,Mary J", 'rename "Mary Jo" "Mary J"'),
        ("Rename Ben Jr.", "rename Ben Jr."),
        ('Rename Ben "Bo.".', "rename Ben Bo."),
        ("End.", "end"),
    ],
)
def test_an_action_is_read_as_a_sentence(typed, standard):
    assert read(ROUND, typed)[-1] == standard


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Game night\nplayres Ana Ben\ngame ocho-rojo", 2, "Did you mean players?"),
        ("Game night\nAna Ben", 1, "A record starts with: players"),
        ("rlue trades off\nplayers Ana Ben", 1, "Did you mean rule?"),
        ("playres Ana Ben\nplayers Ana Ben", 1, "Did you mean players?"),
        ("Rule max-seconds 99\nplayers Ana Ben", 1, "players-first"),
        ("dealr Ana\nplayers Ana Ben", 1, "Did you mean dealer?"),
        ("Dealer: Ana\nplayers Ana Ben", 1, "players-first"),
        (f"{ROUND}\n3. Filp 5, 7, 0.", 3, "Did you mean flip?"),
        (f"{ROUND}\nWhat a night", 3, "not an action"),
        (f"{ROUND}\n5 7 0", 3, '"5" is not an action'),
        (f"{ROUND}\n- - -", 3, '"-" is not an action'),
        (f"{ROUND}\n// flip 5 7 0", 3, "not an action"),
        (f"{ROUND}\nflip - 5 7 0", 3, "a-card-each"),
        (f"{ROUND}\nflip,5,,0", 3, "a-card-each"),
        (f"{ROUND}\nToken Ana and Ben", 3, "one word too many"),
        (f'{ROUND}\nTcb "Ana', 3, "A quote is not closed"),
        ("players,Ana,Mary Jo\ngame,ocho-rojo\nflip,1,2,3", 3, 'as: players Ana "Mary Jo"'),
        ("Players: Ana, Ben and Cy\ngame ocho-rojo\nflip 1 2 3 4", 3, "a-card-each"),
        ("Players: Ana, Mary Jo\nleave Cy", 2, 'Line 1 was read as: players Ana "Mary Jo"'),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, line, cause):
    with pytest.raises(RecordError) as caught:
        read(text)
    assert caught.value.line == line
    assert cause in f"{caught.value.reason} {caught.value.advice}"


@pytest.mark.parametrize(
    ("typed", "decree"),
    [
        ('Decree "No hats.".', "No hats."),
        ("decree;No hats.;;", "No hats."),
        ("Decree Hush.", "Hush."),
    ],
)
def test_a_decree_keeps_its_own_full_stop(typed, decree):
    history = play_text(f"players A B C\ngame asshole\nout A\nout B\n{typed}", BOOK)
    assert history.latest.action.words == (decree,)


_MISLEADING = ["and", "&", "1.", "Jr.", "Cy.", "-", "A;B", "A;", "are", "x:", "'a", "b'", "|", "."]
_PIECES = st.sampled_from([*_MISLEADING, *' ,;!"\\#\u200e\u200d\xad', "Ana", "Ben"])
_TEXTS = st.sampled_from(_MISLEADING) | st.lists(_PIECES, min_size=1, max_size=3).map("".join)


@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(st.lists(_TEXTS.map(tidy), min_size=6, max_size=6, unique=True), _TEXTS.map(tidy))
def test_an_export_is_read_word_for_word(names, decree):
    assume(all(printable(text).strip() for text in (*names, decree)))
    a, b, c, d, newcomer, new_name = names
    night = [
        ("players", a, b, c, d), ("game", "asshole"), ("out", a), ("out", b), ("out", c),
        ("decree", decree), ("drink", a, d), ("repeal", decree), ("join", newcomer),
        ("game", "ocho-rojo"), ("flip", "dead", "5", "dead", "7", "dead"),
        ("penalty", "delay", a, b, newcomer), ("rename", b, new_name), ("leave", new_name),
    ]  # fmt: skip
    made = History(BOOK)
    for number, (verb, *words) in enumerate(night, 1):
        try:
            made.play(Action(verb, tuple(words)), number)
        except Refusal:
            assume(False)
    exported = lines_of(made)
    assert [parse(line, BOOK) for line in exported] == [entry.action for entry in made.entries]
    for size in 1, len(exported):
        assert read(*exported[:size]) == exported[:size]
        assert (
            read("Game night.", *(f"{line}  # so." for line in exported[:size])) == exported[:size]
        )
