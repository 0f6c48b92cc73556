"""What holds for any shuffle, whatever the table tries."""

from collections import Counter
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.action import Refusal
from companion.core.history import UNDO, History
from companion.core.record_line import parse, write
from companion.games import BOOK
from companion.games.ocho_rojo.rules import RULES
from tests.rigs.records import played
from tests.rigs.records_random import DECK, attempts


def any_shuffle(test):
    seeded = settings(max_examples=20, derandomize=True, database=None, deadline=None)
    return seeded(given(st.permutations(DECK), st.randoms(use_true_random=True))(test))


def actions(history, deck, chance):
    return (parse(line, BOOK) for line in attempts(history, deck, chance))


def a_night(deck, chance):
    history = History(BOOK)
    for action in actions(history, deck, chance):
        with suppress(Refusal):
            history.play(action, 0)
    return history


@any_shuffle
def test_nobody_passes_the_maximum(deck, chance):
    history = a_night(deck, chance)
    allowed = range(1, int(history.night.house["max-seconds"]) + 1)
    for count in history.results()["counts"]:
        assert count
        assert all(seconds in allowed for seconds in count.values())


@any_shuffle
def test_there_are_always_six_tokens(deck, chance):
    centre, held = 6, Counter()
    for entry in a_night(deck, chance).entries[3:]:
        for event in entry.events:
            if event.kind == "token-taken":
                centre -= 1
                held[event.who[0]] += 1
            elif event.kind == "token-spent":
                centre += 1
                held[event.by] -= 1
            elif event.kind == "left":
                centre += held.pop(event.who[0], 0)
            elif event.kind in ("round-over", "abandoned"):
                centre, held = 6, Counter()
            assert min(centre, *held.values(), 0) == 0
            assert event.kind != "no-token-left" or centre == 0
        round = entry.night.state(RULES).round
        assert (round.in_the_centre, dict(round.tokens)) == (centre, dict(+held))


@any_shuffle
def test_undo_restores_the_state(deck, chance):
    history = History(BOOK)
    for action in actions(history, deck, chance):
        # As text, so that a change made in place would show.
        before = repr(history.night.states)
        with suppress(Refusal):
            after = history.play(action, 0)
            if action.verb != "players":
                history.play(UNDO, 0)
                assert repr(history.night.states) == before
                assert history.play(action, 0) == after


@any_shuffle
def test_a_refused_action_changes_nothing(deck, chance):
    history = History(BOOK)
    for action in actions(history, deck, chance):
        before = len(history.entries), repr(history.night.states), history.night.seats.players
        try:
            history.play(action, 0)
        except Refusal:
            night = history.night
            assert (len(history.entries), repr(night.states), night.seats.players) == before


@any_shuffle
def test_a_written_night_replays_the_same(deck, chance):
    history, written = History(BOOK), []
    for attempt in actions(history, deck, chance):
        for action in [attempt, UNDO, attempt] if chance.random() < 0.1 else [attempt]:
            with suppress(Refusal):
                history.play(action, len(written) + 1)
                written.append(write(action))
    assert played(*written).entries == history.entries
