"""The turn model: what a game brings to the live table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, Protocol, TypeVar, cast

from companion.base.loop import Job, Loop, Timer
from companion.base.words import Player, Text, say, show
from companion.engine.action import Action, Event, Refusal
from companion.engine.history import Entry, History
from companion.engine.night import Night, Outcome
from companion.engine.rules import Rules, S
from companion.live.announcer import Announcer
from companion.live.commands import Accuse, Command, LiveCommand, Source
from companion.live.counts import CountQueue
from companion.live.lesson import Teacher
from companion.live.phase import Phase
from companion.live.phone_access import PhoneAccess

P = TypeVar("P", bound=Phase)


class Editor(Protocol):
    """What a turn model may use of the `NightEditor`."""

    rewound: bool

    def undo(self) -> None: ...

    def take_out(self, entries: Sequence[Entry]) -> None: ...

    def insert(self, action: Action, before: Entry, *, replacing: bool = False) -> None: ...


class TurnContext(Protocol):
    """What a turn model may use of the live table, which describes each of these."""

    loop: Loop
    announcer: Announcer
    counts: CountQueue
    phones: PhoneAccess
    source: Source

    @property
    def editor(self) -> Editor: ...

    @property
    def history(self) -> History: ...

    @property
    def night(self) -> Night: ...

    @property
    def phase(self) -> Phase: ...

    def carry_out(self, command: Command) -> None: ...

    def later(self, seconds: float, change: Job) -> Timer: ...


class TurnModel(ABC, Generic[S]):
    """Which phase one game is in, and what may be done there.

    The phase follows from the game's state, so it is right after an undo or a restart too. A phase
    holds only what is not yet in the record, such as the cards laid so far.
    """

    rules: Rules[S]
    teacher = Teacher()
    can_be_retracted: tuple[str, ...] = ()
    """The verbs that cost a player enough for their phone to offer them back."""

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

    @property
    def before_the_first_card(self) -> bool:
        return False

    def reset(self) -> None:
        """Forget all that is not in the record."""
        self._kept: tuple[Hashable, Phase] | None = None

    def legal_commands(self, player: Player, *, playing: bool) -> Iterable[Command]:
        """What the player may do in any phase. Some of it may hold while another game is played."""
        return ()

    def takes(self, command: LiveCommand) -> bool:
        """Whether the command is for `handle`, whatever the phase. Any other goes to the phase."""
        return False

    def handle(self, command: LiveCommand) -> None:
        raise Refusal("moved-on")

    def loss(self, action: Action, seats: int) -> Text | None:
        """What the action would wipe out, leaving so many `seats` taken or spoken for."""
        return None

    def instead_of(self, event: Event) -> Text | None:
        """What to say of a player, where the usual words would not be true in this game."""
        return None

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
