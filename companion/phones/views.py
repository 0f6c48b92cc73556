"""What the pages show, in terms that name no game. A view is never changed once it is made."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from companion.base.words import Player, Text, Value
from companion.live.commands import Command
from companion.live.phone_access import Invitation

Words: TypeAlias = Text | str
Mood: TypeAlias = Literal["calm", "yours", "warm", "alarm", "cheer"]
Moment: TypeAlias = tuple[int, ...]


def page(key: str, /, **values: Value) -> Text:
    """A line for the pages."""
    return Text(f"page.{key}", values)


@dataclass(frozen=True, slots=True)
class Card:
    """A playing card, as a page draws it."""

    face: Words
    name: Words
    """For a screen reader."""
    look: str = "plain"
    """One that shared/game.css draws, such as "paper" or "back". A lesson adds signs and icons."""
    over: Words = ""
    """A word above the face, so that a colour is never the only cue."""


@dataclass(frozen=True, slots=True)
class Dial:
    """A number inside a ring that is `left` parts in `of` full."""

    number: int
    left: int
    of: int


@dataclass(frozen=True, slots=True)
class Stage:
    """The one large thing."""

    headline: Words = ""
    detail: Words = ""
    cards: tuple[Card, ...] = ()
    dial: Dial | None = None
    mood: Mood = "calm"
    lines: tuple[Words, ...] = ()
    """Small, beneath the rest: why it is so."""
    footnote: Words = ""
    """Who is awaited, and how the table can go on without them."""


@dataclass(frozen=True, slots=True)
class Button:
    """A control that sends one command."""

    name: str
    label: Words
    command: Command = field(compare=False)
    card: Card | None = None
    player: Player | None = None
    note: Words = ""
    chosen: bool | None = None
    strong: bool = False
    confirm: Words = ""
    """Asked first, where a slip would cost something."""
    stays: bool = False
    """It is made to be tapped again and again, and a sheet that holds it stays open."""
    last: bool = False
    """It ends a job on the host's sheet, which otherwise stays open."""
    kind: str = "button"


@dataclass(frozen=True, slots=True)
class Field:
    """A line to type, and the button that sends it."""

    name: str
    label: Words
    command: Callable[[str], Command] = field(compare=False)
    send: Words
    longest: int
    digits: bool = False
    stays: bool = False
    kind: str = "field"


@dataclass(frozen=True, slots=True)
class Taker:
    """Somebody who can be given a share."""

    player: Player
    room: int
    """More than this would be wasted."""


@dataclass(frozen=True, slots=True)
class Shares:
    """Up to `total` to divide. `command` is given the shares by player id, with no zeros."""

    name: str
    total: int
    takers: tuple[Taker, ...]
    command: Callable[[Mapping[int, int]], Command] = field(compare=False)
    kind: str = "shares"


Control: TypeAlias = Button | Field | Shares


@dataclass(frozen=True, slots=True)
class Group:
    """Controls that belong together. A tap counts only while the `moment` is the one it saw."""

    name: str
    moment: Moment
    controls: tuple[Control, ...]
    title: Words = ""
    lines: tuple[Words, ...] = ()
    columns: int = 2
    place: Literal["main", "tray", "more", "help", "host", "news"] = "main"
    """Under the thumb; behind a button with its title, "More", "?" or "Host"; or at the top."""


@dataclass(frozen=True, slots=True)
class PhoneView:
    """What one player sees, and all that they can do now."""

    stage: Stage
    groups: tuple[Group, ...] = ()
    badge: Words = ""
    hand: Words = ""
    """How many cards the player holds."""


@dataclass(frozen=True, slots=True)
class PhonePage:
    """One phone's page. A tap gives back `ticket` and `taps`, which show up a repeat."""

    me: Player | None
    view: PhoneView
    status: Words
    ticket: str
    taps: int
    notice: Words
    notices: int


@dataclass(frozen=True, slots=True)
class Place:
    """A player on the scoreboard."""

    player: Player
    card: Card | None = None
    badge: Words = ""
    status: Words = ""
    tokens: int = 0
    lit: bool = False
    faded: bool = False
    phone: bool = False


@dataclass(frozen=True, slots=True)
class SideList:
    """A list beside the scoreboard."""

    title: Words
    lines: tuple[Words, ...]


@dataclass(frozen=True, slots=True)
class Scoreboard:
    """What the whole room sees."""

    stage: Stage
    places: tuple[Place, ...] = ()
    title: Words = ""
    corner: Words = ""
    status: Words = ""
    lists: tuple[SideList, ...] = ()
    invitation: Invitation | None = None
    inviting: bool = False
    """The invitation is the large thing."""
