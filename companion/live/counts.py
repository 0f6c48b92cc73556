"""Verdicts and counts, which are the same in every game and run one after another."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from companion.base.loop import Job, Loop, Timer
from companion.base.ports import CountPlan, CountStyle
from companion.base.words import Player, Text, say
from companion.engine.action import COUNT
from companion.engine.history import Entry
from companion.engine.table import Table
from companion.live.announcer import Announcer
from companion.live.commands import Command, LiveCommand, PassOverCount, PauseCount, StartCount
from companion.live.menu_settings import SavedChoice
from companion.live.phase import Automatic, Phase
from companion.live.recorder import Recorder

Seconds = Mapping[int, int]
"""By player id, in seat order."""

_REMIND_EVERY = 20.0
_TICK, _END = 0.04, 0.6


def by_length(table: Table, seconds: Seconds) -> dict[int, tuple[Player, ...]]:
    """Who drinks together, the longest drink first."""
    return {
        length: table.each(who for who in seconds if seconds[who] == length)
        for length in sorted(set(seconds.values()), reverse=True)
    }


@dataclass(slots=True)
class DueCount:
    """A count that a line of the record has called for."""

    line: int
    reason: str
    seconds: Seconds
    cut_short: bool
    """By a restart. It is in the record, so the table may simply play on."""


class Verdict(Phase):
    """Who drinks for how long, just before the count.

    The count starts once that has been said, unless the verdict `waits` to be told.
    """

    cut_short = False
    leads_to_a_count = True

    def __init__(self, counts: "CountQueue", seconds: Seconds, reason: str, *, waits: bool) -> None:
        self.seconds = seconds
        self.reason = reason
        self.waits = waits
        self._counts = counts

    @property
    def automatic(self) -> Automatic | None:
        return None if self.waits else Automatic(StartCount())

    def announce(self) -> None:
        groups = by_length(self._counts.table, self.seconds).items()
        who_drinks = (
            say("drinks-too" if place else "drinks", names=players, n=length)
            for place, (length, players) in enumerate(groups)
        )
        then = [say("go-to-count")] if self.waits else self.flourish()
        self._counts.announcer.say(*who_drinks, *then)

    def flourish(self) -> list[Text]:
        """What is said after who drinks."""
        return [say(f"count-{self.reason}")]

    def legal_commands(self, player: Player) -> Iterable[Command]:
        return [StartCount()] if self.waits and player.id in self.seconds else []

    def handle(self, command: LiveCommand) -> None:
        if isinstance(command, StartCount):
            self.start()
        elif isinstance(command, PassOverCount) and self.cut_short:
            self._counts.pass_over()
        else:
            super().handle(command)

    def start(self) -> None:
        self._counts.start()


class Counting(Phase):
    """A count while it runs.

    The speaker keeps the time and calls back, so the number shown is the number heard.
    """

    leads_to_a_count = True

    def __init__(self, counts: "CountQueue", seconds: Seconds, reason: str) -> None:
        self.seconds = seconds
        self.reason = reason
        self.length = max(seconds.values())
        self.number = 0
        self._counts = counts
        self._announcer = counts.announcer
        self._asked_to_pause = False
        self._held_up = False
        self._reminder: Timer | None = None
        chimes = frozenset(seconds.values()) - {self.length}
        plan = CountPlan(self.length, chimes, CountStyle(counts.style.value))
        self._announcer.counting = True
        self._announcer.speaker.start_count(plan, self._beat, lambda: counts.act(self._over))

    @property
    def paused(self) -> bool:
        return self._asked_to_pause or self._held_up

    @property
    def left(self) -> dict[int, int]:
        """Each drinker's seconds to come, the one that is running included."""
        gone = max(0, self.number - 1)
        return {who: max(0, seconds - gone) for who, seconds in self.seconds.items()}

    @property
    def drinkers(self) -> tuple[Player, ...]:
        """Those whose time is not up, and who have not left."""
        left = self.left
        return tuple(player for player in self._counts.table.players if left.get(player.id))

    def handle(self, command: LiveCommand) -> None:
        if not isinstance(command, PauseCount):
            return super().handle(command)
        self._pause(asked=not self._asked_to_pause, held_up=self._held_up)
        if self._asked_to_pause:
            self._announcer.say(say("paused"))
        return None

    def hold_up(self, held_up: bool) -> None:
        """Wait while the menu is open."""
        self._pause(asked=self._asked_to_pause, held_up=held_up)

    def stop(self) -> None:
        self._forget_reminder()
        self._announcer.counting = False
        self._announcer.speaker.stop_count()
        self._announcer.outputs.counted(None)

    def _pause(self, *, asked: bool, held_up: bool) -> None:
        was_paused = self.paused
        self._asked_to_pause, self._held_up = asked, held_up
        self._announcer.counting = not self.paused
        if self.paused and not was_paused:
            self._announcer.speaker.pause_count()
            self._remind_later()
        elif was_paused and not self.paused:
            self._forget_reminder()
            self._announcer.speaker.resume_count()

    def _remind_later(self) -> None:
        def remind() -> None:
            if not (self._announcer.speech.busy or self._announcer.room_is_empty):
                self._announcer.say(say("paused"))
            self._remind_later()

        counts = self._counts
        self._reminder = counts.loop.call_later(_REMIND_EVERY, lambda: counts.act(remind))

    def _forget_reminder(self) -> None:
        if self._reminder:
            self._reminder.cancel()

    def _beat(self, number: int) -> None:
        self.number = number
        self._announcer.outputs.counted(number)
        self._buzz_if_silent(_TICK)
        self._counts.act(self._announcer.wake)

    def _over(self) -> None:
        self._buzz_if_silent(_END)
        self._counts.finish()

    def _buzz_if_silent(self, seconds: float) -> None:
        if not self._announcer.speaker.audible:
            self._announcer.outputs.buzz(seconds)


class CountQueue:
    """The counts that are due, of which the first may be running."""

    def __init__(
        self,
        recorder: Recorder,
        announcer: Announcer,
        style: SavedChoice[str],
        loop: Loop,
        act: Callable[[Job], None],
    ) -> None:
        self.announcer = announcer
        self.style = style
        self.loop = loop
        self.act = act
        self.running: Counting | None = None
        self.heard: list[DueCount] = []
        """The latest two to have started, the older first."""
        self._recorder = recorder
        self._queue: deque[DueCount] = deque()
        self._verdict: Verdict | None = None

    @property
    def table(self) -> Table:
        return self._recorder.history.night.table

    @property
    def first(self) -> DueCount | None:
        """The one that is running, or is next to."""
        return self._queue[0] if self._queue else None

    @property
    def waiting(self) -> list[DueCount]:
        """Those that have not started."""
        return list(self._queue)[bool(self.running) :]

    @property
    def gave_the_verdict(self) -> bool:
        """False if the game gave its own, before the running count's line was saved."""
        return self._verdict is not None

    @property
    def phase(self) -> Phase | None:
        while self._queue and not self._still_to_drink():
            self.finish()
        if self.running or not self._queue:
            return self.running
        due, seconds = self._queue[0], self._still_to_drink()
        if self._verdict is None or self._verdict.seconds != seconds:
            self._verdict = Verdict(self, seconds, due.reason, waits=due.cut_short)
            self._verdict.cut_short = due.cut_short
        return self._verdict

    def add(self, entry: Entry, *, cut_short: bool = False) -> None:
        for event in entry.events:
            if event.kind == COUNT:
                seconds = dict(zip(event.who, event.amounts, strict=True))
                self._queue.append(DueCount(entry.line, event.note, seconds, cut_short))

    def start(self) -> None:
        due = self._queue[0]
        self.heard = [*self.heard[-1:], due]
        self.running = Counting(self, self._still_to_drink(), due.reason)

    def pass_over(self) -> None:
        while self._queue and self._queue[0].cut_short:
            self.finish()

    def renumber(self, old_line: int, line: int) -> None:
        """A line has been undone and saved again, perhaps behind one with a count of its own."""
        for due in (*self._queue, *self.heard):
            if due.line == old_line:
                due.line = line
        if not self._queue:
            self._recorder.mark_heard(line)
        first = self.first
        waiting = sorted(self.waiting, key=lambda due: due.line)
        self._queue = deque([*list(self._queue)[: bool(self.running)], *waiting])
        if self._queue and self._queue[0] is not first:
            self._verdict = None

    def finish(self) -> None:
        line = self._queue.popleft().line
        self._stop()
        if all(due.line != line for due in self._queue):
            self._recorder.mark_heard(line)

    def drop(self, line: int | None = None) -> None:
        """Forget the counts of a line that was undone, or all of them."""
        kept = deque(due for due in self._queue if line not in (None, due.line))
        if self._queue and (not kept or kept[0] is not self._queue[0]):
            self._stop()
        self.heard = [due for due in self.heard if line not in (None, due.line)]
        self._queue = kept

    def _still_to_drink(self) -> Seconds:
        """O15 holds for every game: what a leaver still had to drink is dropped."""
        reached, seated = self.running.number if self.running else 0, self.table.ids
        return {
            who: n for who, n in self._queue[0].seconds.items() if who in seated and n >= reached
        }

    def _stop(self) -> None:
        if self.running:
            self.running.stop()
        self.running = self._verdict = None
