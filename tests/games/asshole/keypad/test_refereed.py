import pytest


@pytest.fixture
def box(sit):
    return sit(4, "asshole-refereed").press("wait wait:8")


def test_a_lead_is_the_rank_once_a_card_and_a_follow_is_one_press(box):
    assert box.press("7 7").saved == []
    assert box.press("go").saved == ["play Ana 7 7"]
    assert box.screen.startswith("Ben to beat | 7 7 | Ana:11, Ben:13")
    assert box.lights == [2]
    assert box.press("9").saved == ["play Ben 9 9"]


def test_the_keys_for_tens_and_court_cards(box):
    assert box.press("0 go wild plus4 token 1").saved == [
        *("play Ana 10", "play Ben j", "play Cy q", "play Dee k", "play Ana a")
    ]


def test_go_alone_passes_and_the_box_shows_who(box):
    box.press("5 go").press("wait go")
    assert box.saved == ["pass Ben"]
    assert ("Cy to beat" in box.screen, "Ben passed" in box.screen) == (True, True)


def test_a_match_skips_the_next_player(box):
    box.press("5 go").press("5 wait")
    assert "Cy" in box.said
    assert "skip" in box.said.lower()
    assert box.lights == [4]


def test_two_twos_are_two_presses(box):
    assert box.press("5 5 go 2 2").saved[1:] == ["play Ben 2", "play Ben 2"]
    assert "Ben leads" in box.screen


@pytest.mark.parametrize(
    ("before", "key", "reason"),
    [
        ("7 7 go", "5", "Needs a pair of 7s or better"),
        ("", "go", "cannot pass"),
        ("7", "8", "one rank"),
        ("7", "2", "one rank"),
        ("7 7 7 7", "7", "1 to 4"),
    ],
)
def test_a_refusal_is_in_a_players_words_and_changes_nothing(box, before, key, reason):
    screen = box.press(before).screen
    assert box.press(key).saved == []
    assert reason in box.said
    assert box.press("wait:4").screen == screen


def test_undo_takes_back_a_card_of_a_lead_or_a_whole_one_that_is_in(box):
    assert box.press("7 7 7 go undo").screen.startswith("Ana leads | _ | Ana:13")
    assert box.press("7 7 7 undo go").saved == ["play Ana 7 7"]


def test_dropping_the_refereeing_in_mid_game_loses_nothing(box):
    box.press("2 " * 13).press("5 go menu 0 8")
    assert box.saved[-1] == "ranks-only"
    assert list(box.press("3 4").results["ranks"]) == ["Ana", "Cy", "Dee", "Ben"]


def test_the_menu_gives_drinks_since_token_is_the_king(box):
    box.press("2 " * 39 + "wait go").press("menu 3 1 4")
    assert box.saved == ["drink Ana Dee"]
