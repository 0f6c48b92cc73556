import re
from itertools import groupby

import pytest

from companion.core.ports import Effect

FIRST_GAME = "2 3 1 wait go"
"""Ben is President, then Cy, Ana and Dee."""


@pytest.fixture
def box(sit):
    return sit(4, "asshole").press(FIRST_GAME)


def test_five_presses_rank_six_players(sit):
    box = sit(6, "asshole").press("3 1 seat6 2 5 wait")
    assert list(box.results["ranks"]) == ["Cy", "Ana", "Flo", "Ben", "Eli", "Dee"]
    assert Effect.FANFARE in box.speaker.effects
    assert re.search("Cy.*Ana.*Flo.*Ben.*Eli.*Dee", box.said.partition("Ben")[2])
    assert "Pre Cy | VP Ana | Sec Flo | Tre Ben | VA Eli | Ass Dee" in box.screen


def test_the_lights_walk_down_the_ladder_and_rest_on_the_president(sit):
    box = sit(3, "asshole").press("3 1")
    walk = [box.lights, *(box.press("wait:0.2").lights for _ in range(20))]
    assert [lights for lights, _ in groupby(walk)] == [[3], [1], [2], [3]]


def test_a_later_game_opens_with_who_sweeps_trades_and_leads(box):
    box.loop.run_for(10)
    assert re.search(r"Dee sweeps.*Ben trades two, Cy one.*Ben leads", box.said)


def test_the_opening_is_shown_and_takes_keys_at_once(box):
    assert box.screen.startswith("Ben leads | Dee deals | Ben ←2→ Dee | Cy ←1→ Ana | Dee sweeps")
    assert box.press("1").saved == ["out Ana"]


def test_a_veto_changes_the_opening_and_comes_too_late_once_somebody_is_out(box):
    assert box.press("menu 0 6 3 wait").saved == ["veto trades"]
    assert "trades two" not in box.said
    assert box.press("1 menu 0 6 1").saved == ["out Ana"]
    assert "Too late" in box.said


def test_drinks_go_down_the_old_ladder_until_the_game_is_over(box):
    assert box.press("4 token 2 4").saved == ["out Dee", "drink Ben Dee"]
    assert "Dee" not in box.press("wait token").screen
    assert box.press("4").saved == []
    assert "Ben" not in box.press("wait 3").screen
    assert box.press("2").saved == []
    assert box.results["drinks"] == {"Dee": 1}


@pytest.mark.parametrize(
    ("keys", "reason"),
    [("token 1 2", "no ranks"), ("dome 2 go", "no President"), ("menu 0 3", "no President")],
)
def test_drinks_and_decrees_need_ranks_and_put_nobody_out(sit, keys, reason):
    box = sit(4, "asshole").press("wait").press(keys)
    assert box.saved == []
    assert reason in box.said


def test_a_stray_token_key_lapses_and_swallows_nobodys_pick(box):
    assert box.press("token 2 wait:48 1").saved == ["out Ana"]


def test_a_decree_is_picked_shown_broken_and_repealed(box):
    assert box.press("menu 0 3 wait 3").saved == ['decree "No pointing"']
    assert "No pointing" in box.said
    assert "No pointing" in box.press("menu 0 2").screen
    assert box.press("go dome 3 go").saved == ["broke Cy"]
    assert box.press("menu 0 4 1").saved == ['repeal "No pointing"']


def test_an_asshole_who_becomes_president_hears_about_it(box):
    assert re.search("Dee is President!.*the Asshole.*Dee", box.press("4 1 3 wait").said)


def test_undo_takes_back_a_coronation(box):
    box.press("4 1 3 undo")
    assert "Who is out next?" in box.screen
    assert box.results["ranks"]["Ben"] == "President"


def test_picking_somebody_twice_is_refused(box):
    assert box.press("1 wait 1").saved == ["out Ana"]
    assert "already out" in box.said


@pytest.mark.parametrize("players", [2, 9])
def test_too_few_or_too_many_players_are_refused_and_the_round_goes_on(sit, players):
    box = sit(players).press("5").press("menu 7 2")
    assert "3 to 8" in box.said
    assert box.press("menu go").saved[0].startswith("flip 5")


def test_a_newcomer_waits_for_the_game_to_end_and_joins_at_the_bottom(box):
    assert "next deal" in box.press("1 menu 2 wait 2 wait 2 wait").said
    box.press("2 3")
    assert box.saved[-1] == "join Teal"
    assert box.results["ranks"]["Teal"] == "Asshole"


def test_a_redeal_asks_first_and_keeps_the_ranks(box):
    assert box.press("1 menu 1").saved == ["out Ana"]
    assert box.press("wait go").saved == ["game asshole"]
    assert box.results["ranks"]["Ben"] == "President"
