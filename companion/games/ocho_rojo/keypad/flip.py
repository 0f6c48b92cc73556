"""Tapping in a turn's cards."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import Text, Value, say, show
from companion.engine.action import action
from companion.engine.table import Table
from companion.games.ocho_rojo.rules.cards import DEAD, DRAW_FOUR, PRIMES, RED_EIGHT, WILD
from companion.keypad.screen import Draft, Screen
from companion.keypad.screens.call import Call
from companion.keypad.view import Cell, View, seats

if TYPE_CHECKING:
    from companion.games.ocho_rojo.keypad.host import OchoRojoHost

WARN_HOLDERS_AT = 3

_TIME_TO_CORRECT = 2.0

_CARD_KEYS = {
    **{Key(prime): prime for prime in PRIMES},
    **dict.fromkeys((Key.ZERO, Key.FOUR, Key.SIX, Key.NINE), DEAD),
    Key.EIGHT: RED_EIGHT,
    Key.WILD: WILD,
    Key.PLUS4: DRAW_FOUR,
}
_FACES = {RED_EIGHT: "R8", WILD: "W", DRAW_FOUR: "+4", **{prime: prime for prime in PRIMES}}


@dataclass(frozen=True, slots=True)
class Laid:
    """By player id, so that it holds when somebody leaves."""

    cards: Mapping[int, str] = field(default_factory=dict)
    ahead: tuple[int, ...] | None = None
    """The cursor's seat and those that it will move on to. None is all of them."""
    asking: bool = False

    def to_come(self, table: Table) -> tuple[int, ...]:
        return table.ids if self.ahead is None else tuple(w for w in self.ahead if w in table.ids)

    def with_card(self, table: Table, who: int, card: str) -> Laid:
        ahead = tuple(other for other in self.to_come(table) if other != who)
        return Laid({**self.cards, who: card}, ahead)


def retyped(table: Table, cards: Sequence[str]) -> Draft[Laid]:
    """The presses that would have entered these cards, up to the last that is not dead."""
    laid = Draft(Laid())
    last = max((place for place, card in enumerate(cards, 1) if card in _FACES), default=0)
    for who, card in zip(table.ids, cards[:last], strict=False):
        laid.set(laid.now.with_card(table, who, card))
    return laid


class Flip(Screen):
    help = say("help-flip")

    def __init__(self, host: OchoRojoHost, laid: Draft[Laid] | None = None) -> None:
        super().__init__(host.panel)
        self.laid = laid or Draft(Laid())
        self._host = host
        self._phoned = False
        self._going_in: Laid | None = None

    @property
    def moving(self) -> bool:
        """With phones, a turn needs no GO once every seat has a card."""
        return self._phoned and all(who in self.laid.now.cards for who in self.table.ids)

    def view(self) -> View:
        round, laid = self._host.round, self.laid.now
        cursor = laid.to_come(self.table)[:1]
        cells = tuple(
            Cell(p, self._face(p.id), round.tokens.get(p.id, 0), marked=p.id in cursor)
            for p in self.table.players
        )
        total = sum(PRIMES.get(laid.cards.get(who, DEAD), 0) for who in self.table.ids)
        turn = round.turns + 1
        return View(
            self._hint(),
            show("turn", n=turn, of=round.last_turn)
            if turn <= round.last_turn
            else show("extra-turn"),
            corner=show("sum", n=total) if total else "",
            cells=cells,
            lights=seats(self.table.each(cursor)),
        )

    def shown(self) -> None:
        round = self._host.round
        if not self.seen and round.tokens and round.last_turn - round.turns == WARN_HOLDERS_AT:
            holders = self.table.each(round.tokens)
            self.panel.aside(say("spend-soon", names=holders, n=WARN_HOLDERS_AT))
            self.panel.face.note(show("spend-soon", n=WARN_HOLDERS_AT))

    def press(self, key: Key) -> bool:
        laid, cursor = self.laid.now, self.laid.now.to_come(self.table)[:1]
        if key is Key.GO:
            self.enter()
        elif key in _CARD_KEYS and cursor:
            laid = laid.with_card(self.table, cursor[0], _CARD_KEYS[key])
            self.laid.set(replace(laid, asking=key is Key.EIGHT))
            if key is Key.EIGHT:
                self.panel.say(say("red-eight-sure"))
        elif player := self.table.at(key.button):
            ids = self.table.ids
            self.laid.set(Laid(laid.cards, ids[ids.index(player.id) :]))
        else:
            return False
        return True

    def advice(self) -> Text:
        return self.help if self.laid.now.to_come(self.table) else say("help-flip-full")

    def back(self) -> bool:
        return self.laid.back()

    def put(self, who: int, card: str) -> None:
        """A card for any seat, as from its player's phone. The cursor will pass that seat over."""
        correction = who in self.laid.now.cards
        self.laid.set(self.laid.now.with_card(self.table, who, card))
        self._phoned = True
        # A call at the dome is waited for, or the turn would make it too late.
        if self.moving and not correction and not isinstance(self.panel.top, Call):
            self.panel.interrupt()
            self.enter()

    def quiet(self) -> None:
        """After a key or a correction the turn waits a moment, for an UNDO or another one."""
        laid = self.laid.now

        def go_in() -> None:
            if self._going_in is laid:
                self._going_in = None
                if self.panel.top is self and self.laid.now is laid and self.moving:
                    self.panel.expect_a_stray_go()
                    self.enter()

        if self.moving and self._going_in is not laid:
            self._going_in = laid
            self.panel.later(_TIME_TO_CORRECT, go_in)

    def enter(self) -> None:
        cards = self.laid.now.cards
        self.panel.record(action("flip", *(cards.get(who, DEAD) for who in self.table.ids)))

    def _face(self, who: int) -> Value:
        card = self.laid.now.cards.get(who)
        return "" if card is None else _FACES.get(card, "–")

    def _hint(self) -> Text:
        if self.laid.now.asking:
            return show("hint-red-eight")
        return show("hint-flip" if self.laid.now.cards else "hint-flip-blank")


class CardsOut(Screen):
    """O1: the box predicts the last turn, and the table says when it has come."""

    help = say("help-cards-out")

    def __init__(self, host: OchoRojoHost, flip: Flip) -> None:
        super().__init__(host.panel)
        self.flip = flip

    def view(self) -> View:
        return View(show("hint-cards-out"), big=show("cards-out"), lines=(show("cards-left"),))

    def shown(self) -> None:
        if not self.seen:
            self.panel.aside(say("cards-out"))

    def press(self, key: Key) -> bool:
        if key is not Key.GO:
            return self.flip.press(key)
        self.panel.record(action("end"))
        return True
