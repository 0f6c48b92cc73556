"""Clicks, however quick or tangled, as the box's own keypad reads them."""

import random

import pytest

from companion.core.keys import Key
from companion.surfaces.web.key_presser import MOST_WAITING, KeyPresser
from tests.rigs.wired_devices import WiredDevices

ANA, BEN = object(), object()


@pytest.fixture
def table():
    table = WiredDevices().switch_on()
    table.presser = KeyPresser(table.wires, table.loop)
    yield table
    table.devices.close()


def click(table, key):
    table.presser.press(ANA, key)
    table.presser.release(ANA, key)


@pytest.mark.parametrize("key", [Key.FIVE, Key.DOME, Key.SEAT10])
def test_three_clicks_in_no_time_are_three_presses(table, key):
    for _ in range(3):
        click(table, key)
    table.wait(2)
    assert (table.presses, table.holds) == ([key] * 3, [])


@pytest.mark.parametrize("seed", range(5))
def test_typing_with_keys_overlapping_gives_every_key_in_order(table, seed):
    chance = random.Random(seed)
    typed = chance.choices(list(Key), k=50)
    for key in typed:
        table.presser.press(ANA, key)
        table.wait(chance.uniform(0, 0.05))
    table.presser.release(ANA)
    table.wait(5)
    assert (table.presses, table.holds, table.wires.shorted) == (typed, [], False)


def test_go_stays_held_when_another_key_or_another_page_lets_go(table):
    table.presser.press(ANA, Key.ONE)
    table.presser.press(ANA, Key.GO)
    table.wait(0.3)
    table.presser.release(ANA, Key.ONE)
    table.presser.release(BEN)
    table.wait(1)
    assert table.holds == [Key.GO]


def test_a_flood_of_clicks_does_not_go_on_pressing_for_ever(table):
    for _ in range(1000):
        click(table, Key.UNDO)
    table.wait(60)
    assert len(table.presses) == MOST_WAITING + 1
