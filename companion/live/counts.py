"""Verdicts and counts, which are the same in every game and run one after another."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from companion.core.loop import Job
from companion.core.night import Night
from companion.core.ports import CountPlan, CountStyle, Effect
from companion.core.seats import Seats
from companion.core.words import Player, Text, Value, page, say, show, term
from companion.live.announcer import Announcer
from companion.live.asks import Ask, Automatic, Option, Result
from companion.live.board import Count
from companion.live.line import Line, Seconds
from companion.live.menu_settings import SavedChoice
from companion.live.questions import GO
from companion.live.recorder import Recorder
from companion.live.steps import Do, Say

_TICK, _END = 0.04, 0.6
_EVERYBODY = 3
"""As long to say as so many names."""


def by_length(seats: Seats, seconds: Seconds) -> dict[int, tuple[Player, ...]]:
    """Who drinks together, the longest drink first."""
    return {
        length: seats.each(who for who in seconds if seconds[who] == length)
        for length in sorted(set(seconds.values()), reverse=True)
    }


def briefly(seats: Seats, players: tuple[Player, ...]) -> Value:
    """These players, as "everybody" or "everybody but Cy" where that is shorter."""
    rest = tuple(player for player in seats.players if player not in players)
    if len(players) < _EVERYBODY + len(rest):
        return players
    return term("everybody-but", names=rest) if rest else term("everybody")


def who_drinks(seats: Seats, seconds: Seconds) -> Iterator[Text]:
    for length, players in by_length(seats, seconds).items():
        yield say("drinks", names=briefly(seats, players), n=length)


def verdict(seats: Seats, count: Count, start: Result, moment: Hashable, *first: Text) -> Ask:
    """Who drinks for how long. The count starts once that has been said, or at GO."""
    return Ask(
        "verdict",
        options=[Option(page("start-count"), start, GO)],
        moment=(moment, *count.seconds.items()),
        count=count,
        hint=show("hint-verdict"),
        spoken=(*first, *who_drinks(seats, count.seconds), Effect.CUPS),
        help=say("help-verdict"),
        automatic=Automatic("start-count"),
    )


@dataclass(frozen=True, slots=True)
class Due:
    """What is still to be drunk of a count that a line of the record has called for."""

    line: Line
    reason: str
    seconds: Seconds


class Counts:
    """The counts that are due, of which the first may be running.

    What is due is what the lines in force call for, less what has been counted for them. So it is
    right after any undo or correction. The speaker keeps the time and calls back, so the number
    shown is the number heard.
    """

    def __init__(
        self, recorder: Recorder, announcer: Announcer, style: SavedChoice[str], changed: Job
    ) -> None:
        self.running: Due | None = None
        self.timer = 0
        """The seconds of a bare timer, while one runs. No line of the record calls for it."""
        self.number = 0
        self.heard: list[Due] = []
        """The latest two to have started, the older first."""
        self._recorder = recorder
        self._announcer = announcer
        self._style = style
        self._changed = changed
        self._lines: list[Line] = []
        self._cut_short: list[Line] = []
        """By a restart. They are in the record, so the table may simply play on."""
        self._passed_over: dict[Line, dict[str, Seconds]] = {}
        """With what had been drunk for each."""
        self._called_for: Seconds = {}
        self._asked_to_pause = self.paused = False

    @property
    def sounding(self) -> bool:
        return bool(self.running or self.timer) and not self.paused

    @property
    def due(self) -> list[Due]:
        """The one that is running comes first."""
        return [self.running, *self.waiting] if self.running else self.waiting

    @property
    def waiting(self) -> list[Due]:
        running = self.running and (self.running.line, self.running.reason)
        lines = sorted(self._lines, key=lambda line: line.entry.line)
        owed = (Due(line, why, self._owed(line, why)) for line in lines for why in line.counts)
        return [due for due in owed if due.seconds and (due.line, due.reason) != running]

    def add(self, line: Line, *, cut_short: bool = False) -> None:
        """It has been saved, for the first time or again."""
        if line.counts and line not in self._lines:
            self._lines.append(line)
            self._cut_short += [line] * cut_short

    def hold_up(self, held_up: bool) -> bool:
        """A count waits while the menu is open. True if that has paused or resumed it."""
        if not (self.running or self.timer) or self.paused == (held_up or self._asked_to_pause):
            return False
        self.paused, speaker = not self.paused, self._announcer.speaker
        speaker.pause_count() if self.paused else speaker.resume_count()
        return True

    def follow(self) -> None:
        """Call after every change to the record."""
        if running := self.running:
            line, reason = running.line, running.reason
            still_drinking = any(n >= self.number for n in self._owed(line, reason).values())
            if not still_drinking or line.counts[reason] != self._called_for:
                self.stop()
        if self._lines != (lines := list(dict.fromkeys(due.line for due in self.due))):
            self._lines = lines
            self._cut_short = [line for line in self._cut_short if line in lines]
            unheard = min((line.entry.line for line in lines), default=self._recorder.lines + 1)
            self._recorder.mark_heard(unheard - 1)

    def ask(self, me: Player | None) -> Ask | None:
        """The verdict or the count, if one is due."""
        if self.timer:
            return self._counting(Count({}, "timer", timer=self.timer), "timer", me)
        if not (due := next(iter(self.due), None)):
            return None
        seats, moment = self._night.seats, (due.line.serial, due.reason)
        if self.running:
            seated = {who: n for who, n in due.seconds.items() if who in seats.ids}
            return self._counting(Count(seated, due.reason), moment, me)
        reason = say("count-more" if due.reason in due.line.drunk else f"count-{due.reason}")
        ask = verdict(seats, Count(due.seconds, due.reason), Do(self.start), moment, reason)
        if due.line not in self._cut_short:
            return ask
        return replace(
            ask,
            hint=show("hint-offer-count"),
            spoken=(*ask.spoken[:-1], say("go-to-count")),
            automatic=None,
            gives_way=Do(self._pass_over),
        )

    def start(self) -> None:
        if self.running or self.timer or not self.waiting:
            return
        self.running = due = self.waiting[0]
        self.heard = [*self.heard[-1:], due]
        self._called_for = due.line.counts[due.reason]
        length = max(due.seconds.values())
        self._sound(length, frozenset(due.seconds.values()) - {length})

    def offer_again(self) -> None:
        """The press that passed over them has turned out to be no card."""
        for line, drunk in self._passed_over.items():
            line.drunk = drunk
            self.add(line, cut_short=True)

    def start_timer(self, seconds: int) -> None:
        """In place of whatever is being counted. What is still owed of that comes after it."""
        self.stop()
        self.timer = seconds
        self._sound(seconds, frozenset())

    def stop(self) -> None:
        if self.running:
            drunk = self.running.line.drunk.setdefault(self.running.reason, {})
            for who, seconds in self.running.seconds.items():
                drunk[who] = drunk.get(who, 0) + min(seconds, self.number)
        elif not self.timer:
            return
        self.running, self.timer, self._asked_to_pause, self.paused = None, 0, False, False
        self._announcer.speaker.stop_count()
        self._announcer.outputs.counted(None)

    def clear(self) -> None:
        self.stop()
        self._lines, self._cut_short, self.heard = [], [], []

    @property
    def _night(self) -> Night:
        return self._recorder.history.night

    def _counting(self, count: Count, moment: Hashable, me: Player | None) -> Ask:
        label = page("resume-count" if self.paused else "pause-count")
        return Ask(
            "count",
            options=[] if me else [Option(label, Do(self._pause), GO, "pause")],
            moment=moment,
            count=replace(count, number=self.number, paused=self.paused),
            hint=show("hint-paused" if self.paused else "hint-count"),
            help=say("help-count"),
        )

    def _sound(self, seconds: int, chimes: frozenset[int]) -> None:
        self.number, plan = 0, CountPlan(seconds, chimes, CountStyle(self._style.value))
        self._announcer.speech.hush()
        self._announcer.speaker.start_count(plan, self._beat, self._over)

    def _owed(self, line: Line, reason: str) -> Seconds:
        """A new game drops the last one's counts, and O15 drops a leaver's in every game."""
        night, drunk = self._night, line.drunk.get(reason, {})
        this_game = line.entry.night.games_started == night.games_started
        if not (line.saved and this_game) or line.action.verb == "game":
            return {}
        owed = {who: n - drunk.get(who, 0) for who, n in line.counts.get(reason, {}).items()}
        return {who: n for who, n in owed.items() if n > 0 and who in night.seats.ids}

    def _pause(self) -> Say | None:
        self._asked_to_pause = not self._asked_to_pause
        return Say(say("paused")) if self._asked_to_pause else None

    def _pass_over(self) -> None:
        self._passed_over = {line: line.drunk for line in self._cut_short}
        for line in self._cut_short:
            line.drunk = line.counts

    def _beat(self, number: int) -> None:
        self.number = number
        self._announcer.outputs.counted(number)
        self._buzz_if_silent(_TICK)
        self._announcer.wake()
        self._changed()

    def _over(self) -> None:
        self._buzz_if_silent(_END)
        self.stop()
        self._changed()

    def _buzz_if_silent(self, seconds: float) -> None:
        if not self._announcer.speaker.audible:
            self._announcer.outputs.buzz(seconds)
