"""Lazy Bitch calls, which come from all sides at once and are gathered into one penalty."""

from collections.abc import Callable

from companion.engine.action import Refusal, action
from companion.engine.history import Entry
from companion.games.ocho_rojo.rules import RULES
from companion.games.ocho_rojo.rules.penalties import COUNT_ALONG_BY, LAZY
from companion.live.commands import Accuse
from companion.live.counts import Verdict
from companion.live.turn import TurnContext


class LazyCalls:
    """The calls for the count that was heard.

    The rules judge a call by the latest count in the record, which may be a penalty's that is still
    to come. So a call is saved ahead of any such count, and in one line with the other calls.
    """

    def __init__(self, table: TurnContext) -> None:
        self._table = table
        self._judged: tuple[Entry, frozenset[int]] | None = None

    @property
    def called(self) -> frozenset[int]:
        """Those whose penalty is still to come."""
        waiting = self._table.counts.waiting
        return frozenset(who for due in waiting if due.reason == LAZY for who in due.seconds)

    @property
    def suspects(self) -> frozenset[int]:
        """Who should have counted. Those who have been called stay among them."""
        if self._table.night.state(RULES).latest.turn.open:
            return frozenset()
        heard, _ = self._after_the_count_that_was_heard()
        if self._judged is None or self._judged[0] is not heard:  # once for all the phones
            night = heard.night
            calls = {p.id: action("penalty", LAZY, p) for p in night.table.players}
            self._judged = (heard, frozenset(w for w in calls if not night.objection(calls[w])))
        return self._judged[1].intersection(self._table.night.table.ids) - self._just_drank

    def make(self, call: Accuse, already_called: Callable[[Accuse], None]) -> None:
        table, seats = self._table, self._table.night.table
        round = table.night.state(RULES).latest
        if round.turn.open:  # the call would close the turn
            raise Refusal("too-late")
        paying = table.counts.running
        done = self.called.union(paying.seconds if paying and paying.reason == LAZY else ())
        accused = [who for who in call.who if who not in done]
        if not accused:
            already_called(call)
            return
        if drank := [who for who in accused if who in self._just_drank - round.excused]:
            raise Refusal("was-drinking", name=seats.player(drank[0]))
        _, to_come = self._after_the_count_that_was_heard()
        # Somebody who joined after that penalty cannot be named in a line ahead of it.
        seated = to_come.night.table.ids if to_come else ()
        guilty = [who for who in accused if who in seated and who not in round.excused]
        if to_come and guilty:
            self._gather(guilty, to_come)
            accused = [who for who in accused if who not in guilty]
        if accused:
            table.carry_out(action("penalty", LAZY, *seats.each(accused)))

    def _gather(self, accused: list[int], to_come: Entry) -> None:
        table, seats = self._table, to_come.night.table
        first = {who for event in to_come.events if event.kind == LAZY for who in event.who}
        merges = to_come.action.words[:1] == (LAZY,)
        everyone = [player for player in seats.players if player.id in first.union(accused)]
        was_a_verdict = isinstance(table.phase, Verdict)
        table.editor.insert(action("penalty", LAZY, *everyone), to_come, replacing=merges)
        if was_a_verdict:  # which is now out of date
            table.announcer.speech.hush()

    @property
    def _just_drank(self) -> frozenset[int]:
        """Until a penalty's count reaches three, a call is about the count before it."""
        counts = self._table.counts
        if counts.running and counts.running.number < COUNT_ALONG_BY and len(counts.heard) == 2:
            return frozenset(counts.heard[0].seconds if counts.running.reason == LAZY else ())
        return frozenset()

    def _after_the_count_that_was_heard(self) -> tuple[Entry, Entry | None]:
        """The last entry before any penalty whose count is still to come, and that penalty's."""
        history = self._table.history
        lines = [due.line for due in self._table.counts.waiting if due.reason != "turn"]
        at = len(history.entries) - 1
        while lines and history.entries[at].line >= lines[0]:
            at -= 1
        return history.entries[at], history.entries[at + 1] if lines else None
