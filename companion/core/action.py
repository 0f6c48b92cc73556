"""What goes into the rules and what comes out of them."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.core.words import Player, Text, Value, why


@dataclass(frozen=True, slots=True)
class Action:
    """One line of a game record, in its standard spelling."""

    verb: str
    words: tuple[str, ...] = ()


def action(verb: str, *words: str | int | Player) -> Action:
    return Action(verb, tuple(w.name if isinstance(w, Player) else str(w) for w in words))


class Event(NamedTuple):
    """Something that happened: to `who`, done `by` someone, both as player ids.

    The journal stores these, so a kind keeps its name and meaning for good.
    """

    kind: str
    who: tuple[int, ...] = ()
    amounts: tuple[int, ...] = ()
    by: int | None = None
    note: str = ""


COUNT = "count"
"""The kind of event that the box counts aloud: each of `who` drinks their amount in seconds."""
RECREDITED = "recredited"
"""The kind that mends a tally: an event of the kind in `note` was `who`'s, and not `by`'s."""


class Refusal(Exception):
    """The action breaks a rule, and has changed nothing."""

    def __init__(self, key: str, /, **values: Value) -> None:
        super().__init__(key)
        self.reason: Text = why(key, **values)


class NeedsHouseRule(Refusal):
    """A refusal that one house rule would lift, so the box can offer it."""

    def __init__(self, key: str, rule: tuple[str, str], /, **values: Value) -> None:
        super().__init__(key, **values)
        self.remedy = action("rule", *rule)


class GameIsOver(Refusal):
    """A refusal by the game in hand, which leaves the line to another game that has its verb."""


class NotBeforeTheNextDeal(Refusal):
    """A refusal that holds only while this game lasts."""
