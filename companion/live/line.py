"""A line of the record, for as long as the live table knows it."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import count

from companion.core.action import COUNT, Action
from companion.core.history import Entry

Seconds = dict[int, int]
"""By player id, in seat order."""


@dataclass(eq=False)
class Line:
    """An action that stays itself when it is undone and saved again behind a correction."""

    action: Action
    entry: Entry
    """What it led to when it was last saved. Until then, the entry after which it was asked for."""
    saved: bool = False
    """Whether it is in force. If not, it waits or has been undone."""
    told: bool = False
    """Whether the table has heard of it."""
    at: float = float("-inf")
    """When it was asked for, on the box's clock."""
    by: int | None = None
    """The player from whose phone it came."""
    drunk: dict[str, Seconds] = field(default_factory=dict)
    """What has been counted aloud for it, by the count's reason."""
    counted: bool = False
    """Its counts ran before a restart, whatever they now come to."""
    serial: int = field(default_factory=count().__next__)

    @property
    def counts(self) -> dict[str, Seconds]:
        """Those that it calls for, by reason."""
        events = (event for event in self.entry.events if event.kind == COUNT)
        return {event.note: dict(zip(event.who, event.amounts, strict=True)) for event in events}
