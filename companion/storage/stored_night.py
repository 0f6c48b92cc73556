"""A night as the journal stores it: lines of text, whatever the game."""

from dataclasses import dataclass, field

UNSURE = "?"
"""Ends a night's start time if the clock had not been set."""


@dataclass(frozen=True, slots=True)
class StoredLine:
    """A line of the game record, and JSON of what it did, which the journal never looks into."""

    text: str
    outcome: str


@dataclass(frozen=True, slots=True)
class StoredNight:
    """One night, with all its lines and their outcomes."""

    number: int
    started: str
    """An ISO time, for show only, and then `UNSURE` if it may be days out."""
    lines: tuple[StoredLine, ...]
    heard: int
    """How many of the lines have had their counts played to the end."""


@dataclass(frozen=True, slots=True)
class NightInfo:
    """One night in a list of nights, without the outcomes of its lines."""

    number: int
    started: str
    lines: tuple[str, ...]
    """The text of each line."""


@dataclass(frozen=True, slots=True)
class Listing:
    """The nights on disk, oldest first, as a running box sees them."""

    nights: tuple[NightInfo, ...]
    open: int | None
    """The number of the night that the next line would go to."""


@dataclass(frozen=True, slots=True)
class JournalContents:
    """All that could be read of a journal."""

    nights: dict[int, StoredNight] = field(default_factory=dict)
    """The nights by number, oldest first. Each has at least one line."""
    erased: frozenset[int] = frozenset()
    """The numbers of nights that were deleted or lost, which are never given out again."""
    damaged: bool = False

    @property
    def latest(self) -> StoredNight | None:
        return next(reversed(self.nights.values()), None)
