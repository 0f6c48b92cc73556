"""A night as the journal sees it: lines of text, whatever the game."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class StoredLine:
    """A line of the game record, and JSON of what it did, which the journal never looks into."""

    text: str
    outcome: str


@dataclass(frozen=True, slots=True)
class StoredNight:
    number: int
    started: str
    """An ISO time, for show only: a Pi's clock may be days out."""
    lines: tuple[StoredLine, ...]
    heard: int
    """How many of the lines have had their counts played to the end."""


@dataclass(frozen=True, slots=True)
class NightInfo:
    number: int
    started: str
    lines: tuple[str, ...]
    """Their text alone."""


@dataclass(frozen=True, slots=True)
class Listing:
    """The nights on disk, oldest first, as a running box sees them."""

    nights: tuple[NightInfo, ...]
    open: int | None
    """The number of the night that the next line would go to."""


@dataclass(frozen=True, slots=True)
class Contents:
    """All that could be read of a journal."""

    nights: dict[int, StoredNight] = field(default_factory=dict)
    """By number, oldest first. Each has at least one line."""
    retired: frozenset[int] = frozenset()
    """The numbers of nights that were deleted or lost, which are never given out again."""
    damaged: bool = False

    @property
    def latest(self) -> StoredNight | None:
        return next(reversed(self.nights.values()), None)
