from itertools import groupby

import pytest

from companion.core.keys import SEAT_COLOURS
from companion.core.pictures import Card, Icon, Tokens
from companion.core.words import Player, show
from companion.games import PHRASE_FOLDERS
from companion.live.board import Place, Row
from companion.phrases import Wording, load_pack
from companion.surfaces.keypad.drawing.paint import paint
from companion.surfaces.keypad.view import View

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
    assert "Wolfeschlegels: 126 s left" in frame.words
    assert not frame.clipped


def test_words_that_cannot_fit_end_in_an_ellipsis_and_are_noticed():
    frame = painted("word " * 30)
    assert frame.clipped
    assert "…" in frame.words


def colours(count):
    return [Player(n, name, n + 1) for n, name in enumerate(SEAT_COLOURS[:count])]


def table(count, **first):
    places = (Place(p, None, **({} if p.id else first)) for p in colours(count))
    return paint(View(show("hint-close"), "Turn", places=tuple(places)), WORDING)


@pytest.mark.parametrize("count", range(2, 11))
def test_the_colours_are_written_in_full_at_any_table(count):
    assert table(count).words.split(" | ")[1:-1] == list(SEAT_COLOURS[:count])


@pytest.mark.parametrize("count", [4, 6, 10])
def test_every_number_of_tokens_and_an_empty_chair_has_a_picture_of_its_own(count):
    frames = [table(count, away=True), *(table(count, tokens=n) for n in range(13))]
    assert len({frame.image.tobytes() for frame in frames}) == len(frames)


@pytest.mark.parametrize(("count", "gutters"), [(8, 1), (10, 2)])
def test_a_value_is_ruled_off_from_the_next_column(count, gutters):
    items = tuple(Row(n % 10, Player(n, "W" * 20, n), 14, marked=True) for n in range(1, count + 1))
    body = paint(View(show("hint-close"), "Shares", items=items), WORDING).image
    dark = [body.crop((x, 11, x + 1, 51)).getbbox() is None for x in range(128)]
    gaps = [len(list(run)) for is_dark, run in groupby(dark) if is_dark]
    assert gaps.count(2) >= 2 * gutters  # one on each side of a rule


def test_a_row_of_pictures_fits_the_screen_and_is_put_into_words():
    row = (Card("7"), "+", Card("2"), "=", "9", Tokens(), Icon.CROWN, Icon.CUP)
    frame = paint(View(show("hint-close"), pictures=row), WORDING)
    left, _, right, _ = frame.image.crop((0, 0, 128, 52)).getbbox()
    assert 0 <= left < 10 < 118 < right <= 128
    assert abs(left - (128 - right)) <= 1
    assert frame.words == "7 + 2 = 9 | GO: close"


def test_longer_words_are_set_narrower_before_any_is_lost():
    hint = "GO: weiter  UNDO: zurück"
    frame = paint(View(hint, "Wer scheidet jetzt aus?", big="Ausschalten?"), WORDING)
    assert not frame.clipped


def test_the_count_fills_the_height_above_its_bar(sit):
    box = sit(4).press("7 7 go").count_to(5)
    _, top, _, bottom = box.wires.picture().crop((0, 0, 44, 46)).getbbox()
    assert bottom - top >= 42


@pytest.mark.parametrize(("game", "keys"), [("ocho-rojo", "8 go"), ("asshole", "1 2 3")])
def test_a_flourish_moves_and_then_ends_by_itself(sit, game, keys):
    box = sit(4, game=game).press(keys)
    words, pictures = box.screen, []
    for _ in range(12):
        pictures.append(box.press("wait:0.2").wires.picture().tobytes())
    assert len(set(pictures[:4])) >= 3
    assert pictures[-1] == paint(box.keypad.screen.view(), WORDING).image.tobytes()
    assert box.screen == words


def test_a_redraw_between_two_steps_does_not_hurry_a_flourish(sit):
    box = sit(4).press("8 go")
    for _ in range(25):
        box.loop.run_for(0.03)
        shown = box.keypad.display.frame.image.tobytes()
        box.table.refresh()
        assert box.keypad.display.frame.image.tobytes() == shown


def test_a_crown_gives_way_to_a_name_that_it_would_clip():
    items = [
        Row(seat % 10, Player(seat, colour, seat), "#4", picture=Icon.CROWN if seat == 6 else None)
        for seat, colour in enumerate(SEAT_COLOURS, 1)
    ]
    frame = paint(View(show("hint-close"), show("product"), items=tuple(items)), WORDING)
    assert (frame.clipped, "6 Blu" in frame.words) == (False, True)


def test_a_column_borrows_room_before_it_clips_a_name():
    names = ("Alexandra", "Bartholomew", "Cy", "Désirée", "Evangeline", "Flo", "W", "Wgw", "White")
    players = tuple(Player(seat, name, seat) for seat, name in enumerate(names, 1))
    items = tuple(Row(p.seat, p, 474 if p.name == "Wgw" else "") for p in players)
    view = View(show("hint-close"), show("product"), items=items, strangers=players)
    assert not paint(view, WORDING).clipped


def test_a_key_ends_a_flourish_at_once_and_does_its_work(sit):
    box = sit(4).press("8 go undo")
    assert "Ana R8" in box.screen
    still = box.wires.picture().tobytes()
    assert box.table.announcer.flourish is None
    assert box.press("wait:0.2").wires.picture().tobytes() == still
