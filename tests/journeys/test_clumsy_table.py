"""A quick share of the clumsy table's long run. Any other seed should pass too."""

from collections import Counter

import pytest

from companion.keypad.slips import SlipGuard
from tests.rigs.clumsy.hands import Astray
from tests.rigs.clumsy.night import play_night


@pytest.mark.parametrize("seeds", [range(6), range(6, 12)], ids=str)
def test_the_box_records_what_a_clumsy_table_meant_and_nothing_else(tmp_path, seeds):
    seen = Counter()
    for seed in seeds:
        play_night(seed, tmp_path / str(seed), seen)
    assert len([what for what in +seen if what.startswith("slip")]) >= 8, seen


def test_the_clumsy_table_catches_a_box_that_forgives_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(SlipGuard, "admits", lambda guard, key: True)
    with pytest.raises(Astray, match=r"not meant|lost in silence"):
        [play_night(seed, tmp_path / str(seed), Counter()) for seed in range(4)]
