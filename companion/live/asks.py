"""An ask: one question, written once for every surface.

An ask changes nothing. Its options and its input say what *would* follow from an answer: steps,
another ask, or steps and then an ask. So it can be worked out afresh after every change, and an
answer to one that is no longer on offer is refused.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from companion.core.action import Refusal
from companion.core.keys import Key
from companion.core.pictures import Card, Picture
from companion.core.ports import Effect
from companion.core.words import Player, Text, Value
from companion.live.board import Count, Mood, Place, Row
from companion.live.steps import Step

Result: TypeAlias = "Step | Ask | tuple[Result, ...]"

Where = Literal["turn", "dome", "hold", "menu", "slides", "main", "tray", "more", "help", "news"]
"""Where an ask is found. `turn` is what the table is waiting for. The next four are opened at the
keys. The rest are on a phone: under the thumb, behind a button with the ask's prompt, under "More",
under "?", and at the top."""


@dataclass(frozen=True, slots=True)
class Option:
    """One of a fixed set of answers. Without `keys`, the keypad gives it the next free digit."""

    label: Value
    """With none, it is a short cut that only its keys reach."""
    then: Result | Callable[[], Result]
    keys: tuple[Key, ...] = ()
    name: str = ""
    """What an answer calls it. It is needed only where the label's key would not tell it apart."""
    value: Value = ""
    about: Value = ""
    card: Card | None = None
    chosen: bool | None = None
    again: bool = False
    """It is meant to be pressed several times running, as a card of a flip or a pass is."""
    echoes: int = 0
    """So many more presses of its key are the same answer: a pair may be typed as two cards."""
    hold: bool = False
    """It costs enough to need its key held down, or a second tap."""
    beside: bool = False

    @property
    def id(self) -> str:
        label = self.label
        if isinstance(label, Text):
            label = label.key.partition(".")[2]
        return self.name or str(label.name if isinstance(label, Player) else label or self.keys[0])


@dataclass(frozen=True, slots=True)
class Players:
    """A pick of one player."""

    among: Sequence[Player]
    then: Callable[[Player], Result]
    notes: Mapping[int, Value] = field(default_factory=dict)
    chosen: Sequence[int] = ()
    pictures: Mapping[int, Picture] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Number:
    """A whole number, typed."""

    allowed: range
    then: Callable[[int], Result]


@dataclass(frozen=True, slots=True)
class Words:
    """A line of somebody's own text."""

    then: Callable[[str], Result]
    longest: int
    likely: Callable[[], Sequence[str]] = tuple
    """What the keys may predict, the likeliest first."""
    at_the_keys: bool = True


@dataclass(frozen=True, slots=True)
class Automatic:
    """The option that the box takes by itself, once it is quiet and `seconds` have passed."""

    option: str
    seconds: float = 0.0
    since: Hashable = None
    """The wait starts again whenever this changes."""


@dataclass(frozen=True, slots=True)
class Answer:
    """An option by its id, or else a value for the input: a player's id, a number or words."""

    option: str | None = None
    value: int | str | None = None


@dataclass(frozen=True, slots=True)
class Ask:
    """A question. Two are the same question if they have the same `name` and `moment`."""

    name: str
    prompt: Value = ""
    input: Players | Number | Words | None = None
    options: Sequence[Option] = ()
    moment: Hashable = ()
    where: Where = "turn"

    # What is shown and said with it.
    big: Value = ""
    lines: tuple[Value, ...] = ()
    corner: Value = ""
    label: Value = ""
    """Beside the field of a page, where a number or words are typed."""
    pictures: tuple[Picture, ...] = ()
    rows: tuple[Row, ...] = ()
    places: tuple[Place, ...] = ()
    count: Count | None = None
    code: Sequence[str] = ()
    """The rows of a QR code, with 1 for dark."""
    lit: Sequence[Player] | None = None
    """Whose seats light up, if not those who are picked or can be."""
    mood: Mood = "calm"
    footnote: Value = ""
    hint: Text | None = None
    """Which key goes on. Each kind of ask has a usual one, and a usual `help`."""
    spoken: tuple[Text | Effect, ...] = ()
    """Said when it comes up on the box."""
    help: Text | None = None
    """Said when a key means nothing here, or the answer is slow to come."""
    per_page: int = 4

    # How it behaves.
    automatic: Automatic | None = None
    before_a_count: bool = False
    """Drinkers are waiting, so whatever can be said later is."""
    summary: bool = False
    """It comes between two games."""
    buzzes: bool = False
    """An answer from a phone sounds the buzzer, as the dome would."""
    lapses: bool = False
    """Left unanswered at the keys, it is dropped even in the menu."""
    picks_by_card_keys: bool = False
    """The exception to "a card key is a card", for an ask that the whole table is waiting on."""
    gives_way: Result | None = None
    """What follows when the table plays on without answering."""
    swallows_keys: bool = False
    """The press to which it gives way, and the rest of that run, do nothing else."""

    @property
    def id(self) -> Hashable:
        return self.name, self.moment

    def result(self, answer: Answer) -> Result:
        """What would follow. Raises `Refusal` if the answer is not one that was asked for."""
        if answer.option is not None:
            for option in self.options:
                if option.id == answer.option:
                    return option.then() if callable(option.then) else option.then
        match self.input, answer.value:
            case Players(among, then), int(who):
                for player in among:
                    if player.id == who:
                        return then(player)
            case Number(allowed, then), int(number):
                if number not in allowed:
                    raise Refusal("out-of-range", least=allowed[0], most=allowed[-1])
                return then(number)
            case Words(then, longest), str(words):
                if len(words) > longest:
                    raise Refusal("too-long", n=longest)
                return then(words)
        raise Refusal("moved-on")


def unpack(result: Result) -> tuple[list[Step], Ask | None]:
    """The steps of a result, and the ask that comes next."""
    if isinstance(result, Ask):
        return [], result
    if not isinstance(result, tuple):
        return [result], None
    parts = [unpack(each) for each in result]
    return [step for steps, _ in parts for step in steps], parts[-1][1] if parts else None
