"""Whole games through the live table alone."""

import random

import pytest

from companion.engine.action import action
from companion.games.ocho_rojo.phases import (
    FinishDrink,
    Finishing,
    HandOut,
    LayCard,
    RoundOver,
    Spending,
    Splitting,
)
from companion.live.commands import Accuse, Source
from companion.live.phase import Summary

NAMES = ("Ana", "Ben", "Cy", "Dee")


def flip(bare, *cards):
    bare.submit(*(LayCard(card, who) for who, card in enumerate(cards)))
    bare.listen()
    return type(bare.table.phase)


def test_a_round_of_ocho_rojo(bare_table):
    bare = bare_table(NAMES, "ocho-rojo", **{"deck-size": "20"})
    flip(bare, "wild", "wild", "dead", "dead")
    assert flip(bare, "2", "dead", "3", "dead") is Spending
    bare.submit(action("token", "Ana", "Dee"))
    bare.listen()
    assert flip(bare, "+4", "1", "dead", "dead") is Splitting
    bare.submit(HandOut(((1, 1), (2, 1))))
    bare.listen()
    assert flip(bare, "dead", "dead", "r8", "dead") is Finishing
    bare.submit(FinishDrink(2))
    flip(bare, "dead", "dead", "dead", "dead")
    assert action("end") in bare.table.legal_commands(bare.table.night.table.player(3))
    bare.submit(action("end"))
    bare.listen()

    assert isinstance(bare.table.phase, RoundOver)
    counts = [{"Cy": 5, "Dee": 5}, {"Ben": 1, "Cy": 1}, {"Ben": 15, "Cy": 15}]
    assert bare.table.history.results()["counts"] == counts
    assert [n for n in bare.numbers if n] == [*range(1, 6), 1, *range(1, 16)]


@pytest.mark.parametrize("mode", ["ocho-rojo", "asshole", "asshole-refereed"])
def test_legal_commands_alone_finish_two_games_and_none_is_refused(bare_table, mode):
    bare, chance = bare_table(NAMES, mode, **{"deck-size": "40"}), random.Random(mode)
    table = bare.table
    for _ in range(3000):
        if table.night.games_started == 2 and isinstance(table.phase, Summary):
            break
        legal = {
            each for player in table.night.table.players for each in table.legal_commands(player)
        }
        bare.submit(chance.choice(sorted(legal, key=repr)))
        bare.listen()
    else:
        pytest.fail("the games never ended")
    results = table.history.results()
    assert results["counts"] if mode == "ocho-rojo" else len(results["ranks"]) == len(NAMES)


@pytest.mark.parametrize("first", [Source.PHONE, Source.KEYS])
def test_one_offence_called_from_a_phone_and_at_the_dome_is_charged_once(bare_table, first):
    second = Source.KEYS if first is Source.PHONE else Source.PHONE
    bare = bare_table(NAMES, "ocho-rojo")
    bare.submit(*(LayCard(card, who) for who, card in enumerate(("7", "7", "dead", "dead"))))
    bare.loop.run_for(8)
    bare.submit(Accuse("lazy", (2,)), Accuse("lazy", (3,)), source=first)
    bare.submit(Accuse("lazy", (2,)), source=second)
    bare.listen()
    penalties = bare.table.history.results()["counts"][1:]
    assert [name for count in penalties for name in count] == ["Cy", "Dee"]

    bare.submit(action("game", "asshole"), *(action("out", name) for name in NAMES[:3]))
    bare.submit(Accuse("broke", (3,)), source=first)
    bare.submit(Accuse("broke", (3,)), source=second)
    assert bare.table.history.results()["drinks"] == {"Dee": 1}
