"""Everyone has a label of their own: on the OLED, on pages, in the recap and in the voice."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.action import Refusal, action
from companion.core.keys import SEAT_COLOURS
from companion.core.text import fold, tidy, visible
from companion.core.words import Player, show
from companion.games import BOOK, PHRASE_FOLDERS
from companion.phrases import Wording, load_pack
from companion.phrases.labels import Roster
from companion.recap.initials import initials
from companion.recap.render import recap_page
from companion.storage import StoredLine, StoredNight
from companion.storage.replay import replay
from companion.surfaces.keypad.drawing.fit import as_drawn
from companion.surfaces.keypad.drawing.font import PLAIN, lettering
from companion.surfaces.web.to_json import to_json

PACK = load_pack("traditional", PHRASE_FOLDERS)
FIRST = (
    *("Maria", "Mario", "María", "Marie", "Mari", "Mara", "Mark", "Ann", "Anna", "Annabel", "A"),
    *("Christopher", "Christophe", "Chris", "Hương", "Hồng", "Hong", "Thảo", "Zoe", "Zoë", "Ben"),
    *("Вen", "Аnna", "李明", "黎明", "王芳", "LiMing", "🍺", "🍷", "...", "\u200b", "1", "#2"),
    *("W" * 39, *SEAT_COLOURS[:4]),
)
REST = ("", "", " A", " Anderson", " Andersen", " Armstrong", " 2", "2", " 🍺", "\u200d", "-Lee")
NAME = st.one_of(
    st.builds(lambda a, b: (a + b)[:40], st.sampled_from(FIRST), st.sampled_from(REST)),
    st.text("aAáả 1-李", min_size=1, max_size=6).map(tidy).filter(bool),
)


def seated(*names):
    wording = Wording(PACK)
    wording.roster = Roster(Player(n, name, n % 10 + 1) for n, name in enumerate(names))
    return wording, wording.roster.players


def drawn(names, length):
    wording, players = seated(*names)
    return [wording.roster.labels(as_drawn).of(player, length) for player in players]


def spoken(*names):
    wording, players = seated(*names)
    return [wording.spoken_name(player) for player in players]


@settings(max_examples=150, deadline=None)
@given(st.lists(NAME, min_size=2, max_size=14, unique_by=fold))
def test_no_two_players_share_a_label_anywhere(names):
    wording, players = seated(*names)
    owners = {}
    for length in (40, 21, *range(12, 1, -1)):  # one screen may hold several lengths
        for name, label in zip(names, drawn(names, length), strict=True):
            assert 0 < len(label) <= length
            for mask in (lettering(label.strip(), font) for font in PLAIN):
                assert owners.setdefault((mask.width, mask.tobytes()), name) == name
    written = {player: wording.roster.written(player) for player in players}
    for labels in (
        [to_json(player, wording)["name"] for player in players],
        [to_json(show("hail", name=player), wording) for player in players],
        written.values(),
        initials(written).values(),
        [re.sub(r"\W", "", label) for label in spoken(*names)],
    ):
        assert len({fold(visible(label)) for label in labels} - {""}) == len(names)
    assert max("".join(spoken(*names))) <= "ÿ"


@pytest.mark.parametrize(
    ("names", "length", "labels"),
    [
        ("Maria,Mario,Ben", 4, "Mara,Maro,Ben"),
        ("Maria,Mario,Mara", 4, "Mar1,Maro,Mara"),
        ("Anna,Annabel", 4, "Anna,Annb"),
        ("Christopher Anderson,Christopher Armstrong", 16, "Christopher An,Christopher Ar"),
        ("Christopher Anderson,Christopher Armstrong", 4, "Ande,Arms"),
        ("Christopher Anderson,Christopher Armstrong", 8, "Anderson,Armstron"),
        ("Christopher Anderson,Christopher Baker", 7, "Chris A,Chris B"),
        ("Maria de los Angeles,Jan van Dijk", 7, "Maria A,Jan D"),
        ("Hương,Hồng,Thảo", 8, "Huong,Hong,Thao"),
        ("Zoe,Zoë,Ben,Вen", 8, "Zoe 1,Zoë 2,Ben 3,Вen 4"),
        ("李明,Ana", 8, "Red,Ana"),
        ("李明,red", 8, "LiMing,red"),
    ],
)
def test_a_label_keeps_what_tells_a_name_from_the_others(names, length, labels):
    assert drawn(names.split(","), length) == labels.split(",")


def test_the_voice_gets_base_letters_and_a_colour_only_if_it_is_free():
    names = ("Hương", "Thảo", "李明", "王芳", "Green", "José")
    assert spoken(*names) == ["Huong", "Thao", "Yellow", "WangFang", "Green", "José"]


def test_the_box_keeps_its_labels_current(sit):
    box = sit(("Christopher Anderson", "Christopher Armstrong", "Zoe"), game="asshole")
    assert "Hail Christopher An!" in box.press("1 3 wait").screen
    box.submit("join", "Zoë")
    assert {"Zoe 3", "Zoë 4"} <= set(map(box.table.announcer.wording.spoken_name, seats(box)))


def test_saved_names_on_offer_are_told_apart_too(sit):
    box = sit(2)
    for name in ("Hương", "Maximiliane Anderson-Whitfield", "Maximiliane Armstrong-Whitfield"):
        box.table.settings.remember_name(name)
    offered = re.findall(r"\| \d ([^|]*) ", box.press("menu 2 3 1").screen)
    assert set(offered[1:]) == {"Huong", "Maximiliane An", "Maximiliane Ar"}


def seats(box):
    return box.table.night.seats.players


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (action("join", "A\u200bna"), "name-taken"),
        (action("join", "ana \u2060"), "name-taken"),
        (action("rename", "Ben", "Ana\ufe0f"), "name-taken"),
        (action("join", "\u200b\u3164"), "name-empty"),
        (action("rename", "Ben", "\u2800"), "name-empty"),
    ],
)
def test_invisible_characters_make_no_new_name(line, reason):
    night = BOOK.empty_night().apply(action("players", "Ana", "Ben")).night
    with pytest.raises(Refusal, match=reason):
        night.apply(line)


def test_a_stored_night_with_such_names_opens_with_the_same_players():
    lines = ("players Ana Ana\u2060 \u200d", "join A\xadna", "leave Ana\u2060", "join Ana\u2060")
    stored = StoredNight(1, "2026-01-01T20:00", tuple(StoredLine(t, "?") for t in lines), 0)
    players = replay(stored, BOOK).night.seats.players
    assert [(player.id, player.name) for player in players] == [
        (0, "Ana"),
        (2, "\u200d"),
        (3, "A\xadna"),
        (1, "Ana\u2060"),
    ]
    shown = re.findall("<bdi>(.*?)</bdi>", recap_page(stored, BOOK, (), Wording(PACK)))
    assert list(map(visible, shown)) == ["Ana 1", "Ana 2", "Yellow", "Ana 4"]
