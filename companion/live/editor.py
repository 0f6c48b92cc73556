"""Every change to the night in play, as moves that can be undone."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from companion.core.action import Action, NotBeforeTheNextDeal, Refusal, action
from companion.core.grammar import Malformed
from companion.core.history import Entry
from companion.core.night import Night, Outcome
from companion.core.record_line import parse, standard, write
from companion.core.seats import Seats
from companion.core.words import Text, term
from companion.live.line import Line
from companion.live.recorder import Recorder
from companion.live.steps import Mark, Rewrite
from companion.storage import Preferences

_MOVES_KEPT = 500
"""Older ones are worked out from the record, as they are after a restart."""
_WAITING, _SPANS = "deferred", "moves"
_SPANS_KEPT = 20


@dataclass(eq=False)
class Move:
    """One thing that somebody did, with all that the box did because of it."""

    start: int
    """How many lines it left as they were."""
    saved: dict[Line, Entry | None] = field(default_factory=dict)
    """Those that stood after them before the move, and how they were ruled if that is known."""
    waiting: list[Line] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    """Those that it added."""
    marks: dict[Hashable, object] = field(default_factory=dict)
    """What those that it set were before, with None for one that was not set."""
    due: list[Line] = field(default_factory=list)
    """Those whose counts were still to be drunk, which it may have dropped."""
    name: Text | None = None
    who: int | None = None
    """The player whose move it was."""
    recalled: bool = False
    serial: int = field(default_factory=count().__next__)

    @property
    def what(self) -> Text:
        if self.lines and not self.saved:
            *_, last = (line for line in self.lines if line.at == self.lines[0].at)
            last = self.lines[0] if self.recalled else last
            return term(f"line-{last.action.verb}")
        return self.name or term("line-correction")


def forget_the_latest_night(preferences: Preferences) -> None:
    """It has been deleted, and some of its lines may be kept here too."""
    for key in (_WAITING, _SPANS):
        if preferences.get(key):
            preferences.set(key, [])


class Editor:
    """The lines in force, those that wait for a count or the next deal, and the marks.

    The journal only grows, so a line is changed or taken out of the middle by undoing back to it
    and saving the later ones again. An undo does the same, back to how its move found them.
    """

    def __init__(
        self,
        recorder: Recorder,
        preferences: Preferences,
        must_wait: Callable[[Action, Night], bool],
        typed_for: Callable[[Entry], Iterable[Sequence[Mark]]],
    ) -> None:
        self.lines: list[Line] = []
        self.waiting: list[Line] = []
        self.marks: dict[Hashable, object] = {}
        self.moves: deque[Move] = deque(maxlen=_MOVES_KEPT)
        self.just_saved: list[Line] = []
        """For the live table to empty."""
        self._recorder = recorder
        self._preferences = preferences
        self._must_wait = must_wait
        self._typed_for = typed_for

    @property
    def night(self) -> Night:
        return self._recorder.history.night

    @property
    def expected(self) -> Night:
        """The night as it will be once the waiting lines are saved, latecomers aside."""
        night = self.night
        for line in self.waiting:
            with suppress(Refusal):
                night = night.apply(line.action).night
        return night

    @property
    def latecomers(self) -> list[Line]:
        return [line for line in self.waiting if line.action.verb == "join"]

    @property
    def expected_seats(self) -> Seats:
        """With the latecomers who are down for the next deal."""
        seats = self.night.seats
        for line in self.latecomers:
            with suppress(Refusal):
                seats = seats.with_newcomer(line.action.words[0])
        return seats

    def before(self, line: Line) -> Night:
        """The night that a line in force was played on."""
        place = self._place(line)
        return self.lines[place - 1].entry.night if place else self.night.book.empty_night()

    # Making a move

    def begin(self, who: int | None, due: Iterable[Line]) -> Move:
        move = Move(len(self.lines), waiting=list(self.waiting), due=list(due), who=who)
        self.moves.append(move)
        return move

    def open_night(self, actions: Iterable[Action]) -> None:
        """The first lines, which are nobody's move."""
        for each in actions:
            self.add(Move(0), each, float("-inf"))

    def check(self, steps: Iterable[object]) -> None:
        """Raise `Refusal` or `Malformed` now, so that half a move is never made."""
        night = self.night
        for step in steps:
            if isinstance(step, Rewrite) and step.first.saved:
                night = self.before(step.first)
            for each in step.lines if isinstance(step, Rewrite) else [step]:
                if isinstance(each, Line):
                    with suppress(Refusal):
                        night = self._outcome(night, each.action).night
                elif isinstance(each, Action):
                    each = standard(each, night.book, night.mode)
                    if each.verb == "join":
                        self.expected_seats.with_newcomer(each.words[0])
                    with suppress(NotBeforeTheNextDeal):
                        night = night.apply(each).night

    def add(self, move: Move, action: Action, at: float) -> Line:
        """Save the action, or hold it back."""
        night = self.night
        latest = self._recorder.history.latest
        line = Line(standard(action, night.book, night.mode), latest, at=at, by=move.who)
        move.lines.append(line)
        if self._offer(line):  # it needs what its own move has held back, so that cannot wait
            for held in [each for each in move.lines if each in self.waiting]:
                with suppress(Refusal):
                    self._save(held, self._outcome(self.night, held.action))
                    self.waiting.remove(held)
            self._offer(line)
        return line

    def mark(self, move: Move, mark: Mark) -> None:
        move.marks.setdefault(mark.key, self.marks.get(mark.key))
        move.name = move.name or mark.what
        move.who = mark.who if move.who is None else move.who
        self._set({mark.key: mark.value})

    def rewrite(self, move: Move, rewrite: Rewrite, at: float) -> None:
        """In silence, since the table has heard most of it before."""
        move.name = rewrite.what
        if rewrite.first.saved:
            move.start = self._place(rewrite.first)
            move.saved = {line: line.entry for line in self._unsave(move.start)}
        else:
            self.waiting.remove(rewrite.first)
        for each in rewrite.lines:
            if isinstance(each, Action):
                line = self.add(move, each, at)
                line.told = True
                if rewrite.first not in rewrite.lines:  # what is drunk for one is drunk for both
                    line.drunk = rewrite.first.drunk
            else:
                self._offer(each)

    def release(self) -> Text | None:
        """Save what need wait no longer. Returns why a line had to be dropped, if one had."""
        waiting, self.waiting = self.waiting, []
        refusals = [self._offer(line) for line in waiting]
        return next(filter(None, refusals), None)

    # Undoing one

    @property
    def latest_move(self) -> Move | None:
        """What `undo` would take back."""
        if not self.moves:
            self._recall()
        return self.moves[-1] if self.moves else None

    def undo(self, move: Move) -> None:
        """Take back the latest move, or one that only set marks of its own."""
        let_through = move is self.moves[-1] and any(line.saved for line in move.waiting)
        self.moves.remove(move)
        self._set(move.marks)
        if move.marks and not (move.lines or move.saved or let_through):
            return
        # What the box has since saved for an earlier move, such as a count, stays.
        before = (*move.lines, *move.saved, *move.waiting)
        later = [line for line in (*self.lines[move.start :], *self.waiting) if line not in before]
        self._unsave(move.start)
        self.waiting = []
        for line, was in move.saved.items():
            if was:  # it keeps its outcome, whatever today's rules would make of it
                line.action = was.action
                self._save(line, Outcome(was.night, was.events, was.warnings))
            else:
                with suppress(Refusal):
                    self._save(line, self._outcome(self.night, line.action))
        for line in (*move.waiting, *later):
            self._offer(line)

    def _recall(self) -> None:
        """Work out from the record what the latest move must have been."""
        last = self.lines[-1] if self.lines else None
        if last and self.waiting and self.waiting[-1].entry.line >= last.entry.line:
            self.moves.append(
                Move(len(self.lines), waiting=self.waiting[:-1], lines=self.waiting[-1:])
            )
        elif last and last.entry.night.mode:  # the lines that open a night are nobody's move
            start, replaced = self._span()
            for marks in () if replaced else self._typed_for(self.lines[start].entry):
                press = Move(start)
                for mark in marks:
                    self.mark(press, mark)
                self.moves.append(press)
            lines = self.lines[start:]
            self.moves.append(
                Move(start, dict.fromkeys(replaced), list(self.waiting), lines, recalled=True)
            )

    # Outlasting a restart

    def load(self, heard: Callable[[Entry], bool]) -> None:
        """Start again from the recorder's history."""
        for line in self.lines:
            line.saved = False
        entries = self._recorder.history.entries
        self.lines = [Line(entry.action, entry, saved=True, told=True) for entry in entries]
        for line in self.lines:
            line.drunk = line.counts if heard(line.entry) else {}
        self.waiting, self.marks, self.just_saved = [], {}, []
        self.moves.clear()

    def restore_waiting(self) -> None:
        """Take up the lines that were waiting in this night, and had not reached its journal."""
        for each in self._stored(_WAITING):
            match each:
                case [str(text), int(number), str(after)]:
                    since = [line.entry for line in self.lines if line.entry.line >= number]
                    written = [write(entry.action) for entry in since]
                    if written[:1] == [after] and text not in written[1:]:
                        self.waiting += self._parsed([text], since[0])

    def take_up(self, waiting: Iterable[Action], marks: Mapping[Hashable, object]) -> None:
        """What was under way when this night was left."""
        self.waiting = [Line(action, self.lines[-1].entry) for action in waiting]
        self.marks = dict(marks)

    def forget_stored(self) -> None:
        """Another night is being played, to whose lines the numbers would not belong."""
        forget_the_latest_night(self._preferences)

    def keep(self, move: Move | None = None) -> None:
        """Store what the record alone does not tell: what waits, and which lines are one move."""
        in_force = self._recorder.history.entries

        def asked_after(line: Line) -> Entry:
            return next((e for e in reversed(in_force) if e.line <= line.entry.line), in_force[0])

        after = [(line, asked_after(line)) for line in self.waiting]
        self._store(_WAITING, [[write(w.action), e.line, write(e.action)] for w, e in after])
        lines = self.lines[move.start :] if move else []
        if move and lines and (move.saved or len(lines) > 1):
            old = [write(line.action) for line in move.saved]
            span = [lines[0].entry.line, write(lines[0].action), len(lines), old]
            self._store(_SPANS, [*self._stored(_SPANS), span][-_SPANS_KEPT:])

    def _span(self) -> tuple[int, list[Line]]:
        """Where the latest move's lines start, and those that it replaced."""
        for span in reversed(self._stored(_SPANS)):
            match span:
                case [int(number), str(text), int(size), list(old)] if 0 < size < len(self.lines):
                    first = self.lines[-size].entry
                    if (first.line, write(first.action)) == (number, text):
                        return len(self.lines) - size, self._parsed(old, first, heard=True)
        return len(self.lines) - 1, []

    def _parsed(self, texts: Iterable[object], after: Entry, *, heard: bool = False) -> list[Line]:
        night, lines = after.night, []
        for text in texts:
            with suppress(Malformed):
                if action := parse(str(text), night.book, night.mode):
                    lines.append(Line(action, after, told=heard, counted=heard))
        return lines

    def _stored(self, key: str) -> list[object]:
        stored = self._preferences.get(key)
        return stored if isinstance(stored, list) else []

    def _store(self, key: str, value: Sequence[object]) -> None:
        if value != self._stored(key):
            self._preferences.set(key, value)

    # The lines

    def _offer(self, line: Line) -> Text | None:
        """Save the line, hold it back, or drop it and return why."""
        line.action = self._by_todays_names(line)
        try:
            outcome = self._outcome(self.night, line.action)
        except NotBeforeTheNextDeal:
            line.told = False
            self.waiting.append(line)
        except Refusal as refusal:
            return refusal.reason
        else:
            if self._must_wait(line.action, outcome.night):
                self.waiting.append(line)
            else:
                self._save(line, outcome)
                self._return_to_chair(line)
        return None

    def _outcome(self, night: Night, action: Action) -> Outcome:
        if action.verb not in night.book.verbs:  # a stored line that could not be read
            raise Refusal("moved-on")
        return night.apply(action)

    def _save(self, line: Line, outcome: Outcome) -> None:
        line.entry, line.saved = self._recorder.add(line.action, outcome), True
        if line.counted:
            line.drunk = line.counts
        self.lines.append(line)
        self.just_saved.append(line)

    def _unsave(self, start: int) -> list[Line]:
        lines = self.lines[start:]
        del self.lines[start:]
        for line in lines:
            self._recorder.undo()
            line.saved = False
        return lines

    def _return_to_chair(self, line: Line) -> None:
        """Somebody who comes back gets their old chair, and so their old place in the order."""
        seats = self.night.seats
        if line.action.verb != "join" or line.told or seats.by_chair == seats.players:
            return
        if self.lines[-2].entry.night.seats.knows(seats.ids[-1]):
            reseat = Line(action("seats", *seats.by_chair), line.entry, told=True)
            self._save(reseat, self.night.apply(reseat.action))
            for move in (move for move in self.moves if line in move.lines):
                move.lines.append(reseat)

    def _by_todays_names(self, line: Line) -> Action:
        """A line may have waited through a rename, or outlast one that is undone."""
        then, today = line.entry.night.seats, self.night.seats
        if line.action.verb in ("rename", "join") or then.players == today.players:
            return line.action
        names = {p.name: today.player(p.id).name for p in then.players if today.knows(p.id)}
        return Action(line.action.verb, tuple(names.get(word, word) for word in line.action.words))

    def _place(self, line: Line) -> int:
        return next(at for at in reversed(range(len(self.lines))) if self.lines[at] is line)

    def _set(self, marks: dict[Hashable, object]) -> None:
        for key, value in marks.items():
            if value is None:
                self.marks.pop(key, None)
            else:
                self.marks[key] = value
