"""The live table, which the keys and the phones read and send their commands to."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

from companion.base.loop import Job, Loop, Timer
from companion.base.ports import Speaker
from companion.base.words import Player, Text, say, show, why
from companion.engine.action import (
    COUNT,
    Action,
    NeedsHouseRule,
    NotBeforeTheNextDeal,
    Refusal,
    action,
)
from companion.engine.grammar import Malformed
from companion.engine.history import Entry, History
from companion.engine.night import Night
from companion.engine.record_line import standard
from companion.live.announcer import Announcer, Outputs
from companion.live.commands import (
    Accuse,
    CarryOn,
    Command,
    KeepHouseRules,
    Retract,
    SetHouseRule,
    Source,
    StartNight,
    SwapChairs,
    TakeBack,
)
from companion.live.counts import CountQueue, Verdict
from companion.live.deferred import DeferredActions
from companion.live.editor import NightEditor
from companion.live.faults import FaultNews
from companion.live.kept_rules import KeptRules
from companion.live.lesson import Slide
from companion.live.menu_settings import MenuSettings
from companion.live.phase import Automatic, ChoosingGame, Phase, Summary
from companion.live.phone_access import PhoneAccess
from companion.live.recorder import Recorder
from companion.live.turn import TurnContext, TurnModel
from companion.live.tutor import Tutor
from companion.phrases import Wording
from companion.phrases.labels import Roster
from companion.storage import StoredNight

_RETRACT_WITHIN = 6.0
_BUZZ_SECONDS = 0.3
_NAMING = ("join", "rename")


@dataclass(frozen=True, slots=True)
class Distraction:
    """What the people at the box are doing instead of playing. Play does not move on meanwhile."""

    setup: Literal["resume", "set-up"] | None = None
    menu: bool = False
    call: Text | None = None
    """The name of a call that is being made. A running count carries on beneath it."""
    inviting: bool = False
    """The menu is showing how phones can join."""
    slide: Slide | None = None
    """The menu is teaching the game, or saying why."""

    def __bool__(self) -> bool:
        return bool(self.setup or self.menu or self.call)


class LiveTable:
    """The night in play, and all that is under way in it.

    Every change goes through `act`, which then moves play on as far as it goes by itself, starts
    what is to be said, and tells the `watchers`.
    """

    def __init__(
        self,
        turns: Sequence[Callable[[TurnContext], TurnModel[Any]]],
        *,
        recorder: Recorder,
        loop: Loop,
        speaker: Speaker,
        wording: Wording,
        outputs: Outputs,
        settings: MenuSettings,
        phones: PhoneAccess,
        deferred: DeferredActions,
        house_rules: KeptRules,
    ) -> None:
        self.recorder, self.loop, self.settings, self.phones = recorder, loop, settings, phones
        self.house_rules = house_rules
        self.announcer = Announcer(speaker, wording, loop, outputs, self.act)
        self.counts = CountQueue(recorder, self.announcer, settings.count_style, loop, self.act)
        self.editor = NightEditor(recorder, deferred, self.counts, self.announcer)
        self.tutor = Tutor(recorder, self.editor, self.counts, self.announcer, settings.tips)
        self.faults = FaultNews(self.announcer, loop, self.act)
        self.distraction = Distraction()
        self.source = Source.BOX
        """Of the command that is being carried out."""
        self.watchers: list[Job] = []
        self.on_moved: Callable[[Source, Command], None] = lambda source, command: None
        """Told of each command that has led to another phase, or is about to."""
        self._retractable: dict[int, Entry] = {}
        self._choosing_game = ChoosingGame(self.announcer)
        self._unheard: Sequence[Entry] = ()
        self._announced: Phase | None = None
        self._automatic: tuple[Automatic, Timer] | None = None
        self._players: object = None
        self._last_break = loop.now()
        self.turns = self.editor.turns = tuple(make(self) for make in turns)

    # Reading

    @property
    def history(self) -> History:
        return self.recorder.history

    @property
    def night(self) -> Night:
        return self.recorder.history.night

    @property
    def turn(self) -> TurnModel[Any] | None:
        """That of the game being played."""
        return None if self.distraction.setup else self.editor.turn

    @property
    def phase(self) -> Phase:
        """A count that is due comes before the game's own phase."""
        turn = self.turn
        return self.counts.phase or (turn.phase if turn else self._choosing_game)

    @property
    def busy(self) -> bool:
        """Whether the box is speaking or counting, or is about to."""
        about_to = (
            self.faults.about_to_tell
            or self.announcer.owed.about_to_tell
            or (not self.distraction and self.phase.automatic)
        )
        sounding = self.announcer.speech.busy or self.announcer.counting
        return bool(sounding or about_to or self.distraction.slide)

    def legal_commands(self, player: Player) -> frozenset[Command]:
        """What this player may do for themself now. The keys may do that for anyone, and more."""
        playing, who = self.turn, player.id
        always = (turn.legal_commands(player, playing=turn is playing) for turn in self.turns)
        own: list[Command] = [
            SwapChairs(who, other) for other in self.night.table.ids if other != who
        ]
        own += [Retract(who)] if self.retractable(who) else []
        return frozenset(self.phase.legal_commands(player)).union(own, *always)

    def retractable(self, who: int) -> Entry | None:
        """What they have only just done on their phone, unless later play depends on it."""
        entry = self._retractable.get(who)
        if entry is None or not self.editor.could_take_out(entry):
            return None
        later = (event.kind for each in self.editor.since(entry) for event in each.events)
        return None if {COUNT, "game"}.intersection(later) else entry

    def applies_at_once(self, change: SetHouseRule) -> bool:
        """Whether it is a rule of the game in hand, which is yet to begin and could have it."""
        turn = self.turn
        rules = turn.rules.house_rules if turn and turn.before_the_first_card else ()
        if not any(rule.name == change.name for rule in rules):
            return False
        return self.editor.could_insert(action("rule", change.name, change.value), self._game_line)

    def needed_rule(self, line: Action) -> NeedsHouseRule | None:
        """The house rule that a new game needs, or that the next would with a newcomer in it."""
        night, seats = self.editor.expected, len(self.editor.expected_seats.players)
        mode = {"game": line.words[0], "join": night.mode}.get(line.verb) if line.words else None
        if mode in night.book.modes:
            size = seats + (line.verb == "join")
            try:
                night.book.game_of(mode).check_size(night.book.modes[mode], size, night.house)
            except Refusal as refusal:
                return refusal if isinstance(refusal, NeedsHouseRule) else None
        return None

    def loss(self, action: Action) -> Text | None:
        """What the action would wipe out, so that the table can be asked first."""
        change = {"join": 1, "leave": -1}.get(action.verb)
        if change is None:
            return None
        seats = (
            len((self.editor.expected_seats if change > 0 else self.night.table).players) + change
        )
        return next(filter(None, (turn.loss(action, seats) for turn in self.turns)), None)

    def check(self, action: Action) -> None:
        """Raise `Refusal` if the rules would refuse the action."""
        self.night.apply(action)

    def check_room(self) -> None:
        """Raise `Refusal` if nobody could join, either now or at the next deal."""
        seats = self.editor.expected_seats
        stranger = next(name for name in map(str, count()) if not seats.called(name))
        seats.with_newcomer(stranger)
        with suppress(NotBeforeTheNextDeal, NeedsHouseRule):
            self.check(action("join", stranger))

    # Changing

    def act(self, change: Job = lambda: None, refuse: Callable[[Text], None] | None = None) -> None:
        """Make a change. The whole table hears a refusal, unless `refuse` takes it."""
        refuse = refuse or self.announcer.refuse
        try:
            change()
        except Refusal as refusal:
            refuse(refusal.reason)
        except Malformed as error:
            refuse(why("malformed", reason=error.reason))
        self._settle()

    def later(self, seconds: float, change: Job) -> Timer:
        return self.loop.call_later(seconds, lambda: self.act(change))

    def submit(self, command: Command, source: Source, by: Player | None = None) -> None:
        """Carry out a command, inside `act`. Raises `Refusal` or `Malformed`.

        `by` is the player whose phone it came from.
        """
        phase, latest, self.source = self.phase, self.history.latest, source
        was_moving = phase.automatic is not None
        try:
            self.carry_out(command)
        finally:
            self.source = Source.BOX
        if by and self.history.latest is not latest and self.history.latest.action == command:
            self._offer_back(by.id, self.history.latest)
        if self.phase is not phase or (phase.automatic and not was_moving):
            self.on_moved(source, command)

    def carry_out(self, command: Command) -> None:
        """A command, or one that follows from the command in hand."""
        match command:
            case Action():
                self._record(command)
            case StartNight(opening):
                self._start_night(opening)
            case CarryOn(stored):
                self._carry_on(stored)
            case TakeBack():
                self._take_back()
            case Accuse():
                self._accuse(command)
            case SwapChairs(one, other):
                self._swap_chairs(one, other)
            case SetHouseRule():
                self._set_house_rule(command)
            case KeepHouseRules(values):
                self.house_rules.keep(values)
            case Retract(who):
                self._retract(who)
            case _:
                if command.cuts_in and self.source is Source.PHONE:
                    self.announcer.interrupt()
                taker = next((turn for turn in self.turns if turn.takes(command)), self.phase)
                taker.handle(command)

    def load_latest_night(self) -> None:
        """Have it ready for `CarryOn`."""
        self._unheard, self.editor.rewound = self.recorder.resume(), True
        self.editor.deferred.restore(self.history)
        self.phones.follow(self.night.table, renames=False)

    def forget_all_but_the_night(self) -> None:
        self.counts.drop()
        self.announcer.speech.drop_afterwards()
        self.announcer.owed.clear()
        self.editor.rewound = True
        for turn in self.turns:
            turn.reset()

    def _start_night(self, opening: Sequence[Action]) -> None:
        self.forget_all_but_the_night()
        self.recorder.new_night()
        self.editor.deferred.clear()
        self.phones.free_all()
        for line in opening:
            self._record(line)

    def _carry_on(self, stored: StoredNight | None) -> None:
        if stored:
            self.forget_all_but_the_night()
            self.phones.free_all()
            self.editor.deferred.clear()
            self._unheard = self.recorder.carry_on(stored)
        for entry in self._unheard:
            self.counts.add(entry, cut_short=True)
        self._unheard = ()
        self.announcer.say(say("resumed"))

    def _accuse(self, call: Accuse) -> None:
        if self.turn is None:
            raise Refusal("moved-on")
        latest = self.history.latest
        self.turn.accuse(call)
        if self.source is Source.PHONE and self.history.latest is not latest:
            self.announcer.outputs.buzz(_BUZZ_SECONDS)

    def _record(self, action: Action) -> None:
        def accepted() -> None:
            # A verdict is left to finish, since silence would start its count. So is a drink that
            # is owed. And guests who type their names all at once must each hear their own.
            finishes = isinstance(self.phase, Verdict) or self.announcer.owed.being_said
            if self.source is Source.PHONE and not finishes and action.verb not in _NAMING:
                self.announcer.interrupt()

        self.editor.record(action, accepted)

    def _swap_chairs(self, one: int, other: int) -> None:
        if one == other:
            raise Refusal("not-yourself")
        seats, swapped = self.editor.expected.table, {one: other, other: one}
        self._record(action("seats", *seats.each(swapped.get(p.id, p.id) for p in seats.by_chair)))

    def _set_house_rule(self, change: SetHouseRule) -> None:
        rule = standard(action("rule", change.name, change.value), self.night.book)
        if self.applies_at_once(change):
            self.editor.insert(rule, before=self._game_line)
        else:
            self._record(rule)

    @property
    def _game_line(self) -> Entry:
        return next(e for e in reversed(self.history.entries) if e.action.verb == "game")

    def _offer_back(self, who: int, entry: Entry) -> None:
        def withdraw() -> None:
            if self._retractable.get(who) is entry:
                del self._retractable[who]

        if self.turn and entry.action.verb in self.turn.can_be_retracted:
            self._retractable[who] = entry
            self.later(_RETRACT_WITHIN, withdraw)

    def _retract(self, who: int) -> None:
        if not (entry := self.retractable(who)):
            raise Refusal("moved-on")
        self.editor.take_out([entry])

    def _take_back(self) -> None:
        editor = self.editor
        if self.counts.running:
            self._take_back_in_a_count()
        elif self.phase.take_back():
            return
        elif self._at_the_start:
            raise Refusal("nothing-to-undo")
        elif deferred := editor.deferred.take_back(editor.latest):
            editor.announce_undo(deferred)
        else:
            editor.defer_again(["join"])  # or UNDO would lose a latecomer, and not the game's end
            editor.undo()

    def _take_back_in_a_count(self) -> None:
        """Where the game gave the verdict, go back past it: it would only start the count again."""
        games_own = not self.counts.gave_the_verdict
        self.editor.defer_again(None if games_own else ["join"])
        self.editor.undo()
        if games_own and not self.counts.running and not self.phase.take_back():
            self.editor.undo()

    @property
    def _at_the_start(self) -> bool:
        """The house rules that open a night are not a player's doing, so UNDO leaves them."""
        latest, rules = self.editor.latest.action, self.house_rules.for_a_new_night.items()
        return self.night.mode is None and any(latest == Action("rule", rule) for rule in rules)

    # Moving on

    def _settle(self) -> None:
        announcer = self.announcer
        while (not self.distraction.setup and self.editor.release_one()) or self._move_on():
            pass
        self.faults.tell()
        table = self.night.table
        seating_changed, self._players = table.players is not self._players, table.players
        if seating_changed:
            announcer.wording.roster = Roster(table.everyone)
        free = not (self.distraction or self.phase.leads_to_a_count)
        announcer.owed.tell(held=self.phase.leads_to_a_count, lull_at=announcer.lull_at)
        announcer.speech.flush(asides=not announcer.counting, afterwards=free)
        if seating_changed:
            self.phones.follow(table, renames=True)
        for watcher in self.watchers:
            watcher()
        if seating_changed:
            announcer.speaker.prepare(map(announcer.wording.spoken_name, table.players), soon=True)

    def _move_on(self) -> bool:
        """Announce the phase, and give its automatic command when that is due. True if it was."""
        phase, distraction = self.phase, self.distraction
        if self.counts.running:
            self.counts.running.hold_up(bool(distraction.setup or distraction.menu))
        if distraction:
            self._announced = None
            return False
        if phase is not self._announced:
            self._announced = phase
            phase.announce()
            if isinstance(phase, Summary) and not phase.introduced:
                phase.since = self.loop.now()
                self._suggest_a_break()
            phase.introduced = True
        automatic = phase.automatic
        if automatic is None or self.announcer.speech.busy:
            return False
        if automatic.seconds:
            self._wait_for(automatic)
            return False
        self.submit(automatic.command, Source.BOX)
        return True

    def _wait_for(self, automatic: Automatic) -> None:
        def due() -> None:
            self._automatic = None
            if not self.distraction and self.phase.automatic == automatic:
                self.submit(automatic.command, Source.BOX)

        if self._automatic and self._automatic[0] == automatic:
            return
        if self._automatic:
            self._automatic[1].cancel()
        self._automatic = (automatic, self.later(automatic.seconds, due))

    def _suggest_a_break(self) -> None:
        minutes, now = self.settings.break_minutes.value, self.loop.now()
        if minutes and now - self._last_break >= minutes * 60:
            self._last_break = now
            self.announcer.aside(say("break"))
            if not self.announcer.speaker.audible:
                self.announcer.notice(show("break"), why("break"), seconds=6.0)
