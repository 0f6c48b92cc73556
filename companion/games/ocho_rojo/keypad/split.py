"""O6: handing out a Wild Draw Four."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import Player, Text, say, show
from companion.engine.action import Refusal, action
from companion.keypad.screen import Draft, Screen, toggled
from companion.keypad.view import View, seat_item, seats

if TYPE_CHECKING:
    from companion.games.ocho_rojo.keypad.host import OchoRojoHost

_MOST_DIGITS = 3


def even_shares(seconds: int, picks: Sequence[int]) -> dict[int, int]:
    """The odd seconds go one each to those picked first."""
    each, odd = divmod(seconds, len(picks) or 1)
    return {who: each + (place < odd) for place, who in enumerate(picks)}


@dataclass(frozen=True, slots=True)
class _Shares:
    picks: tuple[int, ...] = ()
    exact: bool = False
    digits: str = ""
    asked: bool = False


class Split(Screen):
    help = say("help-split")

    def __init__(self, host: OchoRojoHost) -> None:
        super().__init__(host.panel)
        self._host = host
        self._draft = Draft(_Shares())

    @property
    def _left(self) -> int:
        return self._host.round.turn.unshared

    @property
    def _exact(self) -> bool:
        return self._draft.now.exact or self._left < 2 * self._host.round.turn.total

    @property
    def _drawer(self) -> Player:
        who = self._host.round.turn.splitter
        assert who is not None
        return self.table.player(who)

    def _pending(self) -> dict[int, int]:
        draft = self._draft.now
        if self._exact:
            return dict.fromkeys(draft.picks, int(draft.digits or 0))
        return even_shares(self._left, draft.picks)

    def view(self) -> View:
        draft, pending, game = self._draft.now, self._pending(), self._host.state
        if draft.asked:
            lines = (show("drop-detail"),)
            return View(show("hint-drop"), big=show("drop", n=self._left), lines=lines)
        others = [player for player in self.table.players if player != self._drawer]
        owed = {p.id: game.latest.turn.owed.get(p.id, 0) + pending.get(p.id, 0) for p in others}
        # By the house's maximum alone, so that a player's own is not given away.
        wasted = sum(max(0, n - game.latest.number("max-seconds")) for n in owed.values())
        left = max(0, self._left - sum(pending.values()))
        return View(
            self._hint(),
            show("left-short", n=left) if wasted else show("left", name=self._drawer, n=left),
            corner=show("wasted", n=wasted) if wasted else "",
            items=tuple(seat_item(p, owed[p.id] or "", marked=p.id in pending) for p in others),
            lights=seats(self.table.each(pending) or [self._drawer]),
        )

    def _hint(self) -> Text:
        picked = bool(self._draft.now.picks)
        if self._exact:
            return show("hint-exact-seconds" if picked else "hint-exact-pick")
        return show("hint-split-picked" if picked else "hint-split")

    def shown(self) -> None:
        if not self.seen:
            self.panel.say(say("hand-out", name=self._drawer, n=self._left))

    def press(self, key: Key) -> bool:
        draft = self._draft.now
        if key is Key.GO:
            return self._go()
        if key is Key.PLUS4 and not self._exact:
            self._draft.set(_Shares(exact=True))
        elif self._exact and draft.picks and key.digit is not None:
            if len(draft.digits) == _MOST_DIGITS:
                return False
            self._draft.set(replace(draft, digits=draft.digits + key))
        elif player := self.picked(key):
            self.pick(player)
        else:
            return False
        return True

    def pick(self, player: Player) -> None:
        if player == self._drawer:
            raise Refusal("not-yourself")
        picks = (player.id,) if self._exact else toggled(self._draft.now.picks, player.id)
        self._draft.set(_Shares(picks, self._exact))

    def back(self) -> bool:
        return self._draft.back()

    def advice(self) -> Text:
        return say("help-exact") if self._exact and self._draft.now.picks else self.help

    def refill_even(self, picks: Sequence[int]) -> None:
        self._draft.clear()
        for who in picks:
            self.pick(self.table.player(who))

    def refill_exact(self, who: int, seconds: int) -> None:
        if not self._exact:
            self._draft.set(_Shares(exact=True))
        for length in range(len(str(seconds)) + 1):
            self._draft.set(_Shares((who,), True, str(seconds)[:length]))

    def _go(self) -> bool:
        draft, pending = self._draft.now, self._pending()
        if any(pending.values()):
            self._draft.set(replace(draft, digits=""))  # as a refusal should leave it
            for who, share in pending.items():
                if share:
                    self.panel.record(action("give", self.table.player(who), share))
            self._draft.clear()
        elif pending:
            return False
        elif self._exact or draft.asked:
            self.panel.aside(say("dropped", n=self._left))
            self._host.decide()
        else:
            self._draft.set(_Shares(asked=True))
            self.panel.say(say("drop", n=self._left))
        return True
