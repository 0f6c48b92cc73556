"""Nights that string games together."""

import random
import re

from msgspec import convert

from companion.games.asshole.rules import RULES
from companion.games.asshole.rules.cards import RANKS
from companion.settings.model import Settings
from tests.rigs.sitting import LONG_NAMES

KEY_OF = {"10": "0", "j": "wild", "q": "plus4", "k": "token", "a": "1"}


def play_with_real_hands(box, chance):
    """Whoever's seat is lit plays their lowest cards that will do. Gives who went out, in order."""
    game = box.table.night.state(RULES).game
    deck = chance.sample(RANKS * 4, 52)
    hands = {who + 1: [deck.pop() for _ in range(size)] for who, size in game.hands.items()}
    out = []
    while len(out) < len(hands) - 1:
        (seat,) = box.lights
        hand, trick = hands[seat], box.table.night.state(RULES).game.trick
        playable = [
            rank
            for rank in RANKS[RANKS.index(trick.rank) if trick else 0 :]
            if hand.count(rank) >= (trick.size if trick and rank != "2" else 1)
        ]
        if not playable:
            assert box.press("wait go").saved[0].startswith("pass")
            continue
        rank = playable[0]
        size = 1 if rank == "2" else trick.size if trick else hand.count(rank)
        key = KEY_OF.get(rank, rank)
        box.press("wait").press(key if trick or rank == "2" else f"{key} " * size + "go")
        assert box.saved[0].endswith(f" {rank}" * size)
        assert box.screen
        for _ in range(size):
            hand.remove(rank)
        out += [] if hand else [LONG_NAMES[seat - 1]]
    return out


def test_two_refereed_games_running_with_eight_long_names(sit):
    box, chance = sit(LONG_NAMES[:8], "asshole-refereed"), random.Random(3)
    for _ in range(2):
        out = play_with_real_hands(box, chance)
        assert list(box.results["ranks"])[:-1] == out
        assert out[0] in box.press("wait").said
        box.press("go")
        assert box.lights == [LONG_NAMES.index(out[0]) + 1]


def test_two_games_running_by_ranks_alone_with_eight_long_names(sit):
    box = sit(LONG_NAMES[:8], "asshole")
    for order in ("8 7 6 5 4 3 2", "1 3 5 7 2 4 6"):
        for key in order.split():
            assert box.press(key).screen
        assert list(box.results["ranks"])[:-1] == [LONG_NAMES[int(n) - 1] for n in order.split()]
        box.press("wait go")


def test_a_night_changes_game_loses_a_player_and_is_resumed_in_the_middle(sit):
    sit(4, "asshole").press("4 3 2 wait menu 0 3 2 menu 7 1 wild go menu 2 1 3 2 5 go")
    box = sit().press("go token 4 wait")
    assert box.results["counts"] == [{"Ben": 7, "Dee": 7}]
    assert box.press("menu 0 5 4 1").saved == ["drink Dee Ana"]
    box.press("menu 7 2 wait")
    assert "Dee leads" in box.said
    assert "No first names" in box.press("menu 0 2").screen
    assert box.press("menu 1 2").results["ranks"] == {
        "Ana": "President",
        "Ben": "Vice President",
        "Dee": "Asshole",
    }
    assert "Turn 3" in sit().press("go undo undo undo").screen


def test_no_traditional_wording_gets_through_in_a_clean_night(sit):
    box = sit(settings=convert({"voice": {"pack": "clean"}}, Settings))
    for keys in (
        "5 2 3 1 go 5 go dome 2 go dome 2 wild go go dome 3 go undo",
        "menu 4 go menu 5 go 1 6 go menu menu 7 2 1 2 3 4 go",
        "menu 0 6 1 menu 0 6 2 5 4 3 2 menu 4 go menu",
        "menu 2 1 1 menu 0 1 go menu 7 3 undo undo undo",
    ):
        box.press(keys.replace(" ", " wait ") + " wait")
    words = " ".join(event.get("text", "") for event in box.trace.events)
    assert all(word in words for word in ("Lazy Bones", "Sore Loser", "Vice Peasant"))
    assert not re.search(r"bitch|\bass", words, re.IGNORECASE)
