"""What there is to see, in terms that name no game and no surface."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from companion.core.awards import Award
from companion.core.pictures import Card, Picture
from companion.core.words import Player, Value
from companion.live.line import Seconds

Mood = Literal["calm", "yours", "warm", "alarm", "cheer"]


@dataclass(frozen=True, slots=True)
class Stage:
    """The one large thing on a page."""

    headline: Value = ""
    detail: Value = ""
    cards: tuple[Picture, ...] = ()
    mood: Mood = "calm"
    lines: tuple[Value, ...] = ()
    """Small, beneath the rest: why it is so."""
    footnote: Value = ""
    """Who is awaited, and how the table can go on without them."""


@dataclass(frozen=True, slots=True)
class Place:
    """A player on the board."""

    player: Player
    card: Card | None = None
    badge: Value = ""
    status: Value = ""
    hand: Value = ""
    """How many cards they hold."""
    tokens: int = 0
    lit: bool = False
    faded: bool = False
    away: bool = False
    climbed: int = 0
    """How many rungs of a ladder they have just gone up, or if it is negative, down."""


@dataclass(frozen=True, slots=True)
class FromPlace:
    """A picture that comes to the stage from a player's place."""

    player: Player
    picture: Picture


@dataclass(frozen=True, slots=True)
class Flight:
    """A thing that travels to a player's place: from another's, or else from the stage.

    The TV shows it once, when it first sees its `id`. If it is still on the board during a count,
    it lies beside the drinker, with the name of its giver.
    """

    id: Hashable
    picture: Picture
    giver: Player | None
    taker: Player
    label: Value = ""


@dataclass(frozen=True, slots=True)
class SideList:
    """A list beside the board."""

    title: Value
    lines: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Board:
    """What the whole room sees of a game."""

    stage: Stage
    places: tuple[Place, ...] = ()
    corner: Value = ""
    pictures: tuple[Picture | FromPlace, ...] = ()
    """For the TV, in place of the stage's cards. During a verdict and its count, they say why."""
    flights: tuple[Flight, ...] = ()
    ladder: bool = False
    """The places are in order of rank, and that order is the news."""
    awards: tuple[Award, ...] = ()
    """Those of the round or game that has just ended. They come from `Game.awards`."""


@dataclass(frozen=True, slots=True)
class Row:
    """A row of a list. Its `badge` is usually the key to press."""

    badge: Value
    label: Value
    value: Value = ""
    marked: bool = False
    picture: Picture | None = None
    """It follows the label, as a crown or tokens follow a name."""
    beside: bool = False
    """It shares a row with the one before it. The list is then read row by row."""


@dataclass(frozen=True, slots=True)
class Count:
    """Who drinks for how long. `number` is None during the verdict, and 0 until "one"."""

    seconds: Seconds
    reason: str
    number: int | None = None
    paused: bool = False
    timer: int = 0
    """The length of a bare timer, in which nobody drinks."""

    @property
    def length(self) -> int:
        return max(self.seconds.values(), default=self.timer)

    @property
    def to_come(self) -> int:
        """Its seconds to come, the one that is running included."""
        return self.length - max(0, (self.number or 0) - 1)

    @property
    def left(self) -> Seconds:
        """Each drinker's seconds to come, the one that is running included."""
        gone = max(0, (self.number or 0) - 1)
        return {who: max(0, seconds - gone) for who, seconds in self.seconds.items()}
