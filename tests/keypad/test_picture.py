import pytest

from companion.base.words import Player, show
from companion.games import PHRASE_FOLDERS
from companion.keypad.drawing.paint import paint
from companion.keypad.view import View
from companion.phrases import Wording, load_pack

WORDING = Wording(load_pack("traditional", PHRASE_FOLDERS))


def painted(*lines):
    return paint(View(show("hint-close"), show("product"), lines=lines), WORDING)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Zoë", "Zoë"), ("Дима", "Дима"), ("Ana 🍺", "Ana"), ("李明", "Yellow"), ("A\x1b[2J", "A[2J")],
)
def test_a_name_is_drawn_as_far_as_the_font_goes_and_else_as_its_colour(name, drawn):
    assert painted(Player(0, name, 3)).words.split(" | ")[1] == drawn


def test_an_accent_is_a_letter_of_its_own_and_no_box():
    pictures = {painted(letter).image.tobytes() for letter in "eéèëñ?"}
    assert len(pictures) == 6


def test_names_give_way_before_the_words_around_them():
    player = Player(0, "Wolfeschlegelsteinhausen Senior", 1)
    frame = painted(show("left", name=player, n=126), "", "", "")
    assert "Wolfeschl: 126 s left" in frame.words
    assert not frame.clipped


def test_words_that_cannot_fit_end_in_an_ellipsis_and_are_noticed():
    frame = painted("word " * 30)
    assert frame.clipped
    assert "…" in frame.words
