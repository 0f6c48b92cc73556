"""A packed history must be the same night as a plain one."""

from contextlib import suppress
from random import Random

import pytest

from companion.engine import packed_history
from companion.engine.account import account
from companion.engine.action import Refusal
from companion.engine.history import UNDO, History
from companion.engine.packed_history import PackedHistory
from companion.engine.record_line import parse
from companion.games import BOOK
from tests.rigs.records_random import DECK, attempts


@pytest.mark.parametrize("stretch", [2, 7])
@pytest.mark.parametrize("seed", range(3))
def test_packing_changes_nothing_and_undo_goes_all_the_way_back(monkeypatch, stretch, seed):
    monkeypatch.setattr(packed_history, "STRETCH", stretch)
    chance, plain, packed = Random(seed), History(BOOK), PackedHistory(BOOK)
    for number, line in enumerate(attempts(plain, chance.sample(DECK * 3, 300), chance), 1):
        undone = [UNDO] * chance.randint(1, 20) if chance.random() < 0.02 and number > 60 else []
        for action in parse(line, BOOK), *undone[: max(0, len(plain.entries) - 5)]:
            with suppress(Refusal):
                entry = plain.play(action, number)
                assert packed.play(action, number) == entry
    assert len(packed.entries) <= 2 * stretch < len(plain.entries)
    assert list(packed) == plain.entries
    assert packed.results() == plain.results()
    assert list(packed.warnings()) == list(plain.warnings())
    assert list(account(packed)) == list(account(plain))
    while len(plain.entries) > 1:
        assert packed.play(UNDO, 0) == plain.play(UNDO, 0)
    with pytest.raises(Refusal, match="nothing-to-undo"):
        packed.play(UNDO, 0)
