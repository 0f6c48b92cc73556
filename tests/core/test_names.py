"""Whose name is their own, and which button is theirs, as the record alone decides."""

import pytest

from companion.core.history import opening_actions
from companion.core.record_line import write
from companion.core.seats import default_names
from companion.games import BOOK, PHRASE_FOLDERS
from companion.phrases import Wording, load_pack
from companion.phrases.labels import Roster
from tests.rigs.records import played, refusal

SPANISH = Wording(load_pack("traditional", PHRASE_FOLDERS, "es"))


@pytest.mark.parametrize(
    ("record", "called"),
    [
        ("players Red Orange", ["Rojo", "Naranja"]),
        ("players Red Orange;rename Red Red", ["Red", "Naranja"]),
        ("players Red Orange;rename Red Red;undo", ["Rojo", "Naranja"]),
        ("players Ana Orange;rename Ana Blue", ["Blue", "Naranja"]),
        ('players "Red Baron" red', ["Red Baron", "red"]),
        ("players Ana Ben;join Yellow;join Red", ["Ana", "Ben", "Amarillo", "Red"]),
        ('players Ana Ben;rename Ana Yellow;join "Yellow 2"', ["Yellow", "Ben", "Amarillo 2"]),
        ("players Red Orange;leave Red;join Ana;join Red", ["Naranja", "Ana", "Rojo"]),
        ("players Red Orange;seats Orange Red", ["Naranja", "Rojo"]),
    ],
)
def test_only_a_seat_that_still_goes_by_its_colour_is_translated(record, called):
    players = played(*record.split(";")).night.seats.players
    roster = Roster(players, SPANISH.language)
    assert [SPANISH.written(p) for p in players] == [roster.written(p) for p in players] == called


def test_a_night_opens_on_chosen_buttons_and_a_given_colour_stays_a_name():
    names = (*default_names([2, 5], taken=["TEAL"]), "Teal")
    opening = opening_actions(BOOK, {}, names, "ocho-rojo", buttons=[2, 5, 9], given=["Teal"])
    lines = list(map(write, opening))
    assert lines[:3] == ['players Orange "Teal 2" Teal', "buttons 2 5 9", "rename Teal Teal"]
    players = played(*lines, "join Dee").night.seats.players
    assert [(p.seat, p.named) for p in players] == [(2, False), (5, False), (9, True), (10, True)]


def test_the_usual_buttons_and_names_need_no_line():
    opening = opening_actions(BOOK, {}, ["Ana", "Orange"], None, buttons=[1, 2], given=["Ana"])
    assert list(map(write, opening)) == ["players Ana Orange"]


@pytest.mark.parametrize(
    ("buttons", "cause"), [("1", "a-button-each"), ("3 3", "a-button-each"), ("1 11", "1 to 10")]
)
def test_each_player_needs_a_button_of_their_own(buttons, cause):
    assert cause in refusal("players Ana Ben", f"buttons {buttons}")
