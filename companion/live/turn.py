"""The turn model: what a game brings to the live table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, Protocol, TypeVar, cast

from companion.base.loop import Job, Loop, Timer
from companion.base.words import Player, Text, say, show
from companion.engine.action import Action, Refusal
from companion.engine.history import Entry, History
from companion.engine.night import Night, Outcome
from companion.engine.rules import Rules, S
from companion.live.announcer import Announcer
from companion.live.commands import Accuse, Command, Source
from companion.live.counts import CountQueue
from companion.live.phase import Phase

P = TypeVar("P", bound=Phase)


class TurnContext(Protocol):
    """What a turn model may use of the live table, which describes each of these."""

    loop: Loop
    announcer: Announcer
    counts: CountQueue
    rewound: bool
    source: Source

    @property
    def history(self) -> History: ...

    @property
    def night(self) -> Night: ...

    @property
    def call_is_open(self) -> bool: ...

    def objection(self, action: Action) -> Text | None: ...

    def carry_out(self, command: Command) -> None: ...

    def undo(self) -> Entry: ...

    def later(self, seconds: float, change: Job) -> Timer: ...


class TurnModel(ABC, Generic[S]):
    """Which phase one game is in, and what may be done there.

    The phase follows from the game's state, so it is right after an undo or a restart too. A phase
    holds only what is not yet in the record, such as the cards laid so far.
    """

    rules: Rules[S]

    def __init__(self, table: TurnContext) -> None:
        self.table = table
        self.reset()

    @property
    def state(self) -> S:
        return self.table.night.state(self.rules)

    @property
    @abstractmethod
    def phase(self) -> Phase:
        """Asked for only while this game is being played."""

    def reset(self) -> None:
        """Forget all that is not in the record."""
        self._kept: tuple[Hashable, Phase] | None = None

    def legal_commands(self, player: Player, *, playing: bool) -> Iterable[Command]:
        """What the player may do in any phase. Some of it may hold while another game is played."""
        return ()

    def accuse(self, call: Accuse) -> None:
        """Record a call, less those whom somebody else has just called for the same thing."""
        raise Refusal("moved-on")

    def already_called(self, call: Accuse) -> None:
        """A phone's page shows who has been called, but the dome has to be told."""
        if self.table.source is Source.KEYS:
            names = self.table.night.table.each(call.who)
            self.table.announcer.aside(say("already-called", names=names))
            self.table.announcer.note(show("already-called"))

    def recorded(self, entry: Entry, before: S) -> None:
        """Follow a saved action, and say what it did. Every game hears of every action."""

    def undone(self, entry: Entry) -> None:
        """Follow an undo, and lay the action on the table again to be corrected."""

    def must_wait(self, action: Action, outcome: Outcome) -> bool:
        """Whether the action is deferred, because it would cut short somebody's choice."""
        return False

    def keep(self, moment: Hashable, make: Callable[[], P]) -> P:
        """The same phase, with what has been done in it, for as long as the moment is the same."""
        if self._kept is None or self._kept[0] != moment:
            self._kept = (moment, make())
        return cast(P, self._kept[1])

    def forget_phase(self) -> None:
        self._kept = None
