"""Hot Potato, a toy game: pass it on, and whoever drops it drinks. It shares the verb `pass`."""

from functools import partial
from pathlib import Path

from companion.core import grammar
from companion.core.action import COUNT, action
from companion.core.keys import Key
from companion.core.rules import Mode, Rules, Verb
from companion.core.words import show
from companion.live.asks import Ask, Option, Players
from companion.live.board import Board, Stage
from companion.live.game import Game


def pass_to(holder, step, name):
    return step.seats.seated(name).id


def drop(holder, step):
    step.happen(COUNT, [holder], [3], note="potato")
    return holder


class PotatoRules(Rules):
    """The state is who holds the potato."""

    initial = 0
    modes = (Mode("hot-potato", range(2, 11)),)
    verbs = (Verb("pass NAME", (grammar.name,), pass_to), Verb("drop", (), drop))

    def start(self, state, step, mode):
        return step.seats.dealer

    def results(self, state, seats, events):
        return {"potato": seats.player(state).name}


class HotPotato(Game):
    rules = PotatoRules()
    phrases = Path(__file__).with_name("phrases")

    def turn(self, now, me):
        holder = self._holder(now)
        others = [player for player in now.seats.players if player != holder]
        ask = Ask(
            "potato",
            holder,
            Players(others, partial(action, "pass")),
            [Option(show("drop-it"), action("drop"), (Key.GO,))],
            moment=len(now.lines),
        )
        return ask if me in (None, holder) else None

    def board(self, now):
        return Board(Stage(self._holder(now)))

    def menu(self, now, *, in_hand):
        return [Option(show("drop-it"), action("drop"), (Key.ONE,))] * in_hand

    def _holder(self, now):
        return now.seats.player(now.state(self.rules))


GAME = HotPotato()
