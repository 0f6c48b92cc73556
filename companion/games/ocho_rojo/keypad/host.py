"""Which screen a round has come to."""

from __future__ import annotations

from collections import OrderedDict
from typing import TYPE_CHECKING

from companion.base.words import show
from companion.engine.action import Action, action
from companion.engine.history import Entry
from companion.games.ocho_rojo.keypad import commentary, menu
from companion.games.ocho_rojo.keypad.dome import Penalty
from companion.games.ocho_rojo.keypad.endings import Finish, RoundOver
from companion.games.ocho_rojo.keypad.flip import CardsOut, Flip, Laid, retyped
from companion.games.ocho_rojo.keypad.split import Split
from companion.games.ocho_rojo.keypad.tokens import Tokens
from companion.games.ocho_rojo.keypad.verdict import TurnVerdict
from companion.games.ocho_rojo.rules import RULES
from companion.games.ocho_rojo.rules.state import OchoRojo, Round
from companion.keypad.host import Host
from companion.keypad.screen import Draft, Screen
from companion.keypad.screens.lists import Choice, page, tally_pages
from companion.keypad.view import Item, View

if TYPE_CHECKING:
    from companion.keypad.panel import Panel

_FLIPS_KEPT = 20
_CLOSE_ON_PURPOSE = ("count", "end", "game", "flip")


class OchoRojoHost(Host[OchoRojo]):
    rules = RULES

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self.decided = False
        """The table has said GO with a token or seconds still in hand."""
        self._flip = Flip(self)
        self._entered: OrderedDict[int, Draft[Laid]] = OrderedDict()

    @property
    def round(self) -> Round:
        return self.state.latest

    @property
    def seconds(self) -> dict[int, int]:
        """What the open turn's count would be."""
        return self.state.capped(self.round.turn.owed)

    @property
    def deciding(self) -> bool:
        """Whether the turn still has a choice or a count to come."""
        return self.round.turn.open and bool(self.round.turn.unshared or self.seconds)

    def screen(self) -> Screen:
        round, turn = self.round, self.round.turn
        moment = (self.panel.night.games_started, round.turns, self.panel.night.table.ids)
        if round.over:
            return self.keep((RoundOver, moment[0]), lambda: RoundOver(self))
        if not (self.decided and self.seconds):
            if turn.unshared:
                return self.keep((Split, moment), lambda: Split(self))
            if round.spenders:
                return self.keep((Tokens, moment, round.spenders), lambda: Tokens(self))
        if seconds := self.seconds:
            return self.keep((TurnVerdict, moment, *seconds.items()), lambda: TurnVerdict(self))
        if turn.to_finish:
            return self.keep((Finish, moment), lambda: Finish(self))
        if round.turns >= round.last_turn and self._flip.laid.blank:
            return self.keep((CardsOut, moment), lambda: CardsOut(self, self._flip))
        return self.keep(self._flip, lambda: self._flip)

    def decide(self) -> None:
        """Go on to the count, and keep what has not been spent or handed out."""
        self.decided, self.panel.rewound = True, False
        if not self.seconds:
            self.panel.record(action("count"))

    def call(self) -> Screen:
        return Penalty(self)

    def announce(self, entry: Entry, before: OchoRojo) -> None:
        if entry.action.verb == "flip":
            self._entered[entry.line] = self._flip.laid
            if len(self._entered) > _FLIPS_KEPT:
                self._entered.popitem(last=False)
        if entry.action.verb in ("flip", "game", "end"):
            self._flip, self.decided = Flip(self), False
        commentary.announce(self.panel, entry, before, self.state)

    def undone(self, entry: Entry) -> None:
        verb = entry.action.verb
        if verb in ("flip", "token", "give", "game") or (verb == "count" and not self.seconds):
            self.decided = False
        if verb == "flip":
            laid = self._entered.pop(entry.line, None)
            self._flip = Flip(self, laid or retyped(self.panel.night.table, entry.action.words))
        elif verb == "game":
            self._flip = Flip(self)
        self.forget_screen()
        if verb == "give" and isinstance(split := self.screen(), Split):
            split.refill_exact(entry.events[-1].who[0], entry.events[-1].amounts[0])

    def must_wait(self, action: Action) -> bool:
        if action.verb in _CLOSE_ON_PURPOSE or not self.deciding:
            return False
        round = self.panel.night.apply(action).night.state(RULES).latest
        return not (round.turn.open or round.over)

    def menu(self, *, playing: bool) -> dict[int, Choice]:
        return menu.entries(self) if playing else {}

    def player_choices(self) -> list[Choice]:
        return [menu.own_limit(self)]

    def standings(self) -> list[View]:
        table, round = self.panel.night.table, self.state.round
        pages = tally_pages(self.panel, RULES.tallied)
        if round and round.tokens:
            held = (Item("", table.player(who), n) for who, n in round.tokens.items())
            pages.insert(0, page(show("tokens-held"), items=held))
        return pages
