"""What can follow from an answer. Steps are plain data, which the live table carries out."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import TypeAlias

from companion.core.action import Action
from companion.core.pictures import Picture
from companion.core.ports import Effect
from companion.core.words import Player, Text, Value
from companion.live.line import Line


@dataclass(frozen=True, slots=True)
class Mark:
    """Something settled that is no line of the record, such as a card laid. UNDO takes it back.

    A mark is never cleared, so its `key` names the turn that it belongs to.
    """

    key: Hashable
    value: object
    what: Text | None = None
    """What UNDO calls it."""
    who: int | None = None
    """Whose it is. They are told if somebody else takes it back."""


@dataclass(frozen=True, slots=True)
class Rewrite:
    """These lines in place of `first` and all after it. An old one that no longer holds goes."""

    first: Line
    lines: tuple[Line | Action, ...]
    what: Text


class Priority(IntEnum):
    """The order in which sentences are said. A press cuts off whichever is being said."""

    REFUSAL = auto()
    """The only one that is said over a count."""
    NOW = auto()
    """What somebody is waiting for: a result, a verdict or a prompt. A press drops it."""
    OWED = auto()
    """A drink that nothing counts, or a fault. It is said again if it is cut off."""
    REMARK = auto()
    """Said within 3 seconds while nobody waits, or not at all."""
    LATER = auto()
    """News or a tip, which waits for a lull."""


@dataclass(frozen=True, slots=True)
class Say:
    """A sentence, or a sound that takes its turn among them."""

    text: Text | Effect
    priority: Priority = Priority.NOW


@dataclass(frozen=True, slots=True)
class Note:
    """A few passing words in place of the hint. With none, the hint itself is stressed."""

    text: Text | None = None


@dataclass(frozen=True, slots=True)
class Notice:
    """A passing message that takes up the screen."""

    title: Value
    lines: tuple[Value, ...]
    seconds: float = 3.0


@dataclass(frozen=True, slots=True)
class Celebrate:
    """A siren or a fanfare, with a picture for as long as it lasts. `lit` light up one by one."""

    effect: Effect
    picture: Picture
    caption: Text
    lit: tuple[Player, ...] = ()


@dataclass(frozen=True, slots=True)
class Do:
    """A change to something other than the night, such as the volume. It may return a sentence."""

    job: Callable[[], object]


@dataclass(frozen=True, slots=True)
class Open:
    """Put the ask of this name before the whole table, on the box."""

    name: str


class Then(Enum):
    """A step with nothing to it but its name. Without the first two, a dialogue is over."""

    STAY = auto()
    BACK = auto()
    UNDO = auto()


Telling: TypeAlias = Say | Note | Notice | Celebrate
Step: TypeAlias = Action | Mark | Rewrite | Telling | Do | Open | Then
