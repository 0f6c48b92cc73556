"""The live table, which every surface reads, and to which each brings its answers."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from companion.core.action import Action, Refusal
from companion.core.awards import Award
from companion.core.grammar import Malformed
from companion.core.history import Entry
from companion.core.loop import Job, Loop, Timer
from companion.core.night import Night
from companion.core.ports import Speaker
from companion.core.words import Player, Text, page, say, show, term, why
from companion.live import commentary
from companion.live.announcer import Announcer, Outputs
from companion.live.asks import Answer, Ask, Result, unpack
from companion.live.counts import Counts
from companion.live.dialogue import TURN, Dialogue
from companion.live.editor import Editor, Move
from companion.live.game import Game, News, Now
from companion.live.kept_rules import KeptRules
from companion.live.menu_settings import MenuSettings
from companion.live.news import UnseenNews, news_of_the_seats
from companion.live.nights import Nights
from companion.live.phone_access import GONE_AFTER, PhoneAccess
from companion.live.recorder import Recorder
from companion.live.remarks import Remarks
from companion.live.steps import (
    Do,
    Mark,
    Note,
    Notice,
    Open,
    Priority,
    Rewrite,
    Say,
    Step,
    Telling,
    Then,
)
from companion.phrases import Wording
from companion.phrases.labels import Roster
from companion.storage import Preferences

BOX = ""
"""The viewer that is the box itself: its keys, and the start page. Any other is a phone's name."""
RECENT = 6.0
"""For so many seconds a phone offers a move back, or shows that somebody has been called."""
_BUZZ_SECONDS = 0.3


@dataclass(frozen=True, slots=True)
class Followed:
    """What an answer led to."""

    move: Move | None
    """If it changed anything that UNDO can take back."""
    finished: bool
    """Whether it ended its dialogue."""


class LiveTable:
    """The night in play, all that is under way in it, and where each viewer's dialogues stand.

    `answer` and `undo` carry out what was asked, move play on as far as it goes by itself, start
    what is to be said, and tell the `watchers`. Nothing that they call calls them again.
    """

    def __init__(
        self,
        games: Sequence[Game],
        offers: Callable[[LiveTable, str], Iterable[Ask]],
        *,
        recorder: Recorder,
        preferences: Preferences,
        loop: Loop,
        speaker: Speaker,
        wording: Wording,
        outputs: Outputs,
        settings: MenuSettings,
        house_rules: KeptRules,
    ) -> None:
        self.games, self.recorder, self.loop = games, recorder, loop
        self.settings, self.house_rules = settings, house_rules
        self.data_dir = preferences.data_dir
        self.phones = PhoneAccess(preferences, loop.now)
        self.announcer = Announcer(speaker, wording, loop, outputs, self.refresh)
        self.counts = Counts(recorder, self.announcer, settings.count_style, self.refresh)
        self.editor = Editor(recorder, preferences, self._must_wait, self._typed_for)
        self.nights = Nights(recorder, self.editor, self.counts, self.phones, self.refresh)
        self.news = UnseenNews()
        self.opened: list[str] = []
        """The slots that lie over the turn on the box, the uppermost last."""
        self.watchers: list[Job] = []
        self._offers = offers
        self._tips = commentary.Tips(games, self.announcer, settings)
        self._remarks = Remarks(self.announcer, settings.chatter)
        self._begun: dict[tuple[str, str], Dialogue] = {}
        self._dialogues: dict[str, dict[str, Dialogue]] = {}
        self._now: Now | None = None
        self._night_serial = 0
        self._seated: object = None
        self._announced: Hashable = None
        self._automatic: tuple[Hashable, Move | None, Timer] | None = None
        self._told_gone: set[int] = set()
        self._last_break = loop.now()
        self._settling = False
        if self.phones.people:  # some may not come back after the restart
            loop.call_later(GONE_AFTER, self.refresh)

    # Reading

    @property
    def night(self) -> Night:
        return self.recorder.history.night

    @property
    def now(self) -> Now:
        if self._now is None:
            self._now = self._look()
        return self._now

    @property
    def game(self) -> Game | None:
        """The one in hand."""
        night = self.night
        rules = night.book.game_of(night.mode) if night.mode else None
        return next((game for game in self.games if game.rules is rules), None)

    def player(self, viewer: str) -> Player | None:
        return self.phones.player(viewer, self.night.seats)

    def dialogues(self, viewer: str) -> dict[str, Dialogue]:
        """All that the viewer is asked or offered, by slot, each as far as they have got in it."""
        if viewer not in self._dialogues:
            found = self._dialogues[viewer] = {}
            for root in self._offers(self, viewer):
                fresh = Dialogue((root,))
                begun = self._begun.get((viewer, fresh.slot))
                found.setdefault(fresh.slot, (begun and begun.again(root)) or fresh)
            for slot in list(self.opened) if viewer == BOX else ():
                if slot in found:
                    self._begun.setdefault((BOX, slot), found[slot])
                else:
                    self._end(BOX, slot)
            for (whose, slot), begun in list(self._begun.items()):
                if whose == viewer and (
                    slot not in found or found[slot].question != begun.question
                ):
                    self._end(viewer, slot)
        return self._dialogues[viewer]

    @property
    def turn(self) -> Ask:
        """What the table is waiting for."""
        return self.dialogues(BOX)[TURN].root

    @property
    def showing(self) -> Dialogue:
        """What is on the box."""
        dialogues = self.dialogues(BOX)
        return dialogues[self.opened[-1] if self.opened else TURN]

    @property
    def awards(self) -> tuple[Award, ...]:
        """Those of the round or game that has just ended."""
        return tuple(self.game.awards(self.now)) if self.game and self.turn.summary else ()

    @property
    def busy(self) -> bool:
        """Whether the box is speaking or counting, or is about to."""
        return bool(
            self.announcer.speech.busy or self.counts.sounding or self.showing.ask.automatic
        )

    @property
    def to_undo(self) -> tuple[Text, Hashable] | None:
        """What UNDO would take back, and something that tells it from any other."""
        if self.counts.timer:
            return term("line-timer"), "timer"
        if self.nights.on_offer:
            return None
        if self.nights.can_go_back:
            return term("line-new-night"), self.nights.serial
        move = self.editor.latest_move
        return (move.what, move.serial) if move else None

    # Changing

    def answer(self, viewer: str, slot: str, question: Hashable, answer: Answer) -> Followed:
        """Raises `Refusal`, with nothing changed, if it is wrong or its question has gone."""
        dialogue = self.dialogues(viewer).get(slot)
        if dialogue is None or dialogue.question != question:
            raise Refusal("moved-on")
        followed = self._answer(viewer, dialogue, answer)
        self._settle()
        return followed

    def follow(self, result: Result) -> None:
        """Steps that answer no ask, such as the lines that open a night. Raises `Refusal`."""
        self._carry_out(unpack(result)[0], BOX)
        self._settle()

    def back(self, viewer: str, slot: str) -> None:
        """Take back the latest answer of a dialogue, or else close it."""
        dialogue = self.dialogues(viewer).get(slot)
        if dialogue and dialogue.answers:
            self._begun[viewer, slot] = dialogue.back()
        else:
            self._end(viewer, slot)
        self._settle()

    def open(self, slot: str | None, *, over: bool = False) -> None:
        """Show this dialogue on the box, or with None the turn. Others end, unless it is `over`."""
        self._open(slot, over=over)
        self._settle()

    def close(self, viewer: str, slot: str) -> None:
        self._end(viewer, slot)
        self._settle()

    def undo(self) -> None:
        """Take back the latest thing that anybody did, and say what. Raises `Refusal`."""
        self._undo()
        self._settle()

    def forget(self, move: Move) -> None:
        """Take back a move that only set marks, in silence: its press has turned out a hold."""
        if move in self.editor.moves and not move.lines:
            self.editor.undo(move)
            self._settle()

    def page_opened(self, phone: str) -> None:
        self.phones.opened(phone)
        self.refresh()

    def page_closed(self, phone: str) -> None:
        self.phones.closed(phone)
        self._dialogues.pop(phone, None)
        self._begun = {key: each for key, each in self._begun.items() if key[0] != phone}
        if phone in self.phones.people:
            self.loop.call_later(GONE_AFTER, self.refresh)
        self.refresh()

    def recover(self) -> None:
        """After a fault of our own, drop all that does not follow from the night."""
        self._settling, self._begun, self.opened = False, {}, []
        self.announcer.refuse(why("stumbled"))
        self.refresh()

    def refresh(self) -> None:
        """Time has passed, or something other than the night has changed."""
        if not self._settling:
            self._settle()

    # An answer

    def _answer(self, viewer: str, dialogue: Dialogue, answer: Answer) -> Followed:
        automatic, slot = dialogue.ask.automatic, dialogue.slot
        # What the box does by itself belongs to the move that led to it, even if GO hurries it.
        by_itself = automatic and self._automatic and answer.option == automatic.option
        cause = self._automatic[1] if by_itself and self._automatic else None
        try:
            steps, following = unpack(dialogue.ask.result(answer))
            longer = following and dialogue.then(answer, following)
            self.editor.check(steps)
        except Malformed as error:
            raise Refusal("malformed", reason=error.reason) from error
        finished = not (longer or Then.STAY in steps or Then.BACK in steps)
        if finished:
            self._end(viewer, slot)
        elif longer or Then.BACK in steps:
            self._begun[viewer, slot] = longer or dialogue.back()
        move = self._carry_out(steps, viewer, cause)
        if move and dialogue.ask.buzzes:
            self.announcer.outputs.buzz(_BUZZ_SECONDS)
        return Followed(move, finished)

    def _carry_out(self, steps: list[Step], viewer: str, move: Move | None = None) -> Move | None:
        editor, me, before = self.editor, self.player(viewer), self._turn_moment()
        move = move if move in editor.moves else None
        tellings: list[Telling] = []
        at = self.loop.now()
        for step in steps:
            if isinstance(step, Action | Mark | Rewrite):
                move = move or editor.begin(
                    me.id if me else None, (d.line for d in self.counts.due)
                )
                tellings += self._edit(move, step, at)
            elif isinstance(step, Do):
                self._follow_the_record(tell=False)
                tellings += [told] if isinstance(told := step.job(), Say) else []
            elif isinstance(step, Open):
                self._open(step.name)
            elif step is Then.UNDO:
                self._undo()
            elif not isinstance(step, Then):
                tellings.append(step)
        self._follow_the_record(tell=False)
        if move and viewer != BOX and self._turn_moment() != before:
            self.announcer.speech.hush()  # it was about a question that has gone
            if self.showing.ask.gives_way is not None and self.opened:
                self._open(None)  # left open, it would hold up the game
        self._follow_the_record()
        self.announcer.tell(*tellings)
        editor.keep(move)
        if move and move.lines:
            self.loop.call_later(RECENT, self.refresh)
        return move

    def _edit(self, move: Move, step: Action | Mark | Rewrite, now: float) -> Iterable[Telling]:
        editor = self.editor
        if isinstance(step, Mark):
            editor.mark(move, step)
        elif isinstance(step, Rewrite):
            editor.rewrite(move, step, now)
        elif not editor.add(move, step, now).saved:
            return commentary.of_waiting(step, editor.expected_seats)
        return ()

    def _undo(self) -> None:
        if not (latest := self.to_undo):
            raise Refusal("nothing-to-undo")
        what, _ = latest
        if timer := self.counts.timer:
            self.counts.stop()
        elif self.nights.can_go_back:
            self.nights.go_back()
        while not timer and (move := self.editor.moves[-1] if self.editor.moves else None):
            self.editor.undo(move)
            for line in move.due:
                self.counts.add(line)
            if move.who is not None and move.who in self.night.seats.ids:
                self.news.add([News(move.who, page("news-undone", what=what))])
            self._follow_the_record()
            # After a restart a count is a move of its own, and alone it would only run again.
            if not (move.recalled and self.turn.automatic and self.editor.latest_move):
                break
            what = self.editor.moves[-1].what
        self.announcer.interrupt()
        self.announcer.tell(Say(say("undone", what=what)), Note(show("undone", what=what)))

    def _turn_moment(self) -> Hashable:
        return self.turn.id, bool(self.turn.automatic)

    def _open(self, slot: str | None, *, over: bool = False) -> None:
        for other in () if over else (*self.opened, TURN):
            self._end(BOX, other)
        self.opened += [slot] if slot else []
        self._dialogues.pop(BOX, None)

    def _end(self, viewer: str, slot: str) -> None:
        self._begun.pop((viewer, slot), None)
        if viewer == BOX and slot in self.opened:
            self.opened.remove(slot)

    # What follows

    def _follow_the_record(self, *, tell: bool = True) -> None:
        """Bring all that is worked out from the night up to date, and `tell` of its new lines."""
        editor = self.editor
        if self._night_serial != self.nights.serial:
            self._night_serial, self._begun = self.nights.serial, {}
            self.news.clear()
            self._tips.start(self._look())
            self._remarks.start()
        while editor.waiting and not self.nights.on_offer:
            waiting = len(editor.waiting)
            if reason := editor.release():
                self.announcer.refuse(reason)
            if len(editor.waiting) == waiting:
                break
        for line in editor.just_saved:
            self.counts.add(line)
            self.announcer.speech.wait_for_the_disk()
        self.counts.follow()
        self._follow_the_seats()
        self._now, self._dialogues = None, {}
        if tell:
            self._tell_of_new_lines()

    def _follow_the_seats(self) -> None:
        seats, wording = self.night.seats, self.announcer.wording
        if self._seated is not seats.players:
            self._seated, wording.roster = seats.players, Roster(seats.everyone)
            self.phones.follow(seats, renames=True)
            self.announcer.speaker.prepare(map(wording.spoken_name, seats.players), soon=True)

    def _tell_of_new_lines(self) -> None:
        editor, now = self.editor, self.now
        lines, editor.just_saved = editor.just_saved, []
        for line in (line for line in lines if line.saved and not line.told):
            line.told, entry = True, line.entry
            before = editor.before(line)
            self.announcer.tell(*commentary.of_the_seats(entry, before, self.game), about=line)
            for game in self.games:
                self.announcer.tell(*game.commentary(now, entry, before), about=line)
            if self.game and line is now.lines[-1]:
                self._remarks.offer(line, list(self.game.remarks(now, entry, before)))
            news = [*news_of_the_seats(entry), *(n for g in self.games for n in g.news(entry))]
            self.news.add((n for n in news if self.phones.of(now.seats.player(n.who))), line)
            self._tips.tell(line)

    def _settle(self) -> None:
        self._settling = True
        try:
            self._follow_the_record()
            while self._move_on():
                self._follow_the_record()
            self.editor.keep()
            self._miss_phones()
            if not self.counts.due:
                self._remarks.no_count_is_due()
            self.announcer.speech.flush(self._lowest_priority)
            for watcher in self.watchers:
                watcher()
        finally:
            self._settling = False

    def _move_on(self) -> bool:
        """Announce what is showing, and answer it if that is the box's to do. True if it did."""
        showing = self.showing
        at_the_dome = showing.root.where == "dome" and len(self.opened) == 1
        if self.counts.hold_up(not (showing.raised_by_the_box or at_the_dome)):
            return True
        if self._announced != (question := (self.nights.serial, showing.question)):
            self._announced = question
            self._announce(showing.ask)
        timed = showing.ask if showing.ask.automatic else self.turn
        if not timed.automatic:
            self._automatic = None
            return False
        moment = (timed.id, timed.automatic.since)
        if not self._automatic or self._automatic[0] != moment:
            timer = self.loop.call_later(timed.automatic.seconds, self.refresh)
            self._automatic = (moment, next(reversed(self.editor.moves), None), timer)
        waits = timed.automatic.seconds and self._automatic[2].pending
        if waits or timed is not showing.ask or self.announcer.speech.holds_up_play:
            return False
        self._answer(BOX, showing, Answer(timed.automatic.option))
        return True

    def _announce(self, ask: Ask) -> None:
        announcer, minutes = self.announcer, self.settings.break_minutes.value
        if not self.counts.sounding:
            announcer.tell(*map(Say, ask.spoken))
        if ask.summary:
            self._remarks.hand_out(self.awards, self.night)
        if ask.summary and minutes and self.loop.now() - self._last_break >= minutes * 60:
            self._last_break = self.loop.now()
            announcer.tell(Say(say("break"), Priority.LATER))
            if not announcer.speaker.audible:
                announcer.tell(Notice(show("break"), (why("break"),), seconds=6.0))

    def _miss_phones(self) -> None:
        """Say once that a phone has gone, when its player is next awaited."""
        now, game = self.now, self.game
        self._told_gone -= now.phones
        if not game or self.nights.on_offer or self.turn.count or self.announcer.room_is_empty:
            return
        for player in now.seats.players:
            gone = self.phones.of(player) and player.id not in now.phones | self._told_gone
            if gone and game.turn(now, player):
                self._told_gone.add(player.id)
                self.announcer.tell(Say(say("phone-gone", name=player), Priority.OWED))

    @property
    def _lowest_priority(self) -> Priority:
        if self.counts.sounding:
            return Priority.REFUSAL
        if (self.turn.count and not self.counts.paused) or self.turn.before_a_count:
            return Priority.NOW if self.turn.gives_way is None else Priority.OWED
        return Priority.LATER if self.showing.raised_by_the_box else Priority.OWED

    def _look(self) -> Now:
        editor, night, wording = self.editor, self.night, self.announcer.wording
        present = self.phones.present(night.seats)
        at, folder = self.loop.now(), self.data_dir
        return Now(night, editor.lines, editor.marks, present, self.counts, wording, at, folder)

    def _must_wait(self, action: Action, after: Night) -> bool:
        return bool(self.game and self.game.must_wait(self._look(), action, after))

    def _typed_for(self, entry: Entry) -> Iterable[Sequence[Mark]]:
        return self.game.typed_for(entry) if self.game else ()
