"""A quick share of what tools/long_runs/mash.py does at length."""

import sys
import tempfile
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from companion.games import BOOK
from companion.phrases import SHIPPED_PACKS
from tests.rigs.masher.box import CASTS, DISK_FAULTS, MashedBox, keys
from tests.rigs.masher.costs import bytes_beyond_the_night, costs_of_keys
from tests.rigs.masher.crowd import KEYS, Crowd, mash_a_night
from tests.rigs.masher.way_out import find_way_out

any_key = st.sampled_from(KEYS)
seeds = st.integers(0, 999)


class AParty(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.party = None

    @initialize(
        cast=st.sampled_from(list(CASTS)),
        size=st.integers(3, 8),
        game=st.sampled_from(list(BOOK.modes)),
        pack=st.sampled_from(SHIPPED_PACKS),
    )
    def sit_down(self, cast, size, game, pack):
        rules = {"max-seconds": "5", "deck-size": "20"}
        self.party = MashedBox(Path(self.folder.name), cast, size, game, pack, **rules)

    @rule(seed=seeds)
    def play_a_while(self, seed):
        Crowd(self.party, seed).mash(20)

    @rule(pressed=st.lists(any_key, min_size=1, max_size=6))
    def tap(self, pressed):
        for key in pressed:
            self.party.tap(key)

    @rule(key=any_key, seed=seeds)
    def rattle_and_hold(self, key, seed):
        self.party.bounce(key, seed)
        self.party.hold(key)

    @rule(pressed=st.lists(any_key, min_size=2, max_size=5, unique=True))
    def lean(self, pressed):
        self.party.chord(pressed)

    @rule(seconds=st.sampled_from([1, 11, 130]))
    def wait(self, seconds):
        self.party.wait(seconds)

    @rule(after_bytes=st.integers(0, 1200))
    def jog_the_display(self, after_bytes):
        self.party.plug_display() if self.party.blind else self.party.pull_display(after_bytes)

    @rule(key=any_key)
    def spill(self, key):
        self.party.free_keys() if self.party.stuck else self.party.stick(key)

    @rule(how=st.sampled_from(list(DISK_FAULTS)), pressed=st.lists(any_key, max_size=3))
    def lose_the_disk(self, how, pressed):
        """Mended within the step, because a full disk is full for pytest too."""
        self.party.break_disk(how)
        for key in pressed:
            self.party.tap(key, then=0.05)
        self.party.mend_disk()

    @rule()
    def restart(self):
        self.party.restart()

    def teardown(self):
        with self.folder:
            if self.party:
                with closing(self.party):
                    self.party.audit()
                    find_way_out(self.party)


TestAParty = AParty.TestCase
TestAParty.settings = settings(
    max_examples=4,
    stateful_step_count=15,
    derandomize=True,
    database=None,
    phases=[Phase.generate],  # shrinking a failure would outlast CI
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def test_a_crowd_mashes_its_way_through_a_night(tmp_path):
    seen = Counter()
    mash_a_night(1, tmp_path, lambda party, crowd: crowd.mash(250), seen)
    assert len([what for what in seen if what.startswith("line ")]) >= 6, seen


@contextmanager
def counting_calls():
    """A measure of work that a loaded machine does not disturb."""
    calls = Counter()
    sys.setprofile(lambda frame, event, argument: calls.update([event]))
    try:
        yield lambda: calls["call"] + calls["c_call"]
    finally:
        sys.setprofile(None)


def test_late_in_a_long_night_a_key_is_no_more_work_and_only_the_night_has_grown(tmp_path):
    with closing(MashedBox(tmp_path, size=2, **{"deck-size": "224"})) as party:
        stages = []
        for turns in (20, 160):
            for turn in range(turns):
                for key in keys("menu 7 1 1 go" if turn % 20 == 0 else "go"):
                    party.tap(key, 1.3)
                party.listen()
            with counting_calls() as meter:
                work = sum(costs_of_keys(party, meter, 1))
            stages.append((party.lines, work, bytes_beyond_the_night(party)))
    (few, work, memory), (many, later_work, later_memory) = stages
    assert many > 5 * few
    assert later_work < 1.03 * work
    assert later_memory < memory + 10_000
