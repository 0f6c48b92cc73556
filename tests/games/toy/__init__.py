"""Hot Potato, a toy game: pass it on, and whoever drops it drinks. It shares the verb `pass`."""

from pathlib import Path

from companion.base.keys import Key
from companion.base.words import show
from companion.engine import grammar
from companion.engine.action import COUNT, action
from companion.engine.rules import Mode, Rules, Verb
from companion.game import Game
from companion.keypad.game_ui import KeypadUI, MenuEntry
from companion.keypad.screen import Choice, Close, Screen
from companion.keypad.view import View
from companion.live.phase import Phase
from companion.live.turn import TurnModel
from companion.phones.game_ui import PhoneUI
from companion.phones.views import PhoneView, Scoreboard, Stage

DROP_DIGIT = 1


def pass_to(holder, step, name):
    return step.table.seated(name).id


def drop(holder, step):
    step.happen(COUNT, [holder], [3], note="potato")
    return holder


class PotatoRules(Rules):
    """The state is who holds the potato."""

    initial = 0
    modes = (Mode("hot-potato", range(2, 11)),)
    verbs = (Verb("pass NAME", (grammar.name,), pass_to), Verb("drop", (), drop))

    def start(self, state, step, mode):
        return step.table.dealer

    def results(self, state, table, events):
        return {"potato": table.player(state).name}


class PotatoTurn(TurnModel):
    rules = PotatoRules()

    @property
    def phase(self):
        return self.keep(self.state, Phase)


class PotatoScreen(Screen):
    def view(self):
        return View(show("hint-pick"), big=self.seats.player(self.table.turn.state))

    def press(self, key):
        player = self.picked(key)
        return action("drop") if key is Key.GO else player and action("pass", player)


class PotatoKeypad(KeypadUI):
    def screen(self, phase):
        return PotatoScreen(self.table)

    def menu(self):
        return [
            MenuEntry(
                Key(str(DROP_DIGIT)), Choice(show("drop-it"), lambda: (Close(), action("drop")))
            )
        ]


class PotatoPhone(PhoneUI):
    def scoreboard(self):
        return Scoreboard(Stage(self.seats.player(self.turn.state).name))

    def view(self, me, legal):
        return PhoneView(self.scoreboard().stage)


GAME = Game(PotatoTurn, PotatoKeypad, PotatoPhone, phrases=Path(__file__).with_name("phrases"))
