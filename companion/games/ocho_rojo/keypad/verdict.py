"""The turn's own verdict. The turn stays open until its count starts."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING

from companion.base.words import Text, say
from companion.engine.action import action
from companion.games.ocho_rojo.keypad.split import Split, even_shares
from companion.keypad.screens.verdict import Verdict

if TYPE_CHECKING:
    from companion.games.ocho_rojo.keypad.host import OchoRojoHost


class TurnVerdict(Verdict):
    def __init__(self, host: OchoRojoHost) -> None:
        super().__init__(host.panel, host.seconds, "turn", self._count, waits=host.panel.rewound)
        self._host = host

    def flourish(self) -> list[Text]:
        most = self._host.round.number("max-seconds")
        return [say("maximum")] if most in self.seconds.values() else []

    def back(self) -> bool:
        host = self._host
        if host.decided:
            host.decided = False
            return True
        picks = self._even_split()
        for _ in picks:
            self.panel.undo()
        if picks and isinstance(split := host.screen(), Split):
            split.refill_even(picks)
        return bool(picks)

    def _even_split(self) -> list[int]:
        """Who was picked, if the latest lines are those that one GO saves for even shares."""
        latest = reversed(self.panel.scribe.history.entries)
        gives = [e.events[-1] for e in takewhile(lambda e: e.action.verb == "give", latest)][::-1]
        shares = [(give.who[0], give.amounts[0]) for give in gives]
        picks = [who for who, _ in shares]
        even = even_shares(2 * self._host.round.turn.total, picks)
        return picks if shares == list(even.items()) else []

    def _count(self) -> None:
        self.panel.record(action("count"))
        self.panel.counts.start()
