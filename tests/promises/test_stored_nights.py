"""What a release stored opens whole in every later one, and the night goes on from the keys.

Each folder is named after a release, and is never written again. It has the keys that were played
on that release, the files that they left, and what its own `export` and `referee --json` printed.
"""

import json
import shutil
from pathlib import Path

import pytest

from companion.core.ports import CountStyle

RELEASES = ["6af810e", "78f44fb"]
HERE = Path(__file__).parent


@pytest.fixture
def upgraded(sit, tmp_path):
    def start(release):
        shutil.copytree(HERE / release, tmp_path / "data")
        return sit().press("go wait")

    return start


@pytest.mark.parametrize("release", RELEASES)
def test_the_night_opens_whole_at_the_question_where_it_stopped(upgraded, release):
    box = upgraded(release)
    ruled = json.loads((HERE / release / "referee.json").read_text("utf-8"))
    assert box.record == (HERE / release / "export.txt").read_text("utf-8").splitlines()
    assert ruled.pop("warnings") == []
    assert box.results.items() >= ruled.items()
    assert "Spend a token? | 12 s | Ana could" in box.screen
    assert "No pointing" in box.press("menu 0 2").screen


@pytest.mark.parametrize("release", RELEASES)
def test_play_goes_on_under_its_rules_and_preferences(upgraded, release):
    box = upgraded(release).press("token 4 wait")
    assert box.saved[:2] == ["token Ana Zoe", "count"]
    assert box.results["counts"][2] == {"Ben": 12, "Zoe": 12}
    assert (box.speaker.volume, box.speaker.plans[0].style) == (6, CountStyle.ONE_TWO)
    assert box.press("7 7 go wait").results["counts"][-1] == {"Ana": 4, "Ben": 12}
    assert "Ben leads" in box.press("menu 7 2 wait").said
    assert "Zoe" in box.press("menu 7 9 2 token 9").screen


@pytest.mark.parametrize("release", RELEASES)
def test_undo_reaches_back_into_what_the_release_saved(upgraded, release):
    box = upgraded(release)
    while "the flip" not in box.press("undo").said:
        assert "nothing" not in box.said
    assert "Ana 5 | Ben 7" in box.screen
    assert box.press("undo 3 go").saved == ["flip 5 3 dead dead"]


def test_a_call_and_a_latecomer_that_were_waiting_are_still_waiting(upgraded):
    box = upgraded("78f44fb")
    assert box.press("go wait").saved == ["count", "penalty delay Cy"]
    assert len(box.numbers) == 12 + 12
    assert box.press("menu 1 wait").saved == ["end", "join Teal"]


def test_kept_rules_and_tips_stay_as_they_were_chosen(upgraded):
    box = upgraded("78f44fb").press("menu 7 9 3 2 go wait")
    assert "rule pass-drinks on" in box.record
    assert "New to it?" not in box.said
