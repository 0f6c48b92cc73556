"""Whole games from phones alone, so that none needs a key to go on."""

import random

import pytest

from companion.games import BOOK
from companion.live.asks import Answer, Number, Players
from companion.live.dialogue import TURN
from tests.rigs.direct_pages import seated


def test_a_round_of_ocho_rojo(sit):
    box = sit(4).submit("rule", "deck-size", 20).submit("game", "ocho-rojo")
    phones = ana, _, cy, _ = seated(box)

    def flip(*cards):
        for phone, card in zip(phones, cards, strict=True):
            phone.walk("flip", card)
        return box.press("wait").table.turn.name

    flip("wild", "wild", "dead", "dead")
    assert flip("2", "dead", "3", "dead") == "token"
    ana.walk("token-to", "Dee")
    box.press("wait")
    assert flip("+4", "1", "dead", "dead") == "split"
    ana.walk("split", "Ben", "Cy", "hand-out")
    box.press("wait")
    assert flip("dead", "dead", "r8", "dead") == "finish"
    cy.walk("finish", "finished")
    assert flip("dead", "dead", "dead", "dead") == "cards-out"
    (dealer,) = (phone for phone in phones if "end-round" in phone.offers["flip"])
    dealer.walk("flip", "end-round")

    assert box.press("wait").table.turn.summary
    assert box.results["counts"] == [
        {"Cy": 5, "Dee": 5},
        {"Ben": 1, "Cy": 1},
        {"Ben": 15, "Cy": 15},
    ]
    numbers = [event["n"] for event in box.trace.events if event["event"] == "number"]
    assert numbers == [*range(1, 6), 1, *range(1, 16)]


def answers(ask):
    yield from (Answer(option.id) for option in ask.options if option.label)
    if isinstance(ask.input, Players):
        yield from (Answer(value=player.id) for player in ask.input.among)
    if isinstance(ask.input, Number):
        yield from (Answer(value=n) for n in ask.input.allowed)


@pytest.mark.parametrize("mode", BOOK.modes)
def test_what_phones_are_asked_finishes_two_games_and_no_answer_is_refused(sit, mode):
    box, chance = sit(4, mode), random.Random(mode)
    box.submit("rule", "deck-size", 20).submit("rule", "max-seconds", 5).submit("game", mode)
    table = box.table
    table.watchers.clear()  # nothing need be drawn
    for player in table.night.seats.players:
        table.phones.sit(player.name, player.id, player.name)
        table.page_opened(player.name)
    for _ in range(1000):
        if table.night.games_started == 3 and table.turn.summary:
            return
        asked = [(phone, table.dialogues(phone).get(TURN)) for phone in table.phones.people]
        choices = [(p, turn, each) for p, turn in asked if turn for each in answers(turn.ask)]
        assert choices, f"no phone can answer {table.turn.name}"
        phone, turn, answer = chance.choice(choices)
        table.answer(phone, TURN, turn.question, answer)
        while table.busy:
            box.loop.run_for(0.5)
    pytest.fail("the games never ended")


@pytest.mark.parametrize("phone_first", [True, False])
def test_one_offence_called_from_a_phone_and_at_the_dome_is_charged_once(sit, phone_first):
    box = sit(4).press("7 7 go wait:8")
    (ana,) = seated(box, "Ana")

    def call(group, name, seat):
        calls = [lambda: ana.walk(group, name), lambda: box.press(f"dome {seat} go")]
        for each in calls if phone_first else reversed(calls):
            each()

    call("lazy", "Cy", 3)
    assert box.press("wait").results["counts"][1:] == [{"Cy": 5}]

    box.submit("game", "asshole").press("wait 1 2 3 wait")
    call("broke", "Dee", 4)
    assert box.results["drinks"] == {"Dee": 1}
