"""Every change to the record of the night in play."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Any

from companion.base.words import say, show, term
from companion.engine.action import Action, NotBeforeTheNextDeal, Refusal, action
from companion.engine.history import Entry
from companion.engine.night import Night, Outcome
from companion.engine.record_line import standard
from companion.engine.table import Table
from companion.live.announcer import Announcer
from companion.live.counts import CountQueue
from companion.live.deferred import DeferredActions
from companion.live.recorder import Recorder
from companion.live.turn import TurnModel

_SAID_OF_A_PLAYER = ("joined", "left", "renamed", "dealer")


class NightEditor:
    """Saves, defers, undoes and rewrites lines, and has the counts and the games follow.

    The journal only grows, so a line is taken out of the middle by undoing back to it and saving
    the later ones again.
    """

    def __init__(
        self,
        recorder: Recorder,
        deferred: DeferredActions,
        counts: CountQueue,
        announcer: Announcer,
    ) -> None:
        self.deferred = deferred
        self.turns: Sequence[TurnModel[Any]] = ()
        self.on_saved: Callable[[Entry], None] = lambda entry: None
        """Told of each new line, once the games have followed it."""
        self.rewound = False
        """The night got here by an undo or a restart, so nothing starts by itself."""
        self._recorder = recorder
        self._counts = counts
        self._announcer = announcer

    @property
    def night(self) -> Night:
        return self._recorder.history.night

    @property
    def turn(self) -> TurnModel[Any] | None:
        """That of the latest game to have been started."""
        night = self.night
        rules = night.book.game_of(night.mode) if night.mode else None
        return next((turn for turn in self.turns if turn.rules is rules), None)

    @property
    def latest(self) -> Entry:
        """The latest entry that is not one player's own business."""
        history = self._recorder.history
        public = (e for e in reversed(history.entries) if e.action.verb not in history.book.private)
        return next(public, history.latest)

    @property
    def expected(self) -> Night:
        """The night as it will be once the deferred actions have been saved, latecomers aside."""
        night = self.night
        for each in self.deferred.waiting:
            with suppress(Refusal):
                night = night.apply(each.action).night
        return night

    @property
    def expected_seats(self) -> Table:
        """With the latecomers who are down for the next deal."""
        seats = self.night.table
        for each in self.deferred.waiting:
            if each.action.verb == "join":
                with suppress(Refusal):
                    seats = seats.with_newcomer(each.action.words[0])
        return seats

    def record(self, action: Action, accepted: Callable[[], None]) -> None:
        """Save or defer the action, calling `accepted` first. Raises `Refusal` or `Malformed`."""
        night, announcer = self.night, self._announcer
        action = standard(action, night.book, night.mode)
        try:
            outcome = night.apply(action)
        except NotBeforeTheNextDeal:
            newcomer = self.expected_seats.with_newcomer(action.words[0]).players[-1]
            accepted()
            self.deferred.add(action, self.latest)
            announcer.note(show("next-deal"))
            announcer.aside(say("next-deal", name=newcomer, n=newcomer.seat))
            return
        accepted()
        if self.turn and self.turn.must_wait(action, outcome):
            self.deferred.add(action, self.latest)
            announcer.note(show("held"))
            announcer.aside(say("held", what=term(f"line-{action.verb}")))
        else:
            self._save(action, outcome)

    def release_one(self) -> bool:
        """Save the first deferred action that need wait no longer. False if there is none."""
        for each in self.deferred.waiting:
            saved = []
            try:
                outcome = self.night.apply(each.action)
                if self.turn and self.turn.must_wait(each.action, outcome):
                    continue
                saved = self._save(each.action, outcome)
            except NotBeforeTheNextDeal:
                continue
            except Refusal as refusal:
                self._announcer.refuse(refusal.reason)
            self.deferred.release(each, saved)
            return True
        return False

    def undo(self) -> None:
        """Take back the latest line, and say so. Of several, only the last is named."""
        latest = self.latest
        if latest is self._recorder.history.entries[0]:
            raise Refusal("nothing-to-undo")
        self.take_out([latest])

    def defer_again(self, verbs: Collection[str] | None = None) -> None:
        """Undo the lines that were released last, or those with these verbs, and let them wait."""
        while waited := self.deferred.released_as(self.latest):
            if verbs is not None and waited.verb not in verbs:
                return
            self.deferred.wait_again()
            self.undo()

    def take_out(self, entries: Sequence[Entry]) -> None:
        """Undo these, oldest first, and keep the later lines that still apply."""
        later = self._undo_back_to(entries[0], entries, tell_the_games=True)
        self._save_again(later)
        self.rewound = True
        self.announce_undo(entries[0].action)

    def insert(self, action: Action, before: Entry, *, replacing: bool = False) -> None:
        """Save the action as if it had come just before that entry, or in its place.

        Raises `Refusal` or `Malformed` with nothing changed.
        """
        night = self._before(before).night
        action = standard(action, night.book, night.mode)
        outcome = night.apply(action)
        later = self._undo_back_to(before, [before] if replacing else [], tell_the_games=False)
        self._save(action, outcome)
        self._save_again(later)

    def could_take_out(self, entry: Entry) -> bool:
        """Whether it is in force, and every later line would hold without it."""
        since = self.since(entry)
        return bool(since) and self._would_hold([later.action for later in since[1:]], entry)

    def could_insert(self, action: Action, before: Entry) -> bool:
        """Whether that entry and every later line would still hold."""
        return self._would_hold([action, *(later.action for later in self.since(before))], before)

    def _would_hold(self, actions: Sequence[Action], in_place_of: Entry) -> bool:
        night = self._before(in_place_of).night
        try:
            for each in actions:
                night = night.apply(each).night
        except Refusal:
            return False
        return True

    def since(self, entry: Entry) -> list[Entry]:
        """That entry and those after it, or none if it is no longer in force."""
        entries = self._recorder.history.entries
        at = len(entries)
        while at and entries[at - 1].line >= entry.line:
            at -= 1
        return entries[at:] if entries[at : at + 1] and entries[at] is entry else []

    def announce_undo(self, action: Action) -> None:
        what = term(f"line-{action.verb}")
        self._announcer.interrupt()
        self._announcer.speech.drop_afterwards()
        self._announcer.say(say("undone", what=what))
        self._announcer.note(show("undone", what=what))

    def _before(self, entry: Entry) -> Entry:
        return self._recorder.history.entries[-len(self.since(entry)) - 1]

    def _undo_back_to(
        self, first: Entry, for_good: Sequence[Entry], *, tell_the_games: bool
    ) -> list[Entry]:
        """Returns the others that were undone, oldest first."""
        others: list[Entry] = []
        for _ in self.since(first):
            entry = self._recorder.undo()
            if not any(entry is each for each in for_good):
                others.insert(0, entry)
                continue
            self._counts.drop(entry.line)
            for turn in self.turns if tell_the_games else ():
                turn.undone(entry)
        return others

    def _save_again(self, entries: Sequence[Entry]) -> None:
        """In silence, since the table has heard them before."""
        for entry in entries:
            again = self._by_todays_name(entry)
            try:
                line = self._recorder.add(again, self.night.apply(again)).line
            except Refusal:
                self._counts.drop(entry.line)
            else:
                self._counts.renumber(entry.line, line)

    def _by_todays_name(self, entry: Entry) -> Action:
        """UNDO passes over a private line, and so may take back the name that it uses."""
        verb, words = entry.action.verb, entry.action.words
        owner = entry.night.table.called(words[0]) if verb in self.night.book.private else None
        if owner is None or not self.night.table.knows(owner.id):
            return entry.action
        return action(verb, self.night.table.player(owner.id), *words[1:])

    def _save(self, line: Action, outcome: Outcome) -> list[Entry]:
        before = self.night.table
        entries = [self._save_one(line, outcome)]
        seats = self.night.table
        has_returned = line.verb == "join" and before.knows(seats.ids[-1])
        if has_returned and seats.by_chair != seats.players:  # to the chair that they left
            reseat = action("seats", *seats.by_chair)
            entries.append(self._save_one(reseat, self.night.apply(reseat)))
        self._announce_people(entries[0], before)
        for warning in entries[0].warnings:
            self._announcer.notice(show("warning"), warning)
            self._announcer.aside(warning)
        return entries

    def _save_one(self, line: Action, outcome: Outcome) -> Entry:
        before = self.night
        entry = self._recorder.add(line, outcome)
        self.rewound = False
        self._announcer.speech.wait_for_the_disk()
        self._counts.add(entry)
        if line.verb == "game":  # the table has left the last game, and its counts with it
            self._counts.drop()
            self._announcer.speech.drop_afterwards()
            self._recorder.mark_heard(entry.line)
        for turn in self.turns:
            turn.recorded(entry, before.state(turn.rules))
        self.on_saved(entry)
        return entry

    def _announce_people(self, entry: Entry, before: Table) -> None:
        seats, announcer = self.night.table, self._announcer
        for event in entry.events:
            if event.kind in _SAID_OF_A_PLAYER:
                player = seats.player(event.who[0])
                own_words = self.turn and self.turn.instead_of(event)
                announcer.aside(own_words or say(event.kind, name=player))
                if event.kind == "joined":
                    announcer.aside(say("your-seat", n=player.seat))
                    announcer.note(show("your-seat", name=player, n=player.seat))
            elif event.kind == "seats":
                moved = [player for player in seats.players if player not in before.players]
                if moved:
                    announcer.aside(*(say("takes-seat", name=p, n=p.seat) for p in moved))
