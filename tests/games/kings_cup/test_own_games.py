"""A table's own games, as files in the data folder."""

import re
from pathlib import Path

import pytest

from companion.app.doctor import run_checks
from companion.app.launch import _game as game_called
from companion.core.errors import UserError
from companion.core.text import FileError
from companion.games import PHRASE_FOLDERS
from companion.games.kings_cup.meanings import SHIPPED, USUAL, Meaning, file_text, parse
from companion.phrases import load_pack
from tests.rigs.direct_pages import hosting, seated

RECIPE = Path(__file__).parents[3] / "docs/players/own-game.md"
OURS = 'name = "Ours"\n\n[3]\ntitle = "Not me"\neffect = "others"\ndrinks = 2\n'


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / "data/games" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def test_the_shipped_games_words_are_all_translated_and_spoken_ahead():
    games = [parse(path.read_text("utf-8"), "", USUAL) for path in SHIPPED.iterdir()]
    words = {w for game in games for c in game.cards.values() for w in (c.title, c.says, game.name)}
    for language in ("en", "es", "de"):
        stock = load_pack("traditional", PHRASE_FOLDERS, language).stock("term.card-words")
        assert stock.keys() == words - {""}


def test_the_manuals_recipe_works_as_it_is_written(sit, write):
    (text,) = re.findall(r"```toml\n(.*?)```", RECIPE.read_text("utf-8"), re.DOTALL)
    box = sit(3).press("wait")
    write("kitchen.toml", re.sub("(?m)^   ", "", text))
    assert "2 Kitchen Cup" in box.press("menu 7 go").screen
    assert "Not me. Ben and Cy: 2 drinks." in box.press("2 wait 3 wait").said


def test_a_night_replays_the_same_once_its_file_is_gone(sit, write):
    path = write("ours.toml", OURS)
    box = sit().press("2 0 wait:1 2 go wait 3 wait")
    path.unlink()
    box = sit().press("go wait 3 wait")
    assert "Not me" in box.said
    assert box.results["drinks"] == {"Orange": 2, "Red": 2}


def test_the_usual_game_is_usual_again_after_ones_own_and_undo_is_whole(sit, write):
    write("ours.toml", OURS)
    box = sit(2).press("wait menu 7 go 2 wait undo wait")
    assert box.saved[-3:] == ["undo"] * 3
    box.press("menu 7 go 2 wait menu 7 4 wait 3 wait")
    assert box.results["drinks"] == {"Ana": 1}


def test_a_changed_file_is_read_again(sit, write):
    write("ours.toml", OURS)
    box = sit(2).press("wait menu 7 go menu")
    write("ours.toml", OURS.replace("drinks = 2", "drinks = 3"))
    assert box.press("wait menu 7 go 2 wait 3 wait").results["drinks"] == {"Ben": 3}


def test_every_one_of_many_games_can_be_reached_in_setup_and_in_the_menu(sit, write):
    for n in range(10, 30):
        write(f"{n}.toml", OURS.replace("Ours", f"Game {n}"))
    box = sit().press("3 " + "0 wait:1 " * 6)
    assert "7/7 | 1 Game 29" in box.screen
    assert "7/7 | 1 Game 29" in box.press("1 wait").screen
    assert 'variant "Game 29"' in box.press("go wait").saved
    assert 'variant "Game 28"' in box.press("menu 7 " + "go wait:1 " * 5 + "4 wait").saved


def test_a_mistake_is_named_by_the_box_and_the_doctor_and_stops_no_other_game(sit, write, tmp_path):
    write("bad.toml", OURS.replace("others", "othres"))
    write("good.toml", OURS)
    write("notes.toml.txt", OURS)
    write("._good.toml", b"\0\5\26\7")
    box = sit(2)
    assert "bad.toml has a mistake in line 5." in box.press("wait").said
    assert "2 bad error | 3 Ours" in box.press("menu 7 go").screen
    assert "line 5" in box.press("2 wait").said
    assert "variant Ours" in box.press("menu wait menu 7 go 3 wait").saved
    (check,) = (c for c in run_checks(None, tmp_path / "data") if c.subject == "Own games")
    assert not check.passed
    assert 'bad.toml, line 5: "othres" is not a card\'s effect. Did you mean others?' in check.text
    assert "notes.toml.txt: A game is plain text" in check.text
    assert "._good" not in check.text


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "no card"),
        ('[3]\ntitle = "Not me', 2, "cannot be read"),
        ("[3]\n[joker]\n", 2, "is not a card"),
        ("[K]\n\n[king]\n", 3, "given twice"),
        ("[3]\nefect = none", 2, "Did you mean effect?"),
        ("[3]\neffect = none\nEffect = cup", 3, "given twice"),
        ("[3]\n\ndrinks = 11", 3, "from 1 to 10"),
        ("[3]\ndrinks = 1.5", 2, "from 1 to 10"),
        ("[3]\ntitle = [1]", 2, "double quotes"),
        ("[3]\nname = Ours", 2, "goes at the top"),
        ("effect = none\n[3]", 1, "needs a card above it"),
        (f'[3]\ntitle = "{"x" * 25}"', 2, "at most 24"),
        (f'[3]\nsays = "{"x" * 161}"', 2, "at most 160"),
        ('[3]\ntitle = "\\u200b"', 2, "cannot be empty"),
        ('name = ""\n[3]', 1, "cannot be empty"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, line, cause):
    with pytest.raises(FileError, match=re.escape(cause)) as caught:
        parse(text, "ours", USUAL)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("entries", "meaning"),
    [
        ("drinks = 2", Meaning("pick", 2, "Floor: Last to touch it drinks")),
        ('Title = “Lava”\nDrinks = "2"', Meaning("pick", 2, "Lava")),
        ("effect = Neighbors", Meaning("neighbours", 1, "4")),
        ('says = ""', Meaning("pick", 1, "Floor")),
        ('title = "Rule: one"\nsays = "Two: three"', Meaning("pick", 1, "Rule, one: Two: three")),
    ],
)
def test_what_a_file_leaves_out_is_as_usual(entries, meaning):
    assert parse(f"[four]\n{entries}", "ours", USUAL).cards == {**USUAL.cards, "4": meaning}


def test_a_game_that_is_written_reads_back_the_same():
    game = parse('name = \'"Zoë" \\ #1\'\n[k]\ntitle = "\\u007f{x}🍺"\nsays = "a: b"', "", USUAL)
    assert parse(file_text(game), "", USUAL) == game


def test_the_game_option_takes_a_name_or_a_file(write, tmp_path):
    write("first.toml", OURS.encode("utf-16"))
    write("kings-cup.toml", OURS.replace("Ours", "Kings Cup"))
    write("bad.toml", "[3]\ndrinks = 0")
    names = "OURS", "first", "first.toml", "Kings-Cup", "kings-cup.toml", "Campfire"
    found = [game_called(name, tmp_path / "data").name for name in names]
    assert found == [*["first.toml"] * 3, "kings-cup", "kings-cup.toml", "campfire"]
    for name, cause in (("kings-cop", "Did you mean kings-cup"), ("bad", "bad.toml, line 2")):
        with pytest.raises(UserError, match=cause):
            game_called(name, tmp_path / "data")


def test_the_host_keeps_a_game_and_replaces_one_only_on_purpose(sit):
    box = sit(2, "kings-cup").press("wait")
    host = hosting(*seated(box, "Ana"))

    def keep(drinks):
        box.submit("meaning", "3", "others", drinks, "Not me")
        host.walk("menu", "Cards", "Keep as our game").tap("menu", "field", "../Our Cup")
        (path,) = (box.data_dir / "games").iterdir()
        return path.name, parse(path.read_text(), "", USUAL).cards["3"].drinks

    assert keep(2) == ("our-cup.toml", 2)
    assert keep(3) == ("our-cup.toml", 2)
    host.tap("menu", "Yes")
    assert box.press("wait menu 7 go 2 wait 3 wait").results["drinks"] == {"Ben": 3}


def test_a_game_that_cannot_be_saved_is_said_to_be_so(sit):
    box = sit(2, "kings-cup").press("wait")
    (box.data_dir / "games").write_text("in the way")
    assert "could not save" in box.press("menu 3 4 2 go wait").said
