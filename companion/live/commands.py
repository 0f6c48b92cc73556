"""What the keys and the phones can ask of the table, in every game."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, TypeAlias

from companion.engine.action import Action
from companion.storage import StoredNight


class Source(Enum):
    """Where a command came from."""

    KEYS = auto()
    PHONE = auto()
    BOX = auto()


class LiveCommand:
    """A command that changes what is under way, and need not lead to a line of the record."""

    __slots__ = ()

    cuts_in: ClassVar[bool] = False
    """Whether it cuts off the sentence being spoken even when it comes from a phone."""


Command: TypeAlias = Action | LiveCommand


@dataclass(frozen=True, slots=True)
class StartNight(LiveCommand):
    """Leave the night in play for one that opens with these lines, which may be none."""

    opening: tuple[Action, ...] = ()


@dataclass(frozen=True, slots=True)
class CarryOn(LiveCommand):
    """Take up the stored night that was loaded, or else leave it for this one."""

    night: StoredNight | None = None


@dataclass(frozen=True, slots=True)
class TakeBack(LiveCommand):
    """Undo the latest thing, whether it is saved, deferred or only laid on the table."""


@dataclass(frozen=True, slots=True)
class StartCount(LiveCommand):
    cuts_in = True


@dataclass(frozen=True, slots=True)
class PauseCount(LiveCommand):
    """Pause the running count, or resume it."""


@dataclass(frozen=True, slots=True)
class PassOverCount(LiveCommand):
    """Play on without the count that a restart cut short."""


@dataclass(frozen=True, slots=True)
class Accuse(LiveCommand):
    """A call on some players, by id. Several may see one offence, and it is charged once."""

    kind: str
    who: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SwapChairs(LiveCommand):
    one: int
    other: int


@dataclass(frozen=True, slots=True)
class KeepHouseRules(LiveCommand):
    """Open later nights with these values, each under its rule's name."""

    values: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class SetHouseRule(LiveCommand):
    """A house rule from the next game on, or for this one if its first card is still to come."""

    name: str
    value: str


@dataclass(frozen=True, slots=True)
class Retract(LiveCommand):
    """Take back what this player has only just done on their phone."""

    who: int
