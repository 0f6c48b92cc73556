"""The live table, which the keys and the phones read and send their commands to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from companion.base.loop import Job, Loop, Timer
from companion.base.ports import Speaker
from companion.base.words import Player, Text, say, show, term, why
from companion.engine.action import Action, Refusal
from companion.engine.grammar import Malformed
from companion.engine.history import Entry, History
from companion.engine.night import Night, Outcome
from companion.engine.record_line import standard
from companion.live.announcer import Announcer, Outputs
from companion.live.commands import Accuse, CarryOn, Command, Source, StartNight, TakeBack
from companion.live.counts import CountQueue, Verdict
from companion.live.deferred import DeferredActions
from companion.live.faults import FaultNews
from companion.live.menu_settings import MenuSettings
from companion.live.phase import Automatic, ChoosingGame, Phase, Summary
from companion.live.phone_access import PhoneAccess
from companion.live.recorder import Recorder
from companion.live.turn import TurnContext, TurnModel
from companion.phrases import Wording
from companion.phrases.labels import Roster

_SAID_OF_A_PLAYER = ("joined", "left", "renamed", "dealer")
_BUZZ_SECONDS = 0.3


@dataclass(frozen=True, slots=True)
class Distraction:
    """What the people at the box are doing instead of playing. Play does not move on meanwhile."""

    setup: Literal["resume", "set-up"] | None = None
    menu: bool = False
    call: Text | None = None
    """The name of a call that is being made. A running count carries on beneath it."""
    inviting: bool = False
    """The menu is showing how phones can join."""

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
        house_rules: Mapping[str, str],
    ) -> None:
        self.recorder, self.loop, self.settings, self.phones = recorder, loop, settings, phones
        self.house_rules = house_rules
        """Those of the settings file, which open every night."""
        self.announcer = Announcer(speaker, wording, loop, outputs, self.act)
        self.counts = CountQueue(recorder, self.announcer, settings.count_style, loop, self.act)
        self.faults = FaultNews(self.announcer, loop, self.act)
        self.distraction = Distraction()
        self.rewound = False
        """The night got here by an undo or a restart, so nothing starts by itself."""
        self.source = Source.BOX
        """Of the command that is being carried out."""
        self.watchers: list[Job] = []
        self.on_moved: Callable[[Source, Command], None] = lambda source, command: None
        """Told of each command that has led to another phase."""
        self._deferred = DeferredActions()
        self._choosing_game = ChoosingGame(self.announcer)
        self._unheard: Sequence[Entry] = ()
        self._announced: Phase | None = None
        self._automatic: tuple[Automatic, Timer] | None = None
        self._players: object = None
        self._last_break = loop.now()
        self.turns = tuple(make(self) for make in turns)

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
        night = self.night
        if self.distraction.setup or night.mode is None:
            return None
        rules = night.book.game_of(night.mode)
        return next(turn for turn in self.turns if turn.rules is rules)

    @property
    def phase(self) -> Phase:
        """A count that is due comes before the game's own phase."""
        turn = self.turn
        return self.counts.phase or (turn.phase if turn else self._choosing_game)

    @property
    def call_is_open(self) -> bool:
        return self.distraction.call is not None

    @property
    def busy(self) -> bool:
        """Whether the box is speaking or counting, or is about to."""
        about_to = self.faults.about_to_tell or (not self.distraction and self.phase.automatic)
        return bool(self.announcer.speech.busy or self.announcer.counting or about_to)

    def legal_commands(self, player: Player) -> frozenset[Command]:
        """What this player may do for themself now. The keys may do that for anyone, and more."""
        playing = self.turn
        always = (turn.legal_commands(player, playing=turn is playing) for turn in self.turns)
        return frozenset(self.phase.legal_commands(player)).union(*always)

    def check(self, action: Action) -> None:
        """Raise `Refusal` if the rules would refuse the action."""
        self.night.apply(action)

    def objection(self, action: Action) -> Text | None:
        """Why the rules would refuse the action, if they would."""
        try:
            self.check(action)
        except Refusal as refusal:
            return refusal.reason
        return None

    # Changing

    def act(self, change: Job = lambda: None, refuse: Callable[[Text], None] | None = None) -> None:
        """Make a change. The whole table hears a refusal, unless `refuse` takes it."""
        refuse = refuse or self.announcer.refuse
        try:
            change()
        except Refusal as refusal:
            refuse(refusal.reason)
        except Malformed as error:
            refuse(why("malformed", reason=str(error)))
        self._settle()

    def later(self, seconds: float, change: Job) -> Timer:
        return self.loop.call_later(seconds, lambda: self.act(change))

    def submit(self, command: Command, source: Source) -> None:
        """Carry out a command, inside `act`. Raises `Refusal` or `Malformed`."""
        phase, self.source = self.phase, source
        try:
            self.carry_out(command)
        finally:
            self.source = Source.BOX
        if self.phase is not phase:
            self.on_moved(source, command)

    def carry_out(self, command: Command) -> None:
        """A command, or one that follows from the command in hand."""
        match command:
            case Action():
                self._record(command)
            case StartNight(opening):
                self._start_night(opening)
            case CarryOn():
                self._carry_on()
            case TakeBack():
                self._take_back()
            case Accuse():
                self._accuse(command)
            case _:
                if command.cuts_in and self.source is Source.PHONE:
                    self.announcer.interrupt()
                self.phase.handle(command)

    def undo(self) -> Entry:
        """Take back the latest line in force, and say so. Of several, only the last is named."""
        entry = self.recorder.undo()
        self.rewound = True
        self.counts.drop(entry.line)
        self._announce_undo(entry.action)
        for turn in self.turns:
            turn.undone(entry)
        return entry

    def load_latest_night(self) -> None:
        """Have it ready for `CarryOn`."""
        self._unheard, self.rewound = self.recorder.resume(), True
        self.phones.follow(self.night.table, renames=False)

    def forget_all_but_the_night(self) -> None:
        self.counts.drop()
        self._deferred = DeferredActions()
        self.rewound = True
        for turn in self.turns:
            turn.reset()

    def _start_night(self, opening: Sequence[Action]) -> None:
        self.forget_all_but_the_night()
        self.recorder.new_night()
        self.phones.free_all()
        for action in opening:
            self._record(action)

    def _carry_on(self) -> None:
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
        """Save the action, or defer it until it can be saved."""
        night = self.night
        action = standard(action, night.book, night.mode)
        outcome = night.apply(action)
        # A verdict is left to finish, since silence would start its count.
        if self.source is Source.PHONE and not isinstance(self.phase, Verdict):
            self.announcer.interrupt()
        if self.turn and self.turn.must_wait(action, outcome):
            self._deferred.add(action, self.history)
            self.announcer.note(show("held"))
            self.announcer.aside(say("held", what=term(f"line-{action.verb}")))
        else:
            self._save(action, outcome)

    def _save(self, action: Action, outcome: Outcome) -> Entry:
        before, announcer = self.night, self.announcer
        entry = self.recorder.add(action, outcome)
        self.rewound = False
        announcer.speech.wait_for_the_disk()
        self.counts.add(entry)
        for turn in self.turns:
            turn.recorded(entry, before.state(turn.rules))
        for event in entry.events:
            if event.kind in _SAID_OF_A_PLAYER:
                announcer.aside(say(event.kind, name=entry.night.table.player(event.who[0])))
        for warning in entry.warnings:
            announcer.notice(show("warning"), warning)
            announcer.aside(warning)
        return entry

    def _take_back(self) -> None:
        if self.counts.running:
            self._take_back_in_a_count()
        elif self.phase.take_back():
            return
        elif self._at_the_start:
            raise Refusal("nothing-to-undo")
        elif deferred := self._deferred.take_back(self.history):
            self._announce_undo(deferred)
        else:
            self.undo()

    def _take_back_in_a_count(self) -> None:
        """Where the game gave the verdict, go back past it: it would only start the count again."""
        games_own = not self.counts.gave_the_verdict
        while games_own and self._deferred.wait_again(self.history.latest):
            self.undo()
        self.undo()
        if games_own and not self.counts.running and not self.phase.take_back():
            self.undo()

    @property
    def _at_the_start(self) -> bool:
        """The settings' own house rules are not a player's doing, and no UNDO takes them away."""
        latest, rules = self.history.latest.action, self.house_rules.items()
        return self.night.mode is None and any(latest == Action("rule", rule) for rule in rules)

    def _announce_undo(self, action: Action) -> None:
        what = term(f"line-{action.verb}")
        self.announcer.interrupt()
        self.announcer.say(say("undone", what=what))
        self.announcer.note(show("undone", what=what))

    # Moving on

    def _settle(self) -> None:
        announcer = self.announcer
        while self._release_deferred() or self._move_on():
            pass
        self.faults.tell()
        table = self.night.table
        seating_changed, self._players = table.players is not self._players, table.players
        if seating_changed:
            announcer.wording.roster = Roster(table.everyone)
        announcer.speech.flush(asides=not announcer.counting)
        if seating_changed:
            self.phones.follow(table, renames=True)
        for watcher in self.watchers:
            watcher()
        if seating_changed:
            announcer.speaker.prepare(map(announcer.wording.spoken_name, table.players), soon=True)

    def _release_deferred(self) -> bool:
        action, turn = self._deferred.first, self.turn
        if action is None or self.distraction.setup:
            return False
        try:
            outcome = self.night.apply(action)
        except Refusal as refusal:
            self.announcer.refuse(refusal.reason)
            self._deferred.release(None)
            return True
        if turn and turn.must_wait(action, outcome):
            return False
        self._deferred.release(self._save(action, outcome))
        return True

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
