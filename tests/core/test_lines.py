"""One line of a record, read and written."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from companion.core.action import Action
from companion.core.grammar import Malformed
from companion.core.record_line import parse, write
from companion.core.text import escape, printable, tidy
from companion.games import BOOK


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("  FLIP\t5,7 ,\u00a0R8  # ouch", "flip 5 7 r8"),
        ("flip red 8 Red8 red-eight RED_8 ocho rojo", "flip r8 r8 r8 r8 r8"),
        ("flip 8 blue 8 g8 red 7 Y5 seven", "flip 8 8 8 7 5 7"),
        ("flip wdf WD4 wild draw four Wild Draw 4 plus 4 wild+4", "flip +4 +4 +4 +4 +4 +4"),
        ("flip - – skip Reverse +2 draw two red skip", "flip dead dead dead dead dead dead dead"),
        ("flip wild +4 wild 4 wild four wild card", "flip wild +4 wild 4 wild 4 wild"),
        ("flip wild, draw four, wild draw 2", "flip wild +4 wild dead"),
        ("play Ana Queen Q q♥ queen of spades", "play Ana q q q q"),
        ("play Ana ten 10 Ace deuce", "play Ana 10 10 a 2"),
        ("Game Ocho Rojo", "game ocho-rojo"),
        ("game asshole refereed", "game asshole-refereed"),
        ("rule Max_Seconds 010", "rule max-seconds 10"),
        ("rule shot option FALSE", "rule shot-option off"),
        ("penalty Little Bitch Ana", "penalty little-bitch Ana"),
        ("Players: “Mary Jo”, „Jo Bob“, O’Brien", 'players "Mary Jo" "Jo Bob" O’Brien'),
        ('decree "No #1s, “ever”"# really', 'decree "No #1s, “ever”"'),
        (r'players "Bob \" \o/', r'players "Bob \\" "\\o/"'),
        (r'join "Al \"Red\" Li"', r'join "Al \"Red\" Li"'),
        ("join A\x1b[2J", r'join "A\u001b[2J"'),
    ],
)
def test_a_line_is_read_as_people_type_it(typed, standard):
    assert write(parse(typed, BOOK)) == standard


@pytest.mark.parametrize("line", ["", " \t\u00a0", ",,,", '# "a comment', "\ufeff"])
def test_a_line_may_say_nothing(line):
    assert parse(line, BOOK) is None


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("filp 5 7", '"filp" is not an action. Did you mean flip?'),
        ("flip 5 11", '"11" is not a card. Use 0 to 9, r8, wild, +4 or dead.'),
        ("flip red - 8", '"red" is not a card'),
        ("flip wilde", "Did you mean wild?"),
        ("play Ana 7s", "once for each card"),
        ("play Ana 1 0", '"1" is not a card'),
        ("play Ana 1-0", '"1-0" is not a card'),
        ("token Ana", "Something is missing. Write: token GIVER VICTIM"),
        ("leave Mary Jo", "go in double quotes"),
        ("undo 2", '"2" is one word too many. Write: undo'),
        ('join "Mary Jo', "A quote is not closed"),
        ('join " "', "A name cannot be empty"),
        ("give Ben -3", "whole number"),
        ("give Ben 2.5", "whole number"),
        ("give Ben ²", "whole number"),
        ("drink Ana Ben 11", "from 1 to 10"),
        ("drink Ana Ben 0", "from 1 to 10"),
        ("players a b c d e f g h i j k", "at most 10 seats"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(line, message):
    with pytest.raises(Malformed) as caught:
        parse(line, BOOK)
    assert message in str(caught.value)


@pytest.mark.parametrize(("verb", "longest"), [("join", 40), ("decree", 200)])
def test_names_and_decrees_have_a_limit_in_characters(verb, longest):
    assert parse(f"{verb} " + "e\u0308" * longest, BOOK).words == ("ë" * longest,)
    with pytest.raises(Malformed, match=f"at most {longest} characters"):
        parse(f"{verb} " + "e" * (longest + 1), BOOK)


_AWKWARD = st.sampled_from([*"\"'\\#, “”„\x00\x1b\n\u200b\ufeff\u0308", "\\u0041", "u", "👩‍🚀"])


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(st.lists(_AWKWARD | st.characters(), min_size=1, max_size=6).map("".join))
def test_any_name_is_written_harmlessly_and_read_back_the_same(typed):
    name = tidy(typed)
    assume(printable(name).strip())
    action = Action("token", (name, name))
    assert parse(write(action), BOOK) == action
    assert escape(write(action)) == write(action)
