"""Refereed play: digits and J, Q, K are cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import Player, Text, say, show
from companion.engine.action import action
from companion.games.asshole.rules.cards import TWO
from companion.keypad.screen import Draft, Screen
from companion.keypad.view import View, seats

if TYPE_CHECKING:
    from companion.games.asshole.keypad.host import AssholeHost

_CARD_KEYS = {
    **{Key(digit): digit for digit in "23456789"},
    Key.ZERO: "10",
    Key.ONE: "a",
    Key.WILD: "j",
    Key.PLUS4: "q",
    Key.TOKEN: "k",
}


class Plays(Screen):
    help = say("help-plays")

    def __init__(self, host: AssholeHost) -> None:
        super().__init__(host.panel)
        self._host = host
        self._lead: Draft[tuple[str, ...]] = Draft(())

    @property
    def _player(self) -> Player:
        turn = self._host.state.playing.turn
        assert turn is not None
        return self.table.player(turn)

    def view(self) -> View:
        game, player = self._host.state.playing, self._player
        trick = game.trick
        cards = (trick.rank,) * trick.size if trick else self._lead.now
        holders = self.table.each(who for who in game.opening.play_order if who in game.hands)
        return View(
            show("hint-follow" if trick else "hint-lead"),
            show("to-beat" if trick else "to-lead", name=player),
            big=" ".join(cards).upper() or "_",
            lines=(tuple(show("hand", name=each, n=game.hands[each.id]) for each in holders),),
            lights=seats([player]),
        )

    def press(self, key: Key) -> bool:
        trick, lead = self._host.state.playing.trick, self._lead.now
        card = _CARD_KEYS.get(key)
        if key is Key.GO:
            self.panel.record(action("play" if lead else "pass", self._player, *lead))
        elif card is None:
            return False
        elif card == TWO:
            self.panel.record(action("play", self._player, *lead, card))
        elif trick:
            self.panel.record(action("play", self._player, *(card,) * trick.size))
        else:
            # Tried now, so that a wrong card is refused as it is pressed and the rest are kept.
            self.panel.night.apply(action("play", self._player, *lead, card))
            self._lead.set((*lead, card))
            return True
        self._lead.clear()
        return True

    def advice(self) -> Text:
        return self.help if self._host.state.playing.trick else say("help-lead")

    def back(self) -> bool:
        return self._lead.back()

    def refill(self, cards: Sequence[str]) -> None:
        """A lead that was undone. Any other play was a single press."""
        if self._host.state.playing.trick is None and cards[0] != TWO:
            for size in range(1, len(cards) + 1):
                self._lead.set(tuple(cards[:size]))
