"""The real process is killed, told to stop, and switched off."""

import signal

from tests.rigs.killed_night import KilledNight

TABLE = ("--players", "Ana,Ben,Cy", "--game", "ocho-rojo")
DARK = {"event": "wires", "lit": False, "lights": [], "buzzing": False}


def test_the_plug_is_pulled_again_and_again(home):
    kills = KilledNight(home, seed=1)
    kills.in_play(fast=True)
    kills.in_play(fast=False, longest=1.5)
    kills.in_play(fast=True)
    assert kills.seen["lines reported saved"]


def test_a_count_that_a_kill_cut_short_is_offered_again_and_not_recorded_twice(home):
    box = home.run(
        *TABLE, keys="7 7 go wait:1 go wait:3 go" + " wait:600000" * 1000
    )  # paused, for ever
    box.expect("number", n=3)
    assert box.kill() == -signal.SIGKILL

    again = home.run(keys="go wait:60 go wait")
    assert again.ended() == 0
    assert again.all("number", "n") == list(range(1, 15))
    assert again.expect("number")["t"] > 60, "it did not wait for GO"
    assert again.saved == []

    once_more = home.run(keys="go wait")
    assert once_more.ended() == 0
    assert "Turn 2" in once_more.all("screen", "text")[-1]


def test_a_shutdown_in_mid_count_leaves_the_box_dark_and_silent(home):
    box = home.run_wired(*TABLE)
    box.expect("screen")
    box.do("7 7 go")
    box.expect("number")
    box.expect_wires(lit=True, lights=[1, 2])
    box.do("dome")
    box.expect("key", key="dome")
    assert box.stop() == 0
    assert box.events[-1] == DARK
    assert box.saved[-2:] == ["flip 7 7 dead", "count"]


def test_switching_off_from_the_menu_leaves_the_box_dark_and_silent(home):
    box = home.run_wired(*TABLE)
    box.expect("screen")
    box.expect_wires(lit=True, lights=[1])
    box.do("dome menu 9")
    box.do("go")
    assert box.ended() == 0
    assert box.all("key", "key") == ["dome", "menu", "9", "go"]
    assert box.events[-1] == DARK
