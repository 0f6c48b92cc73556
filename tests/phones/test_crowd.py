"""Random play that mixes phones with the keys. Any other seed should pass too."""

from collections import Counter

import pytest

from tests.rigs.masher.crowd import mash_a_night
from tests.rigs.masher.phone_crowd import PhoneCrowd


@pytest.mark.parametrize("seed", [5, 11])
def test_no_late_or_repeated_tap_goes_astray_and_the_box_never_wedges(tmp_path, caplog, seed):
    seen = Counter()
    mash_a_night(seed, tmp_path, lambda party, _: PhoneCrowd(party, seed).play(250), seen)
    assert len([what for what in seen if what.startswith("tap ")]) >= 5, seen
    assert seen["tap not applied"] >= 10, seen
    assert not [record for record in caplog.records if record.exc_info]
