"""What the recap and the list of nights say."""

import json
import re
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pytest

from companion.core.words import Player
from companion.games import BOOK
from companion.phrases import Wording
from companion.recap.initials import initials
from companion.recap.summary import spoken_parts
from companion.storage import NightInfo, StoredLine, StoredNight
from tests.recap.nights import CLEAN, EVENING, TRADITIONAL, keep, list_of, recap_of


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    return keep(tmp_path_factory.mktemp("data"), EVENING)


def words(html):
    bare = re.sub(r"<b aria-hidden.*?</b>|<svg.*?</svg>|<head>.*</head>", "", html, flags=re.S)
    return " ".join(unescape(re.sub("<.*?>", " ", bare)).split())


def tables(html):
    return [
        [
            [words(cell) for cell in re.findall("<t[hd].*?</t[hd]>", row, re.S)]
            for row in re.findall("<tr>(.*?)</tr>", table, re.S)
        ]
        for table in re.findall("<table>.*?</table>", html, re.S)
    ]


def without_the_record(html):
    return re.sub("<pre.*</pre>", "", html, flags=re.S)


def ruled(night, text, *events):
    """The night as if an older version had ruled this on the first such line."""
    lines = list(night.lines)
    lines[[line.text for line in lines].index(text)] = StoredLine(text, json.dumps(events))
    return replace(night, lines=tuple(lines))


def test_red_eights_tokens_and_calls_are_in_seat_order_and_an_undone_flip_is_not_counted(evening):
    page = recap_of(evening, TRADITIONAL)
    assert "1 round, 4 turns 3 Red 8s 2 Tokens spent 1 Lazy Bitch calls" in words(page)
    assert tables(page)[0] == [
        ["Player", "Red 8s", "Tokens spent", "Lazy Bitch calls"],
        ["Ana", "1", "1", "1"],
        ["Ben", "0", "1", "0"],
        ["Cy", "0", "0", "0"],
        ["Dee", "2", "0", "0"],
    ]


def test_the_ranks_follow_a_joiner_and_a_leaver_and_leave_out_the_unfinished_game(evening):
    page = recap_of(evening, TRADITIONAL)
    assert tables(page)[1] == [
        ["Game", "Ben", "Eli", "Ana", "Dee", "Cy"],
        ["1", "Asshole", "Not playing", "Vice President", "Vice Asshole", "President"],
        ["2", "Secretary", "President", "Asshole", "Vice Asshole", "Vice President"],
        ["3", "President", "Vice President", "Vice Asshole", "Asshole", "Not playing"],
    ]
    assert "Cy Vice President in game 2 1 win" in words(page)
    assert "No first names Cy" in words(page)


def test_the_chart_shows_each_place_by_initial_and_the_last_as_a_square(evening):
    strips = re.search('<div class="strips".*?</div>', recap_of(evening, TRADITIONAL), re.S)
    columns = {}
    for dot in ElementTree.fromstring(strips[0]).iter("g"):
        x, y = map(float, re.findall(r"[\d.]+", dot.get("transform")))
        mark = dot[1].text if dot[0].tag == "circle" else f"[{dot[1].text}]"
        columns.setdefault(x, {})[y] = mark
    drawn = ["".join(mark for _, mark in sorted(columns[x].items())) for x in sorted(columns)]
    assert drawn == ["CAD[B]", "ECBD[A]", "BEA[D]"]


def test_a_players_line_breaks_while_they_are_away(tmp_path):
    game = ["game asshole", "out Ana", "out Ben", "out Cy"]
    lines = ["players Ana Ben Cy Dee", *game, "leave Dee", *game[:-1], "join Dee", *game]
    page = recap_of(keep(tmp_path, lines), TRADITIONAL)
    paths = re.findall(r'class="line" data-colour="(\w+)" d="(.*?)"', page)
    commands = {colour: re.sub("[^MC]", "", path) for colour, path in paths}
    assert commands == {"Red": "MCC", "Orange": "MCC", "Yellow": "MCC", "Green": "MM"}


def test_how_much_anyone_drank_changes_nothing_but_the_record(evening, tmp_path):
    swaps = {"drink Cy Ben 9": "drink Ana Dee 1", "flip 7 - - r8": "flip 1 - - r8"}
    other = keep(tmp_path, [swaps.get(line, line) for line in EVENING])
    one, two = (
        recap_of(replace(night, started=evening.started), TRADITIONAL) for night in (evening, other)
    )
    assert one != two
    assert without_the_record(one) == without_the_record(two)


def test_the_clean_pack_holds_everywhere_but_in_the_folded_record(evening):
    info = NightInfo(1, evening.started, tuple(EVENING))
    page = recap_of(evening, CLEAN, "/save")
    assert not re.search("bitch|asshole", without_the_record(page), re.I)
    assert not re.search("bitch|asshole", list_of([info], CLEAN, str), re.I)
    assert "Lazy Bones calls" in page
    assert "Vice Peasant" in page
    assert re.search('<details class="card record">((?!</details>).)*game asshole', page, re.S)


def test_an_old_night_is_told_as_it_was_ruled_then(evening):
    old = ruled(evening, "out Dee", ["ranked", [3, 0], [], None, ""], ["jinx", [1], [], None, "?"])
    old = ruled(old, "out Ana", ["ranked", [], [], None, ""], ["decree", [], [], None, "Whose?"])
    refused_today = StoredLine("token Eli Ana", '[["token-spent", [0], [5], 1, ""]]')
    old = replace(old, lines=(*old.lines, refused_today, StoredLine("moonwalk Ana", "not JSON")))
    tallies, ranks = tables(recap_of(old, TRADITIONAL))
    assert tallies[2] == ["Ben", "0", "2", "0"]
    assert ranks[1] == ["1", "Not playing", "Not playing", "Place 2", "Place 1", "Not playing"]


@pytest.mark.parametrize("first", ["players Ana Ben", "players Solo", 'players "Ana', "undo"])
def test_a_night_with_no_cards_and_no_date_still_has_its_pages(first):
    page = recap_of(StoredNight(4, "", (StoredLine(first, "[]"),), 0), TRADITIONAL)
    assert "Night 4 Date unknown" in words(page)
    assert "No game has got far enough" in page
    assert "Night 4 Date unknown" in words(list_of([NightInfo(4, "", (first,))], CLEAN, str))


def test_the_save_link_is_there_only_when_it_has_an_address(evening):
    assert "<a " not in recap_of(evening, TRADITIONAL)
    assert 'href="/nights/1?a&amp;b&#34;"' in recap_of(evening, TRADITIONAL, '/nights/1?a&b"')


def test_the_list_has_the_latest_night_first_with_the_names_that_people_took():
    undone = ("players Red Orange", "rename Red Zed", "undo", "rename Orange Bo", "game ocho-rojo")
    nights = [
        NightInfo(1, "2026-03-06T21:05:00+01:00", tuple(EVENING)),
        NightInfo(3, "2026-03-01T00:30:00-08:00", (*undone, "leave Bo", "join BO")),
    ]
    page = list_of(nights, TRADITIONAL, lambda n: f"/nights/{n}")
    assert re.findall('<a .*href="(.*?)"', page) == ["/nights/3", "/nights/1"]
    assert words(page).replace(" ,", ",") == (
        "Table Companion Past nights Night 3 Sun, 1 Mar 2026, 00:30 Ocho Rojo Red, Bo "
        "Night 1 Fri, 6 Mar 2026, 21:05 Ocho Rojo and Asshole Ana, Ben, Cy, Dee, Eli"
    )
    assert "No night has been saved yet." in list_of([], TRADITIONAL, str)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Red Blue Brown Purple Pink", "R Bl Br Pu Pi"),
        ("Ann Anna Annie an", "An Aa Ai 1"),
        ("李明 李华 ßen 🍺 1 !", "明 华 S 1 2 3"),
    ],
)
def test_no_two_players_have_the_same_initials(names, expected):
    players = [Player(n, name, n + 1) for n, name in enumerate(names.split())]
    assert list(initials({player: player.name for player in players}).values()) == expected.split()


def test_a_decree_is_marked_while_it_stands_repealed(tmp_path):
    decrees = ('decree "No pointing"', 'decree "No names"', 'decree "Left hands"')
    later = ('repeal "no POINTING"', 'repeal "No names"', 'decree "No names"')
    night = keep(
        tmp_path, ("players Ana Ben Cy", "game asshole", "out Ana", "out Ben", *decrees, *later)
    )
    assert "No pointing Ana Repealed No names Ana Left hands Ana The" in words(
        recap_of(night, CLEAN)
    )


def test_a_mended_ladder_is_the_result_of_its_game(tmp_path):
    def told(name, *lines):
        night = keep(tmp_path / name, ("players Ana Ben Cy", "game asshole", *lines))
        return words(recap_of(night, CLEAN)).partition("The game record")[0].partition("1 game")[2]

    right = told("right", "out Ana", "out Ben")
    assert "Ana President 1 win" in right
    assert told("mended", "out Ben", "out Ana", "ranks Ana Ben Cy") == right


def test_a_decree_is_told_before_any_game_is_finished(tmp_path):
    night = keep(tmp_path, ("players Ana Ben Cy", "ranks Ben Ana Cy", 'decree "Hats on"'))
    assert "By order of the President Hats on Ben" in words(recap_of(night, CLEAN))


def test_the_record_leaves_out_limits_with_the_undos_that_took_them_back(tmp_path):
    limits = ("limit Ben 4", "flip 3 3", "limit Ana 2", "undo", "undo", "undo", "limit Ben 5")
    night = keep(tmp_path, ("players Ana Ben", "game ocho-rojo", *limits, "flip 7 0"))
    page = words(recap_of(night, CLEAN))
    assert page.endswith("players Ana Ben game ocho-rojo flip 3 3 undo flip 7 0")
    assert "5 lines" in page


def test_the_parts_to_forget_are_every_name_and_decree_that_the_night_ever_had(tmp_path):
    lines = ("players Red Łucja Cy", "rename Red Anq", "undo", "ranks Cy Red Łucja")
    night = keep(tmp_path, (*lines, 'decree "Hats on for Bo"'))
    wording = Wording(CLEAN.pack, {"Cy": "Sigh"})
    parts = {"Łucja", "Lucja", "Cy", "Sigh", "Anq", "Hats on for Bo"}
    assert spoken_parts(night.outline, BOOK, wording) == parts


def test_awards_are_for_the_whole_night_and_a_tie_shares_one(tmp_path):
    a_round = ["game ocho-rojo", "flip wild wild 1", "flip 1 - 1", "token Ana Cy", "flip - 1 1"]
    night = keep(tmp_path, ["players Ana Ben Cy", *a_round, *a_round])
    (awards,) = re.findall('<ul class="awards">.*?</ul>', recap_of(night, TRADITIONAL), re.S)
    assert words(awards) == (
        "Luckiest Ana Ben Most ganged up on Cy Most generous Ana Wildest cards Ana Ben"
    )
