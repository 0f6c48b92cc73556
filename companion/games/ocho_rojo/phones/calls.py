"""What a player can do whatever the turn has come to: a Lazy Bitch, TCB and their own limit."""

from collections.abc import Iterator
from functools import partial

from companion.base.words import Player, term
from companion.engine.action import action
from companion.engine.night import Night
from companion.games.ocho_rojo.keypad.host import OchoRojoHost
from companion.games.ocho_rojo.rules.penalties import LAZY
from companion.keypad.panel import Panel
from companion.keypad.screens.count import Count
from companion.keypad.screens.verdict import Verdict
from companion.phones.presenter import accuse, allowed, record
from companion.phones.views import Button, Field, Group, Moment, page


class Calls:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._callable: tuple[Night, set[int]] | None = None
        self._lined_up: tuple[Moment, Count | None, set[int], int] | None = None

    def offers(self, host: OchoRojoHost, me: Player, moment: Moment) -> Iterator[Group]:
        turn = host.round.turn
        # While a turn is open it is too late, and the call would close it.
        if not turn.open:
            yield from self._lazy(me, moment)
        if not host.round.over and me.id not in turn.excused:
            excuse = partial(record, self._panel, action("tcb", me))
            button = Button("tcb", page("tcb", what=term("tcb")), excuse)
            yield Group("tcb", moment, (button,), place="more")
        limit = host.state.limits.get(me.id)
        label = page("limit-is", n=limit) if limit else page("limit")
        field = Field("limit", label, partial(self._limit, me), page("save"), 2, digits=True)
        yield Group("own", (), (field,), place="more")

    def _lazy(self, me: Player, moment: Moment) -> Iterator[Group]:
        panel, count = self._panel, self._panel.counts.running
        suspects, since = self._line_up(moment)
        events = (e for entry in panel.scribe.history.entries[since:] for e in entry.events)
        called = {who for event in events if event.kind == LAZY for who in event.who}
        shown = suspects & (self._could_be_lazy() | called) - {me.id}
        if players := [player for player in panel.night.table.players if player.id in shown]:
            buttons, title = (
                accuse(panel, players, self._call, called),
                page("call-lazy", what=term(LAZY)),
            )
            counting = count is not None and me.id not in count.seconds
            yield Group("lazy", moment, buttons, title, place="main" if counting else "tray")

    def _line_up(self, moment: Moment) -> tuple[set[int], int]:
        """Who should have counted in the latest count to be heard, and how long the record was.

        The rules go by the latest count to be called for, which may be a penalty's, still to come.
        """
        panel, count = self._panel, self._panel.counts.running
        if self._lined_up and self._lined_up[0] == moment:
            _, heard, suspects, since = self._lined_up
            if count is heard if count else isinstance(panel.table_screen, Verdict):
                return suspects, since
        suspects = self._could_be_lazy().difference(count.seconds if count else ())
        since = len(panel.scribe.history.entries)
        self._lined_up = (moment, count, suspects, since)
        return suspects, since

    def _could_be_lazy(self) -> set[int]:
        """Worked out once for all the phones, and not again at each second of a count."""
        panel, night = self._panel, self._panel.night
        if self._callable is None or self._callable[0] is not night:
            ids = {p.id for p in night.table.players if allowed(panel, action("penalty", LAZY, p))}
            self._callable = (night, ids)
        return self._callable[1]

    def _call(self, player: Player) -> None:
        record(self._panel, action("penalty", LAZY, player))

    def _limit(self, me: Player, typed: str) -> None:
        record(self._panel, action("limit", me, typed.strip().lstrip("0") or "off"))
